#include "model/analysis/grouping/likeness.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"
#include "model/support/overloaded.h"

#include <bit>

namespace scopelens::grouping {
namespace {

std::uint64_t hashOf(std::string_view text)
{
    return text.empty() ? 0 : std::hash<std::string_view>()(text);
}

std::uint64_t hashOf(const Type& type)
{
    std::uint64_t hash = mixed(static_cast<std::uint64_t>(type.kind), static_cast<std::uint64_t>(type.element));
    for (const Dimension& dimension : type.dimensions())
        hash = mixed(hash, static_cast<std::uint64_t>(dimension.size.value_or(-1)));
    return hash;
}

std::uint64_t hashOfConstant(const Model& model, const Value& value)
{
    const TensorRef& tensor = model[value.tensor];
    return mixed(hashOf(tensor.type), isSetting(model, value) ? hashOf(tensor.preview) : 0);
}

/// A sum, so that the order of the nodes does not count; each also counts the operators that feed it.
std::uint64_t hashOfBody(const Model& model, const Names& names, ScopeId body)
{
    std::uint64_t hash = mixed(model[body].inputs.size(), model[body].outputs.size());
    for (const NodeId node : model[body].nodes) {
        std::uint64_t own = likenessOf(model, names, node);
        for (const Read& read : names.reads(node)) {
            const NodeId producer = read.value && !read.captured() ? model[read.value].node : NodeId();
            own = mixed(own, producer ? hashOf(model[producer].opType) : static_cast<std::uint64_t>(read.captured()));
        }
        hash += own;
    }
    return hash;
}

} // namespace

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value)
{
    hash = (std::rotl(hash, 23) + value + 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U;
    return hash ^ (hash >> 31U);
}

bool isSetting(const Model& model, const Value& value)
{
    const TensorRef& tensor = model[value.tensor];
    const bool isScalar = tensor.type.shape && tensor.type.shape->empty();
    return !tensor.preview.empty() && (tensor.type.element == ElementType::Int64 || (value.node && isScalar));
}

std::uint64_t likenessOf(const Model& model, const Names& names, NodeId id)
{
    const Node& node = model[id];
    std::uint64_t hash =
        mixed(mixed(hashOf(node.opType), hashOf(node.domain)), hashOf(node.overload) + node.outputs.size());
    for (const Read& read : names.reads(id)) {
        const bool isStored = read.value && model[read.value].tensor;
        hash =
            mixed(hash, isStored ? hashOfConstant(model, model[read.value]) : static_cast<std::uint64_t>(read.omitted));
    }
    const Overloaded hashOfItem{[](std::int64_t number) { return static_cast<std::uint64_t>(number); },
        [](float number) -> std::uint64_t { return std::bit_cast<std::uint32_t>(number); },
        [](const std::string& text) { return hashOf(text); }, [](const Type& type) { return hashOf(type); },
        // Only a Constant's tensor may be a weight; any other is a setting, such as the value of a ConstantOfShape.
        [&](TensorId tensor) {
            return mixed(hashOf(model[tensor].type), node.is("Constant") ? 0 : hashOf(model[tensor].preview));
        },
        [&](ScopeId body) { return hashOfBody(model, names, body); }};
    for (const Attribute& attribute : node.attributes) {
        std::uint64_t own = mixed(hashOf(attribute.name), hashOf(attribute.reference));
        std::visit(Overloaded{[](std::monostate) {},
                       [&](const auto& items) {
                           for (const auto& item : items)
                               own = mixed(own, hashOfItem(item));
                       }},
            attribute.data);
        hash += own;
    }
    return hash;
}

} // namespace scopelens::grouping
