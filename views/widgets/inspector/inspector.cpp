#include "views/widgets/inspector/inspector.h"

#include "views/widgets/inspector/moment_rows.h"
#include "views/widgets/inspector/page_maker.h"

namespace scopelens {
namespace {

struct PageOf {
    const PageMaker& make;

    Sections operator()(std::monostate) const { return modelPage(make); }
    Sections operator()(ScopeId scope) const { return scopePage(make, scope); }
    Sections operator()(NodeId node) const { return nodePage(make, node); }
    Sections operator()(ValueId value) const { return valuePage(make, value); }
    Sections operator()(ReadId read) const { return readPage(make, read); }
    Sections operator()(GroupId group) const { return groupPage(make, group); }
};

} // namespace

Inspector::Inspector(Requests& requests, QWidget* parent) : RowList("Details", parent), m_requests(requests)
{}

void Inspector::inspect(
    const std::shared_ptr<const Report>& report, const Address& address, const QStringList& notes, const Moment& moment)
{
    if (report == m_report && address == m_instance && notes == m_notes && moment == m_moment)
        return;
    const bool samePlace = report && m_report && report->resolved == m_report->resolved && address == m_instance;
    const PageMaker make(report, m_requests, address.calls);
    Sections page = report ? std::visit(PageOf{make}, address.element) : Sections();
    if (!page.empty() && moment.run) {
        // With a run, its values are what one has come for, so they stand between the title and the other facts.
        const Section head = page.front();
        page.front().size = 1;
        const Section run = momentSection(make, moment, address.element);
        page.insert(page.begin() + 1,
            {run,
                {.title = run.size > 0 ? "In the model" : "",
                    .size = head.size - 1,
                    .row = [head](std::size_t index) { return head.row(index + 1); },
                    .counted = false}});
    }
    if (!page.empty())
        page.insert(
            page.begin() + 1, sectionOf("Notes", notes, [](const QString& text) { return Row{{paragraph(text)}}; }));
    setPage(std::move(page), samePlace);
    m_notes = notes;
    m_moment = moment;
    m_report = report;
    m_instance = address;
}

} // namespace scopelens
