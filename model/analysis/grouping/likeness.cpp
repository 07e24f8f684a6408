#include "model/analysis/grouping/likeness.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <bit>

namespace scopelens::grouping {
namespace {

Digest hashOf(const Type& type)
{
    Digest hash = digestOf(static_cast<Digest>(type.kind), type.element);
    for (const Dimension& dimension : type.dimensions())
        hash = digestOf(hash, dimension.size.value_or(-1));
    return hash;
}

Digest hashOfConstant(const Model& model, const Value& value)
{
    const TensorRef& tensor = model[value.tensor];
    return digestOf(hashOf(tensor.type), isSetting(model, value) ? digestOf(tensor.preview) : 0);
}

/// A sum, so that the order of the nodes does not count; each also counts the operators that feed it.
Digest hashOfBody(const Model& model, const Names& names, ScopeId body)
{
    Digest hash = digestOf(model[body].inputs.size(), model[body].outputs.size());
    for (const NodeId node : model[body].nodes) {
        Digest own = likenessOf(model, names, node);
        for (const Read& read : names.reads(node)) {
            const NodeId producer = read.value && !read.captured() ? model[read.value].node : NodeId();
            own = digestOf(own, producer ? digestOf(model[producer].opType) : static_cast<Digest>(read.captured()));
        }
        hash += own;
    }
    return hash;
}

} // namespace

bool isSetting(const Model& model, const Value& value)
{
    const TensorRef& tensor = model[value.tensor];
    const bool isScalar = tensor.type.shape && tensor.type.shape->empty();
    return !tensor.preview.empty() && (tensor.type.element == ElementType::Int64 || (value.node && isScalar));
}

Digest likenessOf(const Model& model, const Names& names, NodeId id)
{
    const Node& node = model[id];
    Digest hash = digestOf(digestOf(node.opType), digestOf(node.domain), digestOf(node.overload), node.outputs.size());
    for (const Read& read : names.reads(id)) {
        const bool isStored = read.value && model[read.value].tensor;
        hash = digestOf(hash, isStored ? hashOfConstant(model, model[read.value]) : static_cast<Digest>(read.omitted));
    }
    const Overloaded hashOfItem{[](std::int64_t number) { return static_cast<Digest>(number); },
        [](float number) -> Digest { return std::bit_cast<std::uint32_t>(number); },
        [](const std::string& text) { return digestOf(text); }, [](const Type& type) { return hashOf(type); },
        // Only a Constant's tensor may be a weight; any other is a setting, such as the value of a ConstantOfShape.
        [&](TensorId tensor) {
            return digestOf(hashOf(model[tensor].type), node.is("Constant") ? 0 : digestOf(model[tensor].preview));
        },
        [&](ScopeId body) { return hashOfBody(model, names, body); }};
    for (const Attribute& attribute : node.attributes) {
        Digest own = digestOf(digestOf(attribute.name), digestOf(attribute.reference));
        attribute.forEachItem([&](const auto& item) { own = digestOf(own, hashOfItem(item)); });
        hash += own;
    }
    return hash;
}

} // namespace scopelens::grouping
