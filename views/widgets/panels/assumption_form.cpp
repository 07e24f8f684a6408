#include "views/widgets/panels/assumption_form.h"

#include "model/ir/model.h"
#include "model/support/plain_text.h"
#include "views/widgets/widget_style.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace scopelens {
namespace {

constexpr int typingPauseMilliseconds = 250;
/// More would take the window too long to make.
constexpr std::size_t mostFields = 100;
constexpr int mostFieldsInView = 6;
constexpr int widestFieldLabel = 160;

QString exampleFor(const Model& model, const Assumption& choice)
{
    const std::vector<ValueId>& inputs = model[Model::main].inputs;
    const auto input = std::ranges::find(inputs, choice.name, [&](ValueId value) { return model[value].name; });
    if (choice.kind == Assumption::Kind::Dimension || input == inputs.end())
        return QStringLiteral("size");
    const Type& type = model[*input].declared;
    if (choice.kind == Assumption::Kind::Value)
        return type.element == ElementType::Bool ? "true or false" : elementCount(type) == 1 ? "value" : "values";
    return type.shape ? dimensionNames(type).join(u',') + " (fill in the sizes)" : "sizes, such as 1,576";
}

} // namespace

AssumptionForm::AssumptionForm(QWidget* parent) : QScrollArea(parent)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &AssumptionForm::edited);
}

void AssumptionForm::reset(const Model& model, const Assumptions& inForce)
{
    Assumptions choices = assumptionChoices(model);
    choices.resize(std::min(choices.size(), mostFields));
    for (const Assumption& given : inForce) {
        const auto isSame = [&](const Assumption& choice) {
            return choice.kind == given.kind && choice.name == given.name;
        };
        const auto same = std::ranges::find_if(choices, isSame);
        (same == choices.end() ? choices.emplace_back() : *same) = given;
    }

    m_pause.stop();
    m_fields.clear();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    for (const Assumption& choice : choices) {
        const QString name = plainText(choice.name);
        QLabel* label = plainLabel(shortened(name, fontMetrics(), widestFieldLabel));
        label->setWordWrap(false);
        label->setToolTip(plainToolTip(name));
        auto* field = new QLineEdit(QString::fromStdString(choice.text));
        field->setAccessibleName("Assume " + name);
        field->setPlaceholderText(exampleFor(model, choice));
        connect(field, &QLineEdit::textEdited, this, [this] { m_pause.start(typingPauseMilliseconds); });
        connect(field, &QLineEdit::returnPressed, this, [this] { m_pause.start(0); });
        form->addRow(label, field);
        m_fields.emplace_back(choice, field);
    }
    setWidget(page);
    page->setAutoFillBackground(false);
    page->ensurePolished();
    setFixedHeight(page->sizeHint().height() * mostFieldsInView / std::max(form->rowCount(), mostFieldsInView));
    setFocusProxy(m_fields.empty() ? nullptr : m_fields.front().second);
}

Assumptions AssumptionForm::typed() const
{
    Assumptions assumptions;
    for (const auto& [choice, field] : m_fields) {
        if (const QString text = field->text().trimmed(); !text.isEmpty())
            assumptions.push_back({choice.kind, choice.name, text.toStdString()});
    }
    return assumptions;
}

} // namespace scopelens
