#include "app/gui/edit/edit_dialog.h"

#include "model/analysis/address/address.h"
#include "model/editing/arguments.h"
#include "model/ir/attribute_text.h"
#include "model/ir/labels.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace scopelens {
namespace {

QString shapeAsTyped(const Type& type)
{
    const QStringList sizes = dimensionNames(type);
    return type.shape && sizes.isEmpty() ? "[]" : sizes.join(", ");
}

} // namespace

EditDialog::EditDialog(const std::shared_ptr<const Report>& report, const EditRequest& request, QWidget* parent)
    : QDialog(parent), m_report(report), m_edit(request.edit(*report->resolved)), m_form(new QFormLayout(this)),
      m_refusal(plainLabel())
{
    using enum UserEdit::Kind;
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    const ValueId value = valueOf(*report->resolved, request.place.element);
    const QString name = value ? briefName(report->model()[value].name) : QString();
    const auto askFor = [this](const QString& title, const QString& label, const QString& text,
                            std::string UserEdit::* part) {
        setWindowTitle(title);
        m_read = [edit = m_edit, part, field = addField(label, text)]() mutable {
            edit.*part = field->text().toStdString();
            return std::vector{edit};
        };
    };
    if (request.kind == Rename) {
        askFor("Rename " + name, "New name", nameOf(*report->resolved, value), &UserEdit::argument);
        m_form->addRow(mutedLabel(
            "Its " + counted(report->names().readsOf(value).size(), "read") + " will follow, at any depth."));
    } else if (request.kind == SetType) {
        askFor("Type of " + name, "Element type", plainText(elementName(report->types[value].type.element)),
            &UserEdit::argument);
        m_form->addRow(mutedLabel("Such as float16 or int32. A Cast keeps the inside as it is."));
    } else if (request.kind == SetIrVersion) {
        askFor("IR Version", "IR version", QString::number(report->model().irVersion), &UserEdit::subject);
    } else if (request.kind == SetShape) {
        addShapes(value);
    } else if (request.kind == SetValue) {
        addValue(value);
    } else {
        addAttribute(request);
    }

    m_refusal->setObjectName("complaint");
    m_refusal->setAccessibleName("Refusal");
    m_refusal->hide();
    m_form->addRow(m_refusal);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        if (const std::vector<UserEdit> edits = m_read(); edits.empty())
            reject();
        else
            emit submitted(edits);
    });
}

void EditDialog::showRefusal(const QString& why)
{
    m_refusal->setText(why);
    m_refusal->show();
    resize(width(), heightForWidth(width()));
}

QLineEdit* EditDialog::addField(const QString& label, const QString& text)
{
    auto* field = new QLineEdit(text);
    field->setAccessibleName(label);
    QLabel* caption = plainLabel(label);
    caption->setWordWrap(false);
    m_form->addRow(caption, field);
    field->selectAll();
    if (!focusWidget())
        field->setFocus();
    return field;
}

/// The other inputs are there too, since one alone may not fit them.
void EditDialog::addShapes(ValueId first)
{
    constexpr std::size_t mostInputs = 10;
    const Model& model = m_report->model();
    setWindowTitle("Shapes of the Inputs");
    std::vector inputs{first};
    std::ranges::copy_if(model[Model::main].inputs, std::back_inserter(inputs), [&](ValueId input) {
        return input != first && !model[input].tensor && model[input].declared.kind == Type::Kind::Tensor;
    });
    std::vector<std::pair<ValueId, QLineEdit*>> fields;
    for (const ValueId input : inputs | std::views::take(mostInputs))
        fields.emplace_back(input, addField(briefName(model[input].name), shapeAsTyped(model[input].declared)));
    m_form->addRow(
        mutedLabel("Numbers or names, such as batch, 3, 224, 224. Stored shapes that held an old size follow."));
    m_read = [&model, fields] {
        std::vector<UserEdit> edits;
        for (const auto& [input, field] : fields) {
            if (field->text() != shapeAsTyped(model[input].declared))
                edits.push_back(
                    {UserEdit::Kind::SetShape, std::string(model[input].name), field->text().toStdString()});
        }
        return edits;
    };
}

void EditDialog::addValue(ValueId id)
{
    const Model& model = m_report->model();
    const Value& value = model[id];
    setWindowTitle("Value of " + briefName(value.name));
    QLineEdit* field = addField("Value", value.tensor ? plainText(model[value.tensor].preview) : QString());
    auto* browse = new QPushButton("From a File…");
    browse->setAutoDefault(false);
    m_form->addRow(QString(), browse);
    connect(browse, &QPushButton::clicked, this, [this, field, path = QString::fromStdString(model.path)] {
        connect(askToOpen(this, "Choose a Tensor", path, "Tensors (*.npy *.npz *.pb)"), &QFileDialog::fileSelected,
            field, &QLineEdit::setText);
    });
    m_form->addRow(mutedLabel("It is " + typeName(m_report->types[id].type)
        + ". Give a list, one number for all elements, or a file."
        + (value.kind == ValueKind::Input ? " The input becomes a constant." : "")));
    m_read = [this, field] { return std::vector{UserEdit{m_edit.kind, m_edit.subject, field->text().toStdString()}}; };
}

void EditDialog::addAttribute(const EditRequest& request)
{
    const Model& model = m_report->model();
    const NodeId node = request.node(*m_report->resolved);
    setWindowTitle("Attribute of " + briefNodeLabel(model, node));
    const std::vector<std::string> names = settableAttributes(model, node);
    const auto choices = transformed<QStringList>(names, plainText);
    QComboBox* choice = choiceBox("Attribute", choices);
    m_form->addRow("Attribute", choice);
    QLineEdit* field = addField("Value", {});
    const auto show = [&model, node, names, field](int index) {
        const Attribute* attribute = index < 0 ? nullptr : model[node].attribute(names[index]);
        const QString type = attribute ? elementTypeText(model[node], *attribute) : QString();
        field->setText(attribute && type.isEmpty() ? attributeText(model, *attribute, SIZE_MAX) : type);
        field->selectAll();
    };
    choice->setCurrentText(plainText(request.attribute));
    show(choice->currentIndex());
    connect(choice, &QComboBox::currentIndexChanged, this, show);
    if (names.empty())
        m_form->addRow(mutedLabel("This operator has no attribute that can be set."));
    m_read = [this, names, choice, field] {
        std::vector<UserEdit> edits;
        if (!names.empty())
            edits.push_back(
                {m_edit.kind, m_edit.subject + ':' + names[choice->currentIndex()], field->text().toStdString()});
        return edits;
    };
}

} // namespace scopelens
