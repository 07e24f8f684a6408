#include "model/analysis/types.h"

#include "model/analysis/glow.h"
#include "model/analysis/resolved_model.h"
#include "model/onnx/inference/inference.h"

#include <algorithm>
#include <array>

namespace scopelens {
namespace {

bool contradicts(const Type& left, const Type& right)
{
    if (!left.known() || !right.known())
        return false;
    const bool bothHaveElements = left.element != ElementType::Undefined && right.element != ElementType::Undefined;
    if (left.kind != right.kind || (bothHaveElements && left.element != right.element))
        return true;
    if (left.shape && right.shape) {
        return !std::ranges::equal(*left.shape, *right.shape, [](const Dimension& one, const Dimension& other) {
            return !one.size || !other.size || one.size == other.size;
        });
    }
    return !left.contents.empty() && !right.contents.empty() && contradicts(left.contents[0], right.contents[0]);
}

/// Returns whether it added anything. A declared symbol stays, because it is the name that people know.
bool fillIn(Type& type, const Type& more)
{
    bool added = false;
    const auto take = [&added](auto& part, const auto& other) {
        added = added || part != other;
        part = other;
    };
    if (!type.known())
        take(type, more);
    if (type.element == ElementType::Undefined)
        take(type.element, more.element);
    if (!type.shape)
        take(type.shape, more.shape);
    for (std::size_t axis = 0; more.shape && axis < more.shape->size(); ++axis) {
        if (Dimension& dimension = (*type.shape)[axis]; dimension == Dimension())
            take(dimension, (*more.shape)[axis]);
    }
    if (type.contents.empty())
        take(type.contents, more.contents);
    else if (!more.contents.empty())
        added = fillIn(type.contents[0], more.contents[0]) || added;
    return added;
}

} // namespace

const char* typeOriginName(TypeOrigin origin)
{
    constexpr std::array names{"", "declared", "from an initializer", "inferred"};
    return names.at(static_cast<std::size_t>(origin));
}

Types::Types(const ResolvedModel& resolved) : m_entries(resolved.model.values.size(), {&m_owned->emplace_back()})
{
    const Model& model = resolved.model;
    for (const ValueId id : model.values.ids()) {
        const Value& value = model[id];
        if (value.tensor && !value.node && (value.kind != ValueKind::Input || !value.declared.known()))
            m_entries[id] = {&model[value.tensor].type, TypeOrigin::Initializer};
        else if (value.declared.known())
            m_entries[id] = {&value.declared, TypeOrigin::Declared};
        if (value.tensor && value.node)
            refine(id, model[value.tensor].type);
    }
    if (glow::wrote(model))
        addGlowTypes(resolved);
}

/// ONNX cannot infer Glow's own operators, but they carry their types as attributes.
void Types::addGlowTypes(const ResolvedModel& resolved)
{
    const Model& model = resolved.model;
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        for (const ValueId value : node.outputs) {
            if (!value || m_entries[value].type->known())
                continue;
            if (Type type = glow::resultType(node, model[value].slot); type.known()) {
                m_entries[value] = {&m_owned->emplace_back(std::move(type)), TypeOrigin::Declared};
            } else if (node.is("Identity") && !node.inputs.empty()) {
                if (const ValueId saved = resolved.names[resolved.names.input(id, 0)].value)
                    refine(value, *m_entries[saved].type);
            }
        }
    }
}

void Types::refine(const Inference& inference)
{
    const std::size_t first = m_owned->size();
    m_owned->insert(m_owned->end(), inference.types.begin(), inference.types.end());
    for (const ValueId value : inference.index.ids())
        refine(value, (*m_owned)[first + inference.index[value]]);
}

void Types::refine(ValueId value, const Type& more)
{
    Entry& entry = m_entries[value];
    if (*entry.type == more || contradicts(*entry.type, more))
        return;
    if (!entry.type->known())
        entry = {&more, TypeOrigin::Inferred};
    else if (Type both = *entry.type; fillIn(both, more))
        entry = {&m_owned->emplace_back(std::move(both)), TypeOrigin::Inferred};
}

ElementType elementOf(const Type& type)
{
    return type.contents.empty() ? type.element : elementOf(type.contents.front());
}

} // namespace scopelens
