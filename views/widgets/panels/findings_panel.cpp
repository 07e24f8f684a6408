#include "views/widgets/panels/findings_panel.h"

#include "model/checks/finding.h"
#include "model/explain/explain.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/inspector/page_maker.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/rows/row_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace scopelens {
namespace {

Sections remark(const QString& text)
{
    return {sectionOf({}, {remarkRow(text)})};
}

QString limitsOf(const Report& report)
{
    return (report.verdicts.join(u' ') + u' ' + report.unjudged).trimmed();
}

/// The first of several alike findings stands for the others, which are folded under it.
Sections gatheredPage(const PageMaker& make, std::span<const Finding* const> findings)
{
    const auto fullRow = [make](const Finding* finding) { return make.findingRow(*finding, false); };
    const auto briefRow = [make](const Finding* finding) {
        const Place& place = finding->place;
        return Row{
            {{{{place.name.empty() && place.node ? briefNodeLabel(make.model(), place.node) : briefName(place.name)}}},
                {{muted(briefScopeLabel(make.model(), place.scope))}}},
            make.findingRow(*finding, false).action};
    };
    Sections page;
    if (const auto safe = std::ranges::count_if(make.report().findings, &Finding::safeRepair); safe > 1) {
        const Cell link = make.copyLink("Repair " + grouped(safe) + " of these in a copy…", copying::RepairAll{});
        page.push_back(sectionOf({}, {Row{{{{link}}}}}));
    }
    std::vector<const Finding*> run;
    const auto endRun = [&] { page.push_back(sectionOf({}, std::exchange(run, {}), fullRow).uncounted()); };

    for (const std::vector<const Finding*>& alike : gatherAlike(findings)) {
        run.push_back(alike.front());
        if (alike.size() == 1)
            continue;
        endRun();
        const QString heading = "and " + grouped(alike.size() - 1) + " alike";
        page.push_back(
            sectionOf(heading, std::vector(alike.begin() + 1, alike.end()), briefRow).uncounted().foldedAtFirst());
        page.back().key = alike.front()->message.wording();
    }
    endRun();
    if (const QString limits = limitsOf(make.report()); !limits.isEmpty())
        page.push_back(remark(limits).front());
    return page;
}

} // namespace

FindingsPanel::FindingsPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_error(new QPlainTextEdit),
      m_filter(filterBox("Filter findings", "Filter by code or text")),
      m_target(choiceBox("Target", {"For any runtime", "For ONNX Runtime", "For TensorRT", "For static graphs"})),
      m_weights(new QCheckBox("Read weights")), m_list(new RowList("Findings"))
{
    m_error->setAccessibleName("Error message");
    m_error->setPlaceholderText("Paste any tool's error, or a name, to find its place");
    m_error->setTabChangesFocus(true);
    m_error->setFixedHeight(3 * fontMetrics().height() + 12);
    for (QCheckBox*& box : m_severities) {
        box = new QCheckBox;
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this, [this] { refresh(false); });
    }
    m_weights->setToolTip("Look for NaN and Inf in the weights");
    const auto choose = [this] {
        FurtherChecks checks{.weights = m_weights->isChecked()};
        if (m_target->currentIndex() > 0)
            checks.targets.insert(static_cast<Target>(m_target->currentIndex() - 1));
        emit furtherChecksChosen(checks);
    };
    connect(m_target, &QComboBox::activated, this, choose);
    connect(m_weights, &QCheckBox::clicked, this, choose);
    stackPanel(
        *this, {{m_error}, {m_target, m_weights}, {m_filter}, {m_severities.rbegin(), m_severities.rend()}}, m_list);
    setFocusProxy(m_list);
    connect(m_filter, &QLineEdit::textChanged, this, [this] { refresh(false); });
    connect(m_error, &QPlainTextEdit::textChanged, this, [this] { refresh(true); });
    connect(&m_job, &Job::failed, this, [this](const QString& message) { m_list->setPage(remark(message)); });
    refresh(false);
}

