#include "views/widgets/panels/run_panel.h"

#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/widgets/inspector/moment_rows.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/panels/steppers.h"
#include "views/widgets/requests.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QLabel>
#include <QPushButton>

namespace scopelens {

RunPanel::RunPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_outcome(plainLabel()), m_toCulprit(new QPushButton),
      m_run(new QPushButton), m_close(new QPushButton("Close Run")), m_steppers(new Steppers(requests)),
      m_list(new RowList("Run"))
{
    m_outcome->setAccessibleName("Outcome");
    m_outcome->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_outcome->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_toCulprit->setObjectName("primary");
    auto* inputs = new QPushButton("Inputs…");
    inputs->setToolTip("Run with inputs from .npz, .npy, .pb or Polygraphy's JSON");
    stackPanel(*this, {{m_outcome}, {m_toCulprit}, {m_steppers}, {m_run, inputs, m_close}}, m_list);
    setFocusProxy(m_run);

    connect(m_run, &QPushButton::clicked, this, &RunPanel::runRequested);
    connect(inputs, &QPushButton::clicked, this, &RunPanel::inputsRequested);
    connect(m_close, &QPushButton::clicked, this, &RunPanel::closeRequested);
    connect(m_toCulprit, &QPushButton::clicked, this, [this] {
        const Culprit culprit = culpritOf(*m_moment.run);
        emit m_requests.stepTo(m_moment.at(culprit.frame));
        emit m_requests.select(culprit.place);
    });
    list();
}

void RunPanel::follow(const std::shared_ptr<const Report>& report, const Moment& moment, const Address& selection)
{
    const Moment shown = report ? moment : Moment();
    m_steppers->follow(shown, selection);
    const bool isNew = shown.run != m_moment.run;
    m_report = report;
    m_moment = shown;
    if (isNew)
        list();
}

void RunPanel::list()
{
    constexpr qsizetype longestOutcome = 420;
    const Run* run = m_moment.run.get();
    const Culprit culprit = run ? culpritOf(*run) : Culprit();
    const QString outcome = run
        ? outcomeText(*run).brief().quoted()
        : "Run the model to see the values inside it. Inputs that you neither give nor assume are made up.";
    m_outcome->setText(outcome.size() > longestOutcome ? outcome.left(longestOutcome) + u'…' : outcome);
    m_outcome->setToolTip(run ? plainToolTip(outcomeText(*run).quoted()) : QString());
    m_toCulprit->setText("Go to the " + culpritText(culprit));
    m_toCulprit->setVisible(static_cast<bool>(culprit));
    m_run->setText(run ? "Run Again" : "Run");
    m_close->setVisible(run != nullptr);
    if (!run) {
        m_list->setPage({});
        return;
    }

    const PageMaker make(m_report, m_requests);
    const Moment start{m_moment.run};
    const auto rowOf = [make, start](const Sample& sample) { return sampleRow(make, start, sample); };
    const auto inputRow = [make, start](const RunInput& input) {
        const std::optional<Sample> sample = start.sample(input.value, {});
        Row row{{{{make.link(input.value)}, {muted(input.tensor ? typeName(input.tensor->type()) : QString())}}}};
        if (sample)
            row = sampleRow(make, start, *sample);
        if (input.source != RunInput::Source::File)
            row.lines.front().cells.push_back({sourceName(input.source),
                input.source == RunInput::Source::MadeUp ? Cell::Style(Severity::Warning) : Cell::Look::Muted});
        return row;
    };
    m_list->setPage({sectionOf({}, run->notices, remarkRow), sectionOf("Inputs", run->inputs, inputRow),
        sectionOf("Outputs", run->outputs(), rowOf),
        sectionOf({}, {remarkRow("ONNX Runtime " + plainText(run->version) + " on the CPU, not optimized.")})});
}

} // namespace scopelens
