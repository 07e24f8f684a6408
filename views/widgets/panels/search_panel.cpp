#include "views/widgets/panels/search_panel.h"

#include "model/ir/labels.h"
#include "model/notes/anchor.h"
#include "model/support/plain_text.h"
#include "views/widgets/inspector/page_maker.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/requests.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace scopelens {
namespace {

std::shared_ptr<const SearchIndex> indexOf(const Report& report, const Progress& progress)
{
    return freedInBackground(std::make_shared<const SearchIndex>(*report.resolved, progress));
}

Row hitRow(const PageMaker& make, const SearchHit& hit)
{
    Cell kind = muted("unresolved");
    if (const auto* node = std::get_if<NodeId>(&hit.element))
        kind = {hit.field == SearchField::Attribute ? hit.text.left(40) : plainText(make.model()[*node].opType)};
    else if (const auto* value = std::get_if<ValueId>(&hit.element))
        kind = make.typeCell(*value);
    else if (std::holds_alternative<GroupId>(hit.element))
        kind = muted("group");
    return {{{{make.link(hit.element)}}, {{muted(briefScopeLabel(make.model(), hit.scope))}, {kind}}}};
}

} // namespace

SearchPanel::SearchPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_text(filterBox("Search", "Names, operators, attributes")),
      m_field(choiceBox("Search in", {"Anything", "Operators", "Values", "Node names", "Attributes"})),
      m_role(roleBox()), m_regex(new QCheckBox("Regex")), m_captured(new QCheckBox("Captured")),
      m_inScope(new QCheckBox("In this scope")), m_summary(plainLabel()),
      m_highlightAll(new QPushButton("Highlight all")), m_list(new RowList("Search results"))
{
    m_regex->setToolTip("Take the text as a regular expression");
    m_captured->setToolTip("Only captured values, and the nodes that read one");
    m_summary->setAccessibleName("Search summary");
    stackPanel(
        *this, {{m_text}, {m_field, m_role}, {m_regex, m_captured, m_inScope}, {m_summary, m_highlightAll}}, m_list);
    setFocusProxy(m_text);
    m_text->installEventFilter(this);

    connect(m_text, &QLineEdit::textChanged, this, &SearchPanel::search);
    for (const QComboBox* box : {m_field, m_role})
        connect(box, &QComboBox::currentIndexChanged, this, &SearchPanel::search);
    for (const QCheckBox* box : {m_regex, m_captured})
        connect(box, &QCheckBox::toggled, this, &SearchPanel::search);
    connect(m_inScope, &QCheckBox::toggled, this, [this](bool on) {
        // The scope is fixed here, or else visiting a hit would narrow the search.
        m_within = on ? m_selectedScope : ScopeId();
        search();
    });
    connect(m_highlightAll, &QPushButton::clicked, this, &SearchPanel::highlightAll);
    connect(&m_job, &Job::failed, this, [this](const QString& message) { showResult({}, message); });
    search();
}

void SearchPanel::setReport(const std::shared_ptr<const Report>& report, ScopeId scope)
{
    m_selectedScope = scope;
    const std::shared_ptr<const Report> before = std::exchange(m_report, report);
    if (before && before->resolved != report->resolved) {
        m_index.reset();
        const Element within =
            m_within ? AnchorFinder(*report->resolved).find(*anchorOf(*before->resolved, m_within)) : Element();
        m_within = within == Element() ? ScopeId() : std::get<ScopeId>(within);
        m_inScope->setChecked(static_cast<bool>(m_within));
        showResult({}, {});
    }
    m_inScope->setToolTip(plainToolTip(scopeLabel(report->model(), m_within ? m_within : scope)));
    if (report != before)
        search();
}

SearchQuery SearchPanel::query() const
{
    SearchQuery query{m_text->text(), m_regex->isChecked(), {}, m_captured->isChecked(), chosenRole(*m_role), m_within};
    if (m_field->currentIndex() > 0)
        query.field = static_cast<SearchField>(m_field->currentIndex() - 1);
    return query;
}

void SearchPanel::search()
{
    const SearchQuery wanted = query();
    m_stepWhenDone = false;
    if (!m_report || (wanted.text.isEmpty() && !wanted.capturedOnly && !wanted.role && !wanted.within)) {
        m_job.cancel();
        showResult({}, "Finds things in closed scopes too.");
        // Ready by the time that the first letter is typed.
        if (m_report && !m_index && isVisible()) {
            m_job.start([report = m_report](const Progress& progress) { return indexOf(*report, progress); },
                [this](const std::shared_ptr<const SearchIndex>& index) { m_index = index; });
        }
        return;
    }
    m_job.start(
        [report = m_report, known = m_index, wanted](const Progress& progress) {
            const auto index = known ? known : indexOf(*report, progress);
            return std::pair(index, index->find(report->roles, wanted, progress));
        },
        [this](std::pair<std::shared_ptr<const SearchIndex>, SearchResult> found) {
            m_index = found.first;
            QString summary = found.second.error.isEmpty() ? counted(found.second.hits.size(), "hit")
                                                           : "Not a regular expression: " + found.second.error;
            if (m_within)
                summary += " in " + scopeTitle(m_report->model(), m_within);
            showResult(std::move(found.second), summary);
            if (std::exchange(m_stepWhenDone, false))
                step(1);
        });
}

void SearchPanel::showResult(SearchResult result, const QString& summary)
{
    m_hits = std::make_shared<const std::vector<SearchHit>>(std::move(result.hits));
    m_summary->setText(summary);
    m_highlightAll->setEnabled(!m_hits->empty());
    const auto row = [make = PageMaker(m_report, m_requests), hits = m_hits](
                         std::size_t index) { return hitRow(make, (*hits)[index]); };
    m_list->setPage({{{}, m_hits->size(), row}});
}

void SearchPanel::step(int direction)
{
    m_stepWhenDone = m_job.running();
    const int count = static_cast<int>(m_hits->size());
    const int current = m_list->currentIndex().row();
    if (!m_stepWhenDone && count > 0)
        m_list->activate(current < 0 ? (direction > 0 ? 0 : count - 1) : (current + direction + count) % count);
}

void SearchPanel::highlightAll()
{
    Trace trace{.caption = counted(m_hits->size(), "hit")};
    if (!m_text->text().isEmpty())
        trace.caption += " for “" + m_text->text() + "”";
    std::ranges::transform(*m_hits, std::back_inserter(trace.elements), &SearchHit::element);
    emit m_requests.highlight(trace, {});
}

void SearchPanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (!m_index)
        search();
}

bool SearchPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Down)
        m_list->setFocus(Qt::TabFocusReason);
    else if (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter)
        return false;
    else if (key->modifiers() & Qt::ControlModifier)
        m_highlightAll->click();
    else
        step(key->modifiers() & Qt::ShiftModifier ? -1 : 1);
    return true;
}

} // namespace scopelens
