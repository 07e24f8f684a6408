#include "model/editing/arguments.h"

#include "model/analysis/tracing/trace.h"
#include "model/ir/attribute_text.h"
#include "model/ir/literals.h"
#include "model/onnx/schemas.h"
#include "model/onnx/tensors/tensor_files.h"
#include "model/rewrite/copy.h"
#include "model/run/inputs.h"

namespace scopelens {
namespace {

constexpr std::uint64_t mostFilledElements = 1 << 28;

std::string unquoted(QString text)
{
    text = text.trimmed();
    const bool isQuoted = text.size() > 1 && text.front() == text.back() && QStringView(u"'\"").contains(text.front());
    return (isQuoted ? text.mid(1, text.size() - 2) : text).toStdString();
}

TensorData literalTensor(const Model& model, const Value& value, const Type& type, const std::string& argument)
{
    const QStringList items = listItems(argument);
    const std::optional<std::vector<std::int64_t>> nesting = nestingOf(argument);
    const std::optional<std::vector<std::int64_t>> former = sizesOf(type);
    const bool isBare = nesting && nesting->empty() && items.size() == 1;
    std::vector<std::int64_t> dims;
    if (nesting && nesting->size() > 1)
        dims = *nesting;
    else if (former && (elementCount(type) == items.size() || (isBare && elementCount(type) <= mostFilledElements)))
        dims = *former;
    else if (isBare)
        dims.assign(type.shape ? type.shape->size() : 0, 1);
    else
        dims = {items.size()};
    const auto numberAt = [&](std::uint64_t index) {
        return parseNumber(items.value(isBare ? 0 : static_cast<qsizetype>(index))).value_or(0);
    };
    const auto tensor = nesting && (isBare || elementCount(tensorType(type.element, dims)) == items.size())
            && (dims.size() > 1 || !type.shape || type.shape->size() == dims.size())
        ? TensorData::ofValues(type.element, dims, numberAt)
        : std::nullopt;
    if (!tensor)
        throw noCopy(model,
            Text("%1 is %2, and %3 does not fit that.")
                .arg(Text::name(value.name), typeName(type), Text::name(argument)));
    return *tensor;
}

/// An attribute without a value, which tells only its type.
Attribute blankAttribute(const std::string& name, std::string_view type)
{
    Attribute attribute{.name = name, .isList = type.ends_with('s')};
    if (type.starts_with("int"))
        attribute.data = std::vector<std::int64_t>();
    else if (type.starts_with("float"))
        attribute.data = std::vector<float>();
    else if (type.starts_with("string"))
        attribute.data = std::vector<std::string>();
    return attribute;
}

/// Without a schema, only what is written in the model tells of them.
std::vector<Attribute> knownAttributes(const Model& model, NodeId id)
{
    const Node& node = model[id];
    std::vector<Attribute> known;
    if (const auto schema = findSchema(model, id)) {
        for (const OperatorSchema::Attribute& attribute : schema->attributes)
            known.push_back(blankAttribute(attribute.name, attribute.type));
    } else if (known = node.attributes; node.callee) {
        for (const NodeId call : model[node.callee].calls)
            extend(known, model[call].attributes);
        extend(known, model[node.callee].attributes);
    }
    std::set<std::string> seen;
    std::erase_if(known, [&](const Attribute& attribute) {
        const bool isLiteral = std::holds_alternative<std::vector<std::int64_t>>(attribute.data)
            || std::holds_alternative<std::vector<float>>(attribute.data)
            || std::holds_alternative<std::vector<std::string>>(attribute.data);
        return !isLiteral || !seen.insert(attribute.name).second;
    });
    return known;
}

} // namespace

TensorData tensorFor(const Report& report, ValueId id, const std::string& argument, const Progress& progress)
{
    const Model& model = report.model();
    Value value = model[id];
    const Type& type = value.tensor ? model[value.tensor].type : value.declared;
    const QStringList items = listItems(argument);
    if (!argument.empty()
        && std::ranges::all_of(items, [](const QString& item) { return parseNumber(item).has_value(); }))
        return literalTensor(model, value, type, argument);

    const QString path = QString::fromStdString(argument);
    NamedTensors tensors = readTensors(path, progress);
    const auto named = tensors.size() == 1 ? tensors.begin()
                                           : std::ranges::find(tensors, value.name, &NamedTensors::value_type::first);
    if (named == tensors.end())
        throw Error(Error::Code::Usage,
            "This holds " + counted(tensors.size(), "tensor") + ", and none is called " + Text::name(value.name) + u'.',
            path);
    // A weight may get another shape, if its readers take that.
    value.declared = value.tensor ? withoutShape(type) : Type(type);
    if (const Text misfit = fitTo(value, named->second); !misfit.isEmpty())
        throw Error(Error::Code::Usage, misfit, path);
    return std::move(named->second);
}

std::vector<std::string> settableAttributes(const Model& model, NodeId node)
{
    return transformed(knownAttributes(model, node), &Attribute::name);
}

Attribute attributeFor(const Model& model, NodeId node, const std::string& name, const std::string& argument)
{
    const std::vector<Attribute> known = knownAttributes(model, node);
    const auto found = std::ranges::find(known, name, &Attribute::name);
    if (found == known.end()) {
        const auto names = transformed<QStringList>(known, [](const Attribute& each) { return plainText(each.name); });
        throw noCopy(model,
            Text("%1 has no attribute %2 that can be set.%3")
                .arg(nodeText(model, node), Text::name(name),
                    names.isEmpty() ? QString() : " It takes " + names.join(", ") + u'.'));
    }
    Attribute attribute{.name = name, .isList = found->isList};
    const auto read = [&]<class Item>(std::vector<Item> items, const char* what, const auto& parse) {
        for (const QString& word :
            attribute.isList ? listItems(argument) : QStringList{QString::fromStdString(argument)}) {
            const auto item = parse(word);
            if (!item)
                throw noCopy(model,
                    Text("The attribute %1 of %2 takes %3, and %4 is none.")
                        .arg(Text::name(name), nodeText(model, node),
                            attribute.isList ? what + QString("s") : "one " + QString(what),
                            Text::name(word.toStdString())));
            items.push_back(static_cast<Item>(*item));
        }
        attribute.data = std::move(items);
    };
    const auto integerOrType = [&](const QString& word) {
        const ElementType element = parseElementType(word.toStdString());
        const bool namesType =
            element != ElementType::Undefined && !elementTypeText(model[node], Attribute::integer(name, 1)).isEmpty();
        return namesType ? static_cast<std::int64_t>(element) : parseInteger(word);
    };
    if (std::holds_alternative<std::vector<std::int64_t>>(found->data))
        read(std::vector<std::int64_t>(), "whole number", integerOrType);
    else if (std::holds_alternative<std::vector<float>>(found->data))
        read(std::vector<float>(), "number", parseNumber);
    else
        read(std::vector<std::string>(), "string", [](const QString& word) { return std::optional(unquoted(word)); });
    const auto choices =
        model[node].domain.empty() ? attributeChoices(model[node].opType, name) : std::span<const std::string_view>();
    if (const auto* word = attribute.first<std::string>(); word && !choices.empty() && !contains(choices, *word)) {
        const auto words = transformed<QStringList>(choices, plainText);
        throw noCopy(model,
            Text("The attribute %1 of %2 takes one of: %3.")
                .arg(Text::name(name), nodeText(model, node), words.join(", ")));
    }
    return attribute;
}

} // namespace scopelens
