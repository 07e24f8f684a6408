#include "model/onnx/schemas.h"

#include <QStringList>

#include <onnx/common/version.h>
#include <onnx/defs/schema.h>

#include <algorithm>

namespace scopelens {
namespace {

using Parameter = OperatorSchema::Parameter;

std::vector<Parameter> toParameters(const std::vector<onnx::OpSchema::FormalParameter>& formals)
{
    std::vector<Parameter> parameters;
    for (const auto& formal : formals) {
        Parameter parameter{.name = formal.GetName(),
            .doc = formal.GetDescription(),
            .type = formal.GetTypeStr(),
            .homogeneous = formal.GetIsHomogeneous()};
        if (formal.GetOption() == onnx::OpSchema::Optional)
            parameter.arity = OperatorSchema::Arity::Optional;
        else if (formal.GetOption() == onnx::OpSchema::Variadic)
            parameter.arity = OperatorSchema::Arity::Variadic;
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

std::optional<Attribute> toDefault(const std::string& name, const onnx::AttributeProto& value)
{
    const auto listOf = [&](const auto& items) {
        return Attribute{.name = name, .isList = true, .data = std::vector(items.begin(), items.end())};
    };
    if (value.has_i())
        return Attribute{.name = name, .data = std::vector<std::int64_t>{value.i()}};
    if (value.has_f())
        return Attribute{.name = name, .data = std::vector{value.f()}};
    if (value.has_s())
        return Attribute{.name = name, .data = std::vector{value.s()}};
    if (!value.ints().empty())
        return listOf(value.ints());
    if (!value.floats().empty())
        return listOf(value.floats());
    return value.strings().empty() ? std::nullopt : std::optional(listOf(value.strings()));
}

OperatorSchema toSchema(const onnx::OpSchema& source)
{
    OperatorSchema schema{.name = source.Name(),
        .domain = source.domain(),
        .sinceVersion = source.since_version(),
        .deprecated = source.deprecated(),
        .doc = source.doc() ? source.doc() : "",
        .inputs = toParameters(source.inputs()),
        .outputs = toParameters(source.outputs())};
    for (const auto& [name, attribute] : source.attributes()) {
        const auto type = QString::fromStdString(onnx::AttributeProto::AttributeType_Name(attribute.type));
        schema.attributes.push_back({name, attribute.description, type.toLower().toStdString(), attribute.required,
            toDefault(name, attribute.default_value)});
    }
    std::ranges::sort(schema.attributes, {}, &OperatorSchema::Attribute::name);
    for (const auto& constraint : source.typeConstraintParams())
        schema.constraints.push_back({constraint.type_param_str, constraint.description, constraint.allowed_type_strs});
    return schema;
}

const Parameter* parameterAt(const std::vector<Parameter>& parameters, std::size_t slot)
{
    if (slot < parameters.size())
        return &parameters[slot];
    return !parameters.empty() && parameters.back().arity == OperatorSchema::Arity::Variadic ? &parameters.back()
                                                                                             : nullptr;
}

} // namespace

const Parameter* OperatorSchema::input(std::size_t slot) const
{
    return parameterAt(inputs, slot);
}

const Parameter* OperatorSchema::output(std::size_t slot) const
{
    return parameterAt(outputs, slot);
}

std::optional<OperatorSchema> findSchema(std::string_view domain, std::string_view opType, std::int64_t opset)
{
    const auto version = static_cast<int>(std::clamp<std::int64_t>(opset, 0, INT32_MAX));
    const onnx::OpSchema* schema = onnx::OpSchemaRegistry::Schema(std::string(opType), version, std::string(domain));
    return schema ? std::optional(toSchema(*schema)) : std::nullopt;
}

std::optional<std::int64_t> opsetOf(const Model& model, NodeId node)
{
    const FunctionId function = model[model[node].scope].function;
    for (const auto* opsets : {function ? &model[function].opsets : &model.opsets, &model.opsets}) {
        // Of two imports of one domain, the higher counts.
        std::optional<std::int64_t> highest;
        for (const OpsetImport& opset : *opsets)
            highest = opset.domain == model[node].domain ? std::max(highest, std::optional(opset.version)) : highest;
        if (highest)
            return highest;
    }
    return std::nullopt;
}

std::optional<OperatorSchema> findSchema(const Model& model, NodeId node)
{
    const auto opset = opsetOf(model, node);
    if (model[node].callee || (!opset && !model.opsets.empty()))
        return std::nullopt;
    return findSchema(model[node].domain, model[node].opType, opset.value_or(INT32_MAX));
}

std::string onnxVersion()
{
    return onnx::LAST_RELEASE_VERSION;
}

std::int64_t onnxIrVersion()
{
    return onnx::IR_VERSION;
}

std::optional<std::int64_t> highestOpset(std::string_view domain)
{
    const auto& ranges = onnx::OpSchemaRegistry::DomainToVersionRange::Instance().Map();
    const auto found = ranges.find(std::string(domain));
    return found == ranges.end() ? std::nullopt : std::optional<std::int64_t>(found->second.second);
}

std::future<void> loadSchemasInBackground()
{
    return std::async(std::launch::async, [] { onnx::OpSchemaRegistry::Schema("Identity"); });
}

} // namespace scopelens
