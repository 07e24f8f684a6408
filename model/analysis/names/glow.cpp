#include "model/analysis/names/glow.h"

#include <algorithm>
#include <array>

namespace scopelens::glow {
namespace {

ElementType elementNamed(std::string_view name)
{
    using enum ElementType;
    constexpr auto kinds = std::to_array<std::pair<std::string_view, ElementType>>({{"float", Float32},
        {"float16", Float16}, {"bfloat16", BFloat16}, {"float64", Float64}, {"i8", Int8}, {"ui8", UInt8},
        {"i16", Int16}, {"i32", Int32}, {"uindex8", UInt8}, {"index32", Int32}, {"index64", Int64}, {"i64", Int64},
        {"ui8fused", UInt8}, {"ui8fusedfp16", UInt8}, {"ui4fusedfp16", UInt8}, {"ui4fused", UInt8}, {"bool", Bool}});
    const auto found = std::ranges::find_if(kinds, [&](const auto& kind) { return kind.first == name; });
    return found == kinds.end() ? Undefined : found->second;
}

} // namespace

bool overwritesInput(const Node& node, int slot)
{
    return (node.is("QuantizationProfile") || node.is("Glow_QuantizationProfile")) && (slot == 1 || slot == 2);
}

bool foldsConstants(const Model& model, ScopeId scope)
{
    return model.isGlow() && model[scope].owner && model[model[scope].owner].is("Glow__ConstFoldSubgraph");
}

bool redefines(const Model& model, const Value& value, const Value& earlier)
{
    return foldsConstants(model, value.scope)
        || (model.isGlow() && value.node && !earlier.node && value.scope == earlier.scope);
}

std::string_view nodeOfNumberedResult(const Model& model, std::string_view name)
{
    constexpr std::string_view infix = "_out_";
    const std::string_view stem = withoutNumber(name);
    const bool numbered = model.dialect == Dialect::Glow && stem != name && stem.ends_with(infix);
    return numbered ? stem.substr(0, stem.size() - infix.size()) : std::string_view();
}

std::string deviceOf(const Model& model, std::string_view partition)
{
    const auto named = std::ranges::find_if(model.metadata, [&](const Property& property) {
        return property.key.starts_with("partition_") && property.key.ends_with("_name") && property.value == partition;
    });
    if (named == model.metadata.end())
        return {};
    const std::string prefix = named->key.substr(0, named->key.rfind('_') + 1);
    std::string backend;
    std::string devices;
    for (const auto& [key, value] : model.metadata) {
        if (key == prefix + "backendName")
            backend = value;
        else if (key.starts_with(prefix + "logicalDevice_"))
            devices += (devices.empty() ? "device " : ", ") + value;
    }
    return backend + (backend.empty() || devices.empty() ? "" : ", ") + devices;
}

bool savesForOtherPartitions(const Node& node)
{
    const Attribute* mark = node.attribute("isIntermediateOutputForDAG");
    return mark && mark->first<std::int64_t>() && *mark->first<std::int64_t>() != 0;
}

bool hasFlag(std::string_view doc, std::string_view key)
{
    return doc.find("$" + std::string(key) + ":1") != std::string_view::npos;
}

Type resultType(const Node& node, int slot)
{
    const std::string prefix = "o" + std::to_string(slot);
    const Attribute* kind = node.attribute(prefix + "_elemKind");
    const std::string* name = kind ? kind->first<std::string>() : nullptr;
    Type type{.kind = Type::Kind::Tensor, .element = name ? elementNamed(*name) : ElementType::Undefined};
    if (type.element == ElementType::Undefined)
        return {};
    const Attribute* shape = node.attribute(prefix + "_shape");
    if (const auto* sizes = shape ? std::get_if<std::vector<std::int64_t>>(&shape->data) : nullptr) {
        type.shape.emplace();
        for (const std::int64_t size : *sizes)
            type.shape->push_back({.size = size});
    }
    return type;
}

Type bufferType(const Model& model, const Names& names, ValueId value)
{
    const NodeId node = model[value].node;
    const bool isSave = model[node].opType == "Identity" && model[node].inputs.size() == 1;
    const ValueId saved = isSave ? names.operand(node, 0) : ValueId();
    const Value& source = model[saved ? saved : value];
    return source.declared.known() || !source.node ? source.declared : resultType(model[source.node], source.slot);
}

} // namespace scopelens::glow
