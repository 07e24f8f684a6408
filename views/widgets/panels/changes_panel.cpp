#include "views/widgets/panels/changes_panel.h"

#include "model/checks/finding.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/rows/row_list.h"

#include <QComboBox>
#include <QLineEdit>

namespace scopelens {
namespace {

struct KindFilter {
    const char* name;
    ChangeKind first;
    ChangeKind last;
};

constexpr auto kindFilters = std::to_array<KindFilter>({
    {"All changes", ChangeKind::ReadBroken, ChangeKind::Renamed},
    {"All but names", ChangeKind::ReadBroken, ChangeKind::ModelChanged},
    {"Reads", ChangeKind::ReadBroken, ChangeKind::ReadRetargeted},
    {"Captures, roles and types", ChangeKind::CaptureAdded, ChangeKind::TypeChanged},
    {"Scopes", ChangeKind::ScopeAdded, ChangeKind::ScopeRemoved},
    {"Nodes", ChangeKind::NodeAdded, ChangeKind::NodesReplaced},
    {"Weights", ChangeKind::WeightAdded, ChangeKind::WeightChanged},
    {"Names", ChangeKind::Renamed, ChangeKind::Renamed},
});

Cell kindCell(ChangeKind kind)
{
    const QString name = QString::fromLatin1(changeKindName(kind)).replace(u'-', u' ');
    return {name,
        kind == ChangeKind::ReadBroken           ? Cell::Style(Severity::Error)
            : kind == ChangeKind::ReadRetargeted ? Cell::Style(Severity::Warning)
                                                 : Cell::Look::Strong};
}

QString scopeOfChange(const Comparison& comparison, const Change& change)
{
    const Side side = change.places[After] ? After : Before;
    const std::optional<Place>& place = change.places[side];
    return place ? briefScopeLabel(comparison.pairing->model(side), place->scope) : QString();
}

} // namespace

ChangesPanel::ChangesPanel(QWidget* parent)
    : QWidget(parent), m_filter(filterBox("Filter changes", "Filter by name or operator")),
      m_kinds(choiceBox("Kind of change", transformed<QStringList>(kindFilters, &KindFilter::name))),
      m_list(new RowList("Changes"))
{
    stackPanel(*this, {{m_filter}, {m_kinds}}, m_list);
    setFocusProxy(m_list);
    connect(m_filter, &QLineEdit::textChanged, this, [this] { refresh(false); });
    connect(m_filter, &QLineEdit::returnPressed, this, [this] { step(1); });
    connect(m_kinds, &QComboBox::currentIndexChanged, this, [this] { refresh(false); });
}

void ChangesPanel::setChanges(std::shared_ptr<const Comparison> comparison, std::vector<ChangeLine> lines)
{
    m_comparison = std::move(comparison);
    // Reading the weights mostly changes nothing but some words.
    const bool sameChanges = std::ranges::equal(m_lines, lines, {}, &ChangeLine::changes, &ChangeLine::changes);
    m_lines = std::move(lines);
    if (!sameChanges)
        m_listed.clear();
    refresh(sameChanges);
}

void ChangesPanel::setFindingsOfRun(Sections sections)
{
    m_ofRun = std::move(sections);
    std::erase_if(m_ofRun, [](const Section& section) { return section.size == 0; });
    if (!m_ofRun.empty())
        m_ofRun.push_back(sectionOf({}, {Row{{{{{"Changes", Cell::Look::Strong}}}}}}));
    refresh(false);
}

void ChangesPanel::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void ChangesPanel::toggleListed(std::size_t line)
{
    if (m_listed.erase(line) == 0)
        m_listed.insert(line);
    refresh(true);
}

void ChangesPanel::refresh(bool keepPlace)
{
    const KindFilter& kinds = kindFilters.at(m_kinds->currentIndex());
    const QString filter = m_filter->text();
    m_shown.clear();
    m_sections.clear();
    if (!keepPlace)
        m_position.reset();
    Sections page = m_ofRun;
    std::size_t afterReads = page.size();
    for (const ChangeLine& line : m_lines) {
        if (line.kind < kinds.first || line.kind > kinds.last)
            continue;
        const std::size_t first = m_shown.size();
        std::ranges::copy_if(line.changes, std::back_inserter(m_shown), [&](std::size_t change) {
            return m_comparison->changes[change].text.plain().contains(filter, Qt::CaseInsensitive);
        });
        const std::size_t count = m_shown.size() - first;
        if (count == 0)
            continue;
        const auto action = [this, first](
                                std::size_t index) { return [this, position = first + index] { choose(position); }; };
        const auto changeRow = [comparison = m_comparison, action,
                                   changes = std::vector(m_shown.begin() + static_cast<std::ptrdiff_t>(first),
                                       m_shown.end())](std::size_t index) {
            const Change& change = comparison->changes[changes[index]];
            return Row{{{{muted(scopeOfChange(*comparison, change))}}, paragraph(change.text.quoted())}, action(index)};
        };
        Row head = changeRow(0);
        head.lines.front() = {{kindCell(line.kind)}, count == 1 ? head.lines.front().cells : std::vector<Cell>()};
        const std::size_t number = &line - m_lines.data();
        const bool listed = m_listed.contains(number);
        if (count > 1) {
            const QString amount = count == line.changes.size() ? "each" : grouped(count) + " that match";
            head.lines.front().trailing = {
                {(listed ? "hide " : "list ") + amount, Cell::Look::Plain, [this, number] { toggleListed(number); }}};
            head.lines.back() = paragraph(line.text.quoted());
            if (!line.tally.isEmpty())
                head.lines.push_back(paragraph(line.tally, Cell::Look::Muted));
        }
        page.push_back(sectionOf({}, {head}));
        if (count > 1 && listed)
            page.push_back({.size = count, .row = changeRow});
        m_sections[first] = page.size() - 1;
        afterReads = line.kind <= ChangeKind::ReadRetargeted ? page.size() : afterReads;
    }
    for (const Side side : bothSides) {
        if (!m_comparison || m_comparison->loneFindings[side].empty() || !filter.isEmpty()
            || m_kinds->currentIndex() != 0)
            continue;
        for (auto& [first, section] : m_sections)
            section += section >= afterReads ? 1 : 0;
        const auto rowOf = [this, side, owner = m_comparison](const std::vector<const Finding*>& alike) {
            const Finding* finding = alike.front();
            const QString severity = severityName(finding->severity);
            const Cell kind = side == After ? Cell{"new " + severity, finding->severity}
                                            : Cell{severity + " gone", Cell::Look::Strong};
            return Row{{{{kind}, {muted(alike.size() > 1 ? "and " + grouped(alike.size() - 1) + " alike" : QString())}},
                           paragraph(finding->message.brief().quoted())},
                [this, side, finding, owner] { emit findingChosen(side, *finding); }};
        };
        page.insert(page.begin() + static_cast<std::ptrdiff_t>(afterReads),
            sectionOf({}, gatherAlike(m_comparison->loneFindings[side]), rowOf));
    }
    if (page.size() == m_ofRun.size() && m_comparison)
        page.push_back(
            sectionOf({}, {remarkRow(m_lines.empty() ? verdictOf(*m_comparison) : "No change passes the filters.")}));
    m_list->setPage(std::move(page), keepPlace);
    emit filtered();
}

void ChangesPanel::step(int direction)
{
    if (m_shown.empty())
        return;
    const std::size_t from = m_position.value_or(direction > 0 ? m_shown.size() - 1 : 0);
    const std::size_t position = (from + (direction > 0 ? 1 : m_shown.size() - 1)) % m_shown.size();
    const auto [first, section] = *std::prev(m_sections.upper_bound(position));
    m_list->setCurrentRow(section, position - first);
    choose(position);
}

void ChangesPanel::choose(std::size_t position)
{
    m_position = position;
    emit chosen(m_comparison->changes[m_shown[position]], grouped(position + 1) + " of " + grouped(m_shown.size()));
}

} // namespace scopelens
