#include "views/widgets/inspector/inspector.h"

#include "views/widgets/inspector/page_maker.h"

namespace scopelens {
namespace {

struct PageOf {
    const PageMaker& make;
    const QString& fileName;

    Sections operator()(std::monostate) const { return modelPage(make, fileName); }
    Sections operator()(ScopeId scope) const { return scopePage(make, scope); }
    Sections operator()(NodeId node) const { return nodePage(make, node); }
    Sections operator()(ValueId value) const { return valuePage(make, value); }
    Sections operator()(ReadId read) const { return readPage(make, read); }
    Sections operator()(GroupId group) const { return groupPage(make, group); }
};

} // namespace

Inspector::Inspector(Requests& requests, QWidget* parent) : RowList("Details", parent), m_requests(requests)
{}

void Inspector::inspect(const std::shared_ptr<const Report>& report, const Address& address, const QStringList& notes)
{
    if (report == m_report && address == m_instance && notes == m_notes)
        return;
    const bool samePlace = report && m_report && report->resolved == m_report->resolved && address == m_instance;
    Sections page = report
        ? std::visit(PageOf{PageMaker(report, m_requests, address.calls), m_fileName}, address.element)
        : Sections();
    if (!page.empty())
        page.insert(page.begin() + 1,
            sectionOf("Notes", std::vector(notes.begin(), notes.end()),
                [](const QString& text) { return Row{{paragraph(text)}}; }));
    setPage(std::move(page), samePlace);
    m_notes = notes;
    m_report = report;
    m_instance = address;
}

} // namespace scopelens
