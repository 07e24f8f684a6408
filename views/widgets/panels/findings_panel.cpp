#include "views/widgets/panels/findings_panel.h"

#include "model/checks/explain.h"
#include "model/support/plain_text.h"
#include "views/widgets/inspector/page_maker.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/rows/row_list.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace scopelens {
namespace {

Sections remark(const QString& text)
{
    return {sectionOf({}, {Row{{paragraph(text, Cell::Look::Muted)}}})};
}

} // namespace

FindingsPanel::FindingsPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_error(new QPlainTextEdit),
      m_filter(filterBox("Filter findings", "Filter by code or text")), m_list(new RowList("Findings"))
{
    m_error->setAccessibleName("Error message");
    m_error->setPlaceholderText("Paste an error from the checker or ONNX Runtime to find its place");
    m_error->setTabChangesFocus(true);
    m_error->setFixedHeight(3 * fontMetrics().height() + 12);
    for (QCheckBox*& box : m_severities) {
        box = new QCheckBox;
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this, [this] { refresh(false); });
    }
    stackPanel(*this, {{m_error}, {m_filter}, {m_severities.rbegin(), m_severities.rend()}}, m_list);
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
        m_job.start([report = m_report, text = message.toStdString()](
                        const Progress&) { return explain(*report->resolved, report->findings, text); },
            [this, followBestMatch](std::vector<Match> matches) {
                const bool found = !matches.empty();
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
            && (finding.message.contains(filter, Qt::CaseInsensitive)
                || QLatin1String(finding.code.c_str()).contains(filter, Qt::CaseInsensitive)))
            shown.push_back(&finding);
    }
    std::ranges::stable_sort(shown, std::greater(), &Finding::severity);
    if (m_report->findings.empty()) {
        m_list->setPage(remark("Nothing found in names, scopes, bindings, functions and types across scopes. "
                               "This is not a full validation of operators."));
    } else if (shown.empty()) {
        m_list->setPage(remark("No finding passes the filters."));
    } else {
        m_list->setPage(
            {sectionOf({}, std::move(shown), [make = PageMaker(m_report, m_requests)](const Finding* finding) {
                return make.findingRow(*finding, false);
            })});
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
            if (match.finding)
                return make.findingRow(make.report().findings[*match.finding], false);
            return Row{{{{make.link(match.place.element)}, {muted("no finding")}},
                paragraph(withQuotationMarks(match.description))}};
        })});
}

} // namespace scopelens
