#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/names/calls.h"
#include "model/analysis/tracing/conditions.h"
#include "model/analysis/tracing/origins.h"
#include "model/ir/attribute_text.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"
#include "views/widgets/requests.h"

namespace scopelens {
namespace {

using Schema = std::shared_ptr<const std::optional<OperatorSchema>>;

constexpr std::size_t shownItems = 256;
constexpr std::size_t shownOrigins = 2;

/// What the function or the schema calls this slot.
QString parameterName(const Model& model, const Node& node, const Schema& schema, std::size_t slot, bool input)
{
    if (node.callee) {
        const Scope& body = model[model[node.callee].body];
        if (slot >= (input ? body.inputs.size() : body.outputs.size()))
            return {};
        return plainText(input ? model[body.inputs[slot]].name : body.outputs[slot].name);
    }
    const auto* parameter = !*schema ? nullptr : input ? (*schema)->input(slot) : (*schema)->output(slot);
    return parameter ? plainText(parameter->name) : QString();
}

/// The nearest inputs and weights behind an operand that is neither.
void addOrigins(const PageMaker& make, ValueId value, Row& row)
{
    const Origins origins = nearestOrigins(make.resolved(), value, make.calls());
    for (const auto& [label, values] :
        {std::pair("nearest input", &origins.inputs), {"nearest weight", &origins.weights}}) {
        for (const ValueId origin : *values | std::views::take(shownOrigins)) {
            const Cell link = make.link(origin);
            const std::vector<const Cell*> named = row.links();
            if (!contains(named, link.text, &Cell::text))
                row.lines.push_back({{muted(label), link}});
        }
    }
}

Section inputs(const PageMaker& make, NodeId id, const Schema& schema)
{
    return {"Inputs", make.model()[id].inputs.size(), [=](std::size_t slot) {
                const ReadId read = make.names().input(id, slot);
                Row row = make.definitionRow(read, parameterName(make.model(), make.model()[id], schema, slot, true));
                if (const ValueId value = make.names()[read].value)
                    addOrigins(make, value, row);
                return row;
            }};
}

Section outputs(const PageMaker& make, NodeId id, const Schema& schema)
{
    return {"Outputs", make.model()[id].outputs.size(), [=](std::size_t slot) {
                const Node& node = make.model()[id];
                const ValueId value = node.outputs[slot];
                return make.typedRow(parameterName(make.model(), node, schema, slot, false),
                    value ? make.link(value) : muted("left out"), value);
            }};
}

Row attributeRow(const PageMaker& make, const Node& node, const Attribute& attribute)
{
    const QString name = plainText(attribute.name);
    const FunctionId function = make.model()[node.scope].function;
    if (!attribute.reference.empty() && function)
        return appliedAttributeRow(make, name, function, attribute.reference);
    if (const QString type = elementTypeText(node, attribute); !type.isEmpty())
        return factRow(name, {attributeText(make.model(), attribute, shownItems) + " (" + type + u')'});

    Row row;
    if (const auto* tensors = std::get_if<std::vector<TensorId>>(&attribute.data)) {
        for (const TensorId tensor : *tensors | std::views::take(shownItems)) {
            row.lines.push_back({{muted(name), {typeName(make.model()[tensor].type)}},
                {make.tensorLink(tensor, node.name.empty() ? name : plainText(node.name))}});
        }
    } else if (const auto* graphs = std::get_if<std::vector<ScopeId>>(&attribute.data)) {
        for (const ScopeId graph : *graphs | std::views::take(shownItems)) {
            row.lines.push_back({{make.link(graph, scopeTitle(make.model(), graph))},
                {muted(counted(make.model()[graph].nodes.size(), "node"))}});
        }
    }
    return row.lines.empty() ? factRow(name, {attributeText(make.model(), attribute, shownItems)}) : row;
}

Section attributes(const PageMaker& make, const Node& node)
{
    // A call also shows the function's attributes that it leaves to their defaults.
    std::vector<const Attribute*> unset;
    if (node.callee) {
        for (const Attribute& declared : make.model()[node.callee].attributes) {
            if (!node.attribute(declared.name))
                unset.push_back(&declared);
        }
    }
    const std::size_t own = node.attributes.size();
    const NodeId id = make.model()[node.scope].nodes[node.position];
    return {"Attributes", own + unset.size(), [make, &node, id, own, unset](std::size_t index) {
                if (index < own) {
                    const Attribute& attribute = node.attributes[index];
                    const Row row = attributeRow(make, node, attribute);
                    if (node.is("Constant"))
                        return make.editable(row, UserEdit::Kind::SetValue, id);
                    const bool isLiteral =
                        attribute.first<std::int64_t>() || attribute.first<float>() || attribute.first<std::string>();
                    return isLiteral ? make.editable(row, UserEdit::Kind::SetAttribute, id, attribute.name) : Row(row);
                }
                const std::string& name = unset[index - own]->name;
                return appliedAttributeRow(make.inside(id), plainText(name), node.callee, name);
            }};
}

Section documentation(const OperatorSchema& schema)
{
    const QString version = QStringLiteral("%1 since opset %2%3")
                                .arg(plainText(schema.name), QString::number(schema.sinceVersion),
                                    schema.deprecated ? QStringLiteral(", deprecated") : QString());
    std::vector<Row> rows{{{{{muted(version)}}}}};
    if (!schema.doc.empty())
        rows.push_back({{paragraph(QString::fromStdString(schema.doc).trimmed(), Cell::Look::Markdown)}});
    const auto add = [&](const char* kind, const std::string& name, const std::string& type, const std::string& doc) {
        rows.push_back({{{{{plainText(name), Cell::Look::Strong}, muted(plainText(type))}, {muted(kind)}},
            paragraph(QString::fromStdString(doc).simplified())}});
    };
    for (const auto& input : schema.inputs)
        add(input.arity == OperatorSchema::Arity::Optional ? "optional input" : "input", input.name, input.type,
            input.doc);
    for (const auto& output : schema.outputs)
        add("output", output.name, output.type, output.doc);
    for (const auto& attribute : schema.attributes) {
        const std::string preset = attribute.defaultValue
            ? " = " + attributeText(Model(), *attribute.defaultValue, SIZE_MAX).toStdString()
            : "";
        add(attribute.required ? "required attribute" : "attribute", attribute.name, attribute.type + preset,
            attribute.doc);
    }
    for (const auto& constraint : schema.constraints) {
        add("type", constraint.name, {}, constraint.doc);
        const auto types = transformed<QStringList>(constraint.types, plainText);
        rows.back().lines.push_back(paragraph(types.join(", "), Cell::Look::Muted));
    }
    return sectionOf("Documentation", std::move(rows)).uncounted().foldedAtFirst();
}

} // namespace

Row appliedAttributeRow(const PageMaker& make, const QString& label, FunctionId function, const std::string& name)
{
    const AppliedAttribute applied = appliedAttribute(make.model(), function, name, make.calls());
    Row row = factRow(label, {applied.value ? attributeText(make.model(), *applied.value, shownItems) : "no value"});
    row.lines.push_back(
        paragraph(u'@' + plainText(name) + ": " + sourceText(make.model(), applied), Cell::Look::Muted));
    if (applied.call)
        row.action = make.selecting(applied.call);
    return row;
}

Sections nodePage(const PageMaker& make, NodeId id)
{
    const Model& model = make.model();
    const Node& node = model[id];
    const Schema schema = std::make_shared<std::optional<OperatorSchema>>(findSchema(model, id));

    std::vector<Row> facts;
    if (hasCondition(make.resolved(), id))
        facts.push_back(conditionRow(make, id));
    if (!node.name.empty())
        facts.push_back(factRow("Name", {plainText(node.name)}));
    if (!node.domain.empty() && !node.callee)
        facts.push_back(factRow("Domain", {plainText(node.domain)}));
    facts.push_back({{{{muted("In")}, {make.link(node.scope)}}}});
    if (const GroupId group = make.resolved().groups.of(id))
        facts.push_back({{{{muted("Group")}, {make.link(group)}}}});
    if (node.callee) {
        const ClusterKey opened = *clusterOfCall(make.resolved(), id, make.calls());
        const Action toggle = [requests = &make.requests(), opened] { emit requests->toggle(opened); };
        facts.push_back({{{{muted("Calls")}, {make.at({}).link(opened.scope)}}}});
        facts.push_back({{{{{"Open or close here", Cell::Look::Plain, toggle}}, {make.viewAloneLink(opened)}}}});
    }

    // The bindings of a body name every input and output, and those of branches every output.
    const bool iterates =
        node.bodies.size() == 1 && !node.callee && node.has(Trait::HasBodies) && !node.has(Trait::Generator);
    const bool branches = node.is("If") && node.bodies.size() == 2;
    Sections page = joined({{headSection(
                                 plainText(node.opType), node.callee ? "call" : "node", std::move(facts), node.doc),
                                make.findings([id](const Place& place) { return place.node == id; })},
        profileSections(make, id),
        {iterates ? Section() : inputs(make, id, schema), iterates || branches ? Section() : outputs(make, id, schema)},
        bindingSections(make, id), {make.captures(node.bodies)}});
    page.push_back(attributes(make, node));
    page.push_back(PageMaker::metadata(node.metadata));
    if (*schema)
        page.push_back(documentation(**schema));
    return page;
}

} // namespace scopelens
