#include "views/widgets/panels/flow_panel.h"

#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "views/widgets/inspector/page_maker.h"
#include "views/widgets/panels/assumption_form.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QCheckBox>
#include <QLabel>

namespace scopelens {
namespace {

struct OwnerList {
    QString summary;
    std::vector<NodeId> reached;
    std::vector<NodeId> unreached;
    bool decidesAnIf = false;
};

OwnerList listOwners(const Report& report, bool onlyOpen)
{
    const std::vector<NodeId> owners = conditionalOwners(*report.resolved);
    OwnerList list{flowSummary(report, owners)};
    for (const NodeId owner : owners) {
        const Inference::Verdict* verdict = report.inference.verdictOf(owner);
        const bool reached = report.inference.isReachable(report.model()[owner].scope);
        list.decidesAnIf = list.decidesAnIf || (reached && verdict && verdict->taken);
        if (!onlyOpen || (reached && !(verdict && isDecided(*verdict))))
            (reached ? list.reached : list.unreached).push_back(owner);
    }
    return list;
}

Row ownerRow(const PageMaker& make, NodeId owner)
{
    constexpr std::size_t mostChanging = 4;
    const Model& model = make.model();
    Row row = conditionRow(make, owner);
    row.action = make.selecting(owner);
    const Inference::Verdict* verdict = make.report().inference.verdictOf(owner);
    const auto changes = [](const Inference::Carried& carried) { return !keepsShape(carried); };
    for (const Inference::Carried& carried :
        (verdict ? std::span(verdict->carried) : std::span<const Inference::Carried>()) | std::views::filter(changes)
            | std::views::take(mostChanging))
        row.lines.push_back({{make.link(carried.input), muted(changeText(carried))}});
    row.lines.push_back({{muted(briefNodeLabel(model, owner) + " in " + briefScopeLabel(model, model[owner].scope))}});
    return row;
}

} // namespace

FlowPanel::FlowPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_heading(mutedLabel("Assume sizes and values for the inputs:")),
      m_form(new AssumptionForm), m_complaint(plainLabel()), m_onlyOpen(new QCheckBox("Only what is not decided")),
      m_list(new RowList("Ifs and Loops"))
{
    m_complaint->setAccessibleName("Complaint");
    m_complaint->setObjectName("complaint");
    stackPanel(*this, {{m_heading}, {m_form}, {m_complaint}, {m_onlyOpen}}, m_list);
    m_complaint->hide();
    connect(m_form, &AssumptionForm::edited, this, &FlowPanel::takeTyped);
    connect(m_onlyOpen, &QCheckBox::toggled, this, [this] { refresh(false); });
}

void FlowPanel::setReport(const std::shared_ptr<const Report>& report, bool checked, const Assumptions& assumptions)
{
    const bool sameModel = report && m_report && report->resolved == m_report->resolved;
    if (report && (!sameModel || assumptions != m_assumptions)) {
        m_assumptions = assumptions;
        m_form->reset(report->model(), assumptions);
        m_complaint->hide();
        m_heading->setVisible(m_form->hasFields());
        m_form->setVisible(m_form->hasFields());
        setFocusProxy(m_form->hasFields() ? static_cast<QWidget*>(m_form) : m_list);
    }
    if (report == m_report && checked == m_checked)
        return;
    m_report = report;
    m_checked = checked;
    if (!sameModel)
        m_list->setPage({});
    refresh(sameModel);
}

void FlowPanel::takeTyped()
{
    if (!m_report)
        return;
    try {
        m_assumptions = AssumedInputs(m_report->model(), m_form->typed()).given;
        m_complaint->hide();
        emit assumed(m_assumptions);
    } catch (const Error& error) {
        m_complaint->setText(error.choices.front() + ": " + error.cause.quoted() + " This has no effect yet.");
        m_complaint->show();
    }
}

void FlowPanel::refresh(bool keepPlace)
{
    m_job.cancel();
    if (!m_report)
        return;
    m_job.start([report = m_report, onlyOpen = m_onlyOpen->isChecked()](
                    const Progress&) { return listOwners(*report, onlyOpen); },
        [this, keepPlace](OwnerList list) {
            const PageMaker make(m_report, m_requests);
            const auto row = [make](NodeId owner) { return ownerRow(make, owner); };
            std::vector<Row> top{remarkRow(m_checked ? list.summary : "The model has not been checked yet.")};
            if (list.decidesAnIf && !m_report->model().isOrt())
                top.push_back({{{{make.copyLink("Remove the decided Ifs in a copy…", copying::Specialize{})}}}});
            if (const auto failures = shapeFailures(m_report->findings); !failures.empty())
                top.push_back(make.findingRow(*failures.front(), false));
            m_onlyOpen->setVisible(m_onlyOpen->isChecked() || list.reached.size() + list.unreached.size() > 1);
            const Section unreached = sectionOf("Never reached", std::move(list.unreached), row).foldedAtFirst();
            m_list->setPage(
                {sectionOf({}, std::move(top)), sectionOf({}, std::move(list.reached), row), unreached}, keepPlace);
        });
}

} // namespace scopelens