void FindingsPanel::setReport(const std::shared_ptr<const Report>& report, bool checked)
{
    if (report == m_report && checked == m_checked)
        return;
    m_report = report;
    m_checked = checked;
    m_list->setPage({});
    refresh(false);
}

void FindingsPanel::setFurtherChecks(const FurtherChecks& checks)
{
    m_target->setCurrentIndex(checks.targets.empty() ? 0 : static_cast<int>(*checks.targets.begin()) + 1);
    m_weights->setChecked(checks.weights);
}

void FindingsPanel::askForError()
{
    m_error->setFocus();
    m_error->selectAll();
}

void FindingsPanel::refresh(bool followBestMatch)
{
    const QString message = m_error->toPlainText().trimmed();
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error}) {
        QCheckBox* box = m_severities[static_cast<std::size_t>(severity)];
        const auto count = m_report ? std::ranges::count(m_report->findings, severity, &Finding::severity) : 0;
        box->setText(counted(count, severityLabel(severity)));
        box->setEnabled(message.isEmpty());
    }
    m_filter->setEnabled(message.isEmpty());
    m_job.cancel();
    if (!m_report) {
        m_list->setPage({});
    } else if (!m_checked) {
        m_list->setPage(remark("The model has not been checked yet."));
    } else if (message.isEmpty()) {
        listFindings();
    } else {
        m_job.start(
            [report = m_report, text = message.toStdString()](const Progress&) { return explain(*report, text); },
            [this, followBestMatch](std::vector<Match> matches) {
                // Only the user knows which branch ran.
                const bool found = !matches.empty() && (matches.front().finding || matches.front().ambiguity.isEmpty());
                listMatches(std::move(matches));
                if (found && followBestMatch)
                    m_list->activate(1);
            });
    }
}

void FindingsPanel::listFindings()
{
    const QString filter = m_filter->text();
    std::vector<const Finding*> shown;
    for (const Finding& finding : m_report->findings) {
        if (m_severities[static_cast<std::size_t>(finding.severity)]->isChecked()
            && (finding.message.plain().contains(filter, Qt::CaseInsensitive)
                || QLatin1String(finding.code.c_str()).contains(filter, Qt::CaseInsensitive)))
            shown.push_back(&finding);
    }
    std::ranges::stable_sort(shown, std::greater(), &Finding::severity);
    if (m_report->findings.empty()) {
        m_list->setPage(remark("Nothing found. " + limitsOf(*m_report)));
    } else if (shown.empty()) {
        m_list->setPage(remark("No finding passes the filters."));
    } else {
        m_list->setPage(gatheredPage(PageMaker(m_report, m_requests), shown));
    }
}

void FindingsPanel::listMatches(std::vector<Match> matches)
{
    if (matches.empty()) {
        m_list->setPage(remark("The message matches nothing in this model. Clear it to see all findings."));
        return;
    }
    m_list->setPage(
        {sectionOf("Matches", std::move(matches), [make = PageMaker(m_report, m_requests)](const Match& match) {
            Row row{{{{make.link(match.place.element)}, {muted("no finding")}}, paragraph(match.description.quoted())}};
            if (match.finding)
                row = make.findingRow(make.report().findings[*match.finding], false);
            if (!match.ambiguity.isEmpty())
                row.lines.push_back(paragraph(match.ambiguity.quoted(), Cell::Look::Strong));
            for (const QString& operand : match.operands)
                row.lines.push_back(paragraph(operand, Cell::Look::Muted));
            for (const Text& evidence : match.evidence)
                row.lines.push_back(paragraph(evidence.quoted()));
            for (const Finding& cause : match.causes) {
                row.lines.push_back({{muted("Cause"), make.link(cause.place.element, plainText(cause.code))}});
                row.lines.push_back(paragraph(cause.message.brief().quoted()));
            }
            if (!match.advice.isEmpty())
                row.lines.push_back(paragraph(match.advice.quoted(), Cell::Look::Strong));
            return row;
        })});
}

} // namespace scopelens
