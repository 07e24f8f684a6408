#include "views/widgets/inspector/inspector.h"

#include "views/widgets/inspector/page_maker.h"

namespace scopelens {
namespace {

struct PageOf {
    const PageMaker& make;

    Page operator()(std::monostate) const { return modelPage(make); }
    Page operator()(ScopeId scope) const { return scopePage(make, scope); }
    Page operator()(NodeId node) const { return nodePage(make, node); }
    Page operator()(ValueId value) const { return valuePage(make, value); }
    Page operator()(ReadId read) const { return readPage(make, read); }
    Page operator()(PartitionId partition) const { return partitionPage(make, partition); }
};

} // namespace

Inspector::Inspector(Requests& requests, QWidget* parent) : RowList("Details", parent), m_requests(requests)
{}

void Inspector::inspect(const std::shared_ptr<const Report>& report, const Spot& spot)
{
    if (report == m_report && spot == m_spot)
        return;
    const bool samePlace = report && m_report && report->structure == m_report->structure && spot == m_spot;
    setPage(report ? std::visit(PageOf{PageMaker(report, m_requests, spot.calls)}, spot.subject) : Page(), samePlace);
    m_report = report;
    m_spot = spot;
}

} // namespace scopelens
