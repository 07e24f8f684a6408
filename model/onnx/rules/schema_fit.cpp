#include "model/onnx/rules/schema_fit.h"

#include "model/support/plain_text.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace scopelens {
namespace {

using FormalParameter = onnx::OpSchema::FormalParameter;

/// Such as "seq(tensor(float))"; empty for a map and where a part is unknown. ONNX has this too, but not every build
/// of the library exports it.
std::string schemaName(const onnx::TypeProto& type)
{
    const auto wrapped = [](const char* kind, const std::string& inner) {
        return inner.empty() ? inner : kind + ('(' + inner + ')');
    };
    if (type.has_sequence_type())
        return wrapped("seq", schemaName(type.sequence_type().elem_type()));
    if (type.has_optional_type())
        return wrapped("optional", schemaName(type.optional_type().elem_type()));
    const int element = type.tensor_type().elem_type();
    if (element == 0 || !onnx::TensorProto::DataType_IsValid(element))
        return {};
    return wrapped(
        "tensor", lowered(onnx::TensorProto::DataType_Name(static_cast<onnx::TensorProto::DataType>(element))));
}

onnx::TypeProto tensorNamed(const std::string& name)
{
    onnx::TypeProto type;
    for (int element = 1; element <= onnx::TensorProto::DataType_MAX; ++element) {
        type.mutable_tensor_type()->set_elem_type(element);
        if (schemaName(type) == name)
            return type;
    }
    return {};
}

const FormalParameter& formalAt(const std::vector<FormalParameter>& parameters, std::size_t slot)
{
    return parameters[std::min(slot, parameters.size() - 1)];
}

std::optional<Violation> disallowed(
    Violation::Kind kind, const FormalParameter& parameter, std::size_t slot, const std::string& type)
{
    auto allowed = transformed<std::set<std::string>>(
        parameter.GetTypes(), [](const std::string* candidate) { return *candidate; });
    if (type.empty() || allowed.contains(type))
        return std::nullopt;
    Violation violation{kind, static_cast<int>(slot), parameter.GetName()};
    for (const std::string& name : allowed)
        violation.detail += (violation.detail.empty() ? "" : " ") + name;
    return violation;
}

struct Slots {
    const google::protobuf::RepeatedPtrField<std::string>& names;
    const std::vector<FormalParameter>& parameters;
    int least;
    int most;
};

void checkSlots(const Slots& side, Violation::Kind count, Violation::Kind blank, std::vector<Violation>& violations)
{
    if (side.names.size() < side.least || side.names.size() > side.most) {
        const std::string least = std::to_string(side.least);
        violations.push_back({.kind = count,
            .detail = side.least == side.most ? least
                : side.most == INT_MAX        ? "at least " + least
                                              : least + " to " + std::to_string(side.most)});
        return;
    }
    for (int slot = 0; slot < side.names.size(); ++slot) {
        const FormalParameter& parameter = formalAt(side.parameters, slot);
        const bool isOneOfMany = blank == Violation::Kind::BlankInput
            && parameter.GetOption() == onnx::OpSchema::Variadic && parameter.GetIsHomogeneous();
        if (side.names[slot].empty() && (isOneOfMany || parameter.GetOption() == onnx::OpSchema::Single))
            violations.push_back({isOneOfMany ? Violation::Kind::BlankOneOfMany : blank, slot, parameter.GetName()});
    }
}

/// Some schemas take any attribute, and only Verify() knows which.
bool takesAttribute(const onnx::OpSchema& schema, const onnx::AttributeProto& attribute)
{
    onnx::NodeProto probe;
    for (int slot = 0; slot < schema.min_input(); ++slot)
        probe.add_input("x");
    for (int slot = 0; slot < schema.min_output(); ++slot)
        probe.add_output("y");
    probe.add_attribute()->set_name(attribute.name());
    try {
        schema.Verify(probe);
    } catch (const std::exception& error) {
        return std::string_view(error.what()).find("Unrecognized attribute") == std::string_view::npos;
    }
    return true;
}

void checkAttributes(const onnx::NodeProto& node, const onnx::OpSchema& schema, std::vector<Violation>& violations)
{
    std::set<std::string_view> seen;
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        const auto declared = schema.attributes().find(attribute.name());
        if (!seen.insert(attribute.name()).second)
            violations.push_back({.kind = Violation::Kind::RepeatedAttribute, .subject = attribute.name()});
        else if (declared == schema.attributes().end() && !takesAttribute(schema, attribute))
            violations.push_back({.kind = Violation::Kind::UnknownAttribute, .subject = attribute.name()});
        else if (declared != schema.attributes().end() && declared->second.type != attribute.type())
            violations.push_back({.kind = Violation::Kind::MistypedAttribute,
                .subject = attribute.name(),
                .detail = lowered(onnx::AttributeProto::AttributeType_Name(declared->second.type))});
    }
    std::set<std::string> missing;
    for (const auto& [name, declared] : schema.attributes()) {
        if (declared.required && !seen.contains(name))
            missing.insert(name);
    }
    for (const std::string& name : missing)
        violations.push_back({.kind = Violation::Kind::MissingAttribute, .subject = name});
}

} // namespace

std::vector<Violation> formViolations(const onnx::NodeProto& node, const onnx::OpSchema& schema)
{
    using Kind = Violation::Kind;
    if (schema.deprecated())
        return {{.kind = Kind::Deprecated, .detail = std::to_string(schema.since_version())}};
    std::vector<Violation> violations;
    checkSlots({node.input(), schema.inputs(), schema.min_input(), schema.max_input()}, Kind::InputCount,
        Kind::BlankInput, violations);
    checkSlots({node.output(), schema.outputs(), schema.min_output(), schema.max_output()}, Kind::OutputCount,
        Kind::BlankOutput, violations);
    checkAttributes(node, schema, violations);
    try {
        if (violations.empty())
            schema.Verify(node);
    } catch (const std::exception& error) {
        violations.push_back({.kind = Kind::Refused, .detail = error.what()});
    }
    return violations;
}

std::optional<Violation> TypeArguments::addInput(std::size_t slot, const onnx::TypeProto& type)
{
    const FormalParameter& parameter = formalAt(m_schema.inputs(), slot);
    const std::string name = schemaName(type);
    if (!name.empty() && parameter.GetIsHomogeneous() && parameter.GetTypes().size() > 1
        && m_bound.try_emplace(parameter.GetTypeStr(), name).first->second != name)
        return Violation{Violation::Kind::TiedTypes, static_cast<int>(slot), parameter.GetName()};
    return disallowed(Violation::Kind::InputType, parameter, slot, name);
}

std::optional<Violation> TypeArguments::checkOutput(std::size_t slot, const onnx::TypeProto& type) const
{
    return disallowed(Violation::Kind::OutputType, formalAt(m_schema.outputs(), slot), slot, schemaName(type));
}

onnx::TypeProto TypeArguments::outputType(std::size_t slot) const
{
    const FormalParameter& parameter = formalAt(m_schema.outputs(), slot);
    if (parameter.GetTypes().size() == 1)
        return tensorNamed(**parameter.GetTypes().begin());
    const auto bound = m_bound.find(parameter.GetTypeStr());
    return bound != m_bound.end() && parameter.GetIsHomogeneous() ? tensorNamed(bound->second) : onnx::TypeProto();
}

} // namespace scopelens
