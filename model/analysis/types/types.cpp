#include "model/analysis/types/types.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/glow.h"
#include "model/analysis/types/inference.h"

#include <array>

namespace scopelens {
namespace {

TypeOrigin originOf(const Inference::Entry& entry)
{
    return entry.certainty == Certainty::Declared ? TypeOrigin::FromDeclaration : TypeOrigin::Inferred;
}

} // namespace

const char* typeOriginName(TypeOrigin origin)
{
    constexpr std::array names{"", "declared", "from an initializer", "inferred", "assumed", "from a declaration"};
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
        else if (value.tensor)
            m_entries[id] = {&model[value.tensor].type, TypeOrigin::Inferred};
    }
    if (model.isGlow())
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
                const ValueId saved = resolved.names.operand(id, 0);
                if (saved && m_entries[saved].type->known())
                    m_entries[value] = {m_entries[saved].type, TypeOrigin::Inferred};
            }
        }
    }
}

void Types::refine(const ResolvedModel& resolved, const Inference& inference)
{
    m_inference = &inference;
    for (const ValueId value : m_entries.ids()) {
        const Inference::Entry& computed = inference.at(value);
        if (Entry& entry = m_entries[value]; computed.type.known() && computed.type != *entry.type)
            entry = {&computed.type, originOf(computed)};
    }
    const Scope& main = resolved.model[Model::main];
    for (const ValueId input : main.inputs) {
        keepContract(resolved.model, input);
        const auto isNowFixed = [&](const Type& type) { return elementCount(type) && !resolved.model[input].tensor; };
        if (Entry& entry = m_entries[input]; entry.origin == TypeOrigin::Inferred && isNowFixed(*entry.type))
            entry.origin = TypeOrigin::Assumed;
    }
    for (const ValueId output : resolved.names.results(Model::main)) {
        if (output)
            keepContract(resolved.model, output);
    }
}

void Types::keepContract(const Model& model, ValueId value)
{
    const Type& declared = model[value].declared;
    Entry& entry = m_entries[value];
    Type type = *entry.type;
    if (!declared.shape || type.kind != declared.kind || (type.shape && type.shape->size() != declared.shape->size()))
        return;
    std::vector<Dimension> shape = type.shape.value_or(std::vector<Dimension>(declared.shape->size()));
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const Dimension& promised = (*declared.shape)[axis];
        const bool saysNothing = promised.size ? *promised.size < 0 : isInventedName(promised.symbol);
        // An input keeps any name, since assumptions go by it.
        const bool isNamedByUser = promised.symbol.empty() && !shape[axis].symbol.empty();
        if (model[value].kind == ValueKind::Input ? !shape[axis].size && !isNamedByUser
                                                  : shape[axis] == Dimension() && !saysNothing)
            shape[axis] = promised;
    }
    type.shape = std::move(shape);
    if (type == declared)
        entry = {&declared, TypeOrigin::Declared};
    else if (type != *entry.type)
        entry = {&m_owned->emplace_back(std::move(type)),
            model[value].kind == ValueKind::Input ? entry.origin : TypeOrigin::FromDeclaration};
}

ValueType Types::at(ValueId value, std::span<const NodeId> calls) const
{
    if (calls.empty() || !m_inference)
        return (*this)[value];
    const Inference::Entry& here = m_inference->at(value, calls);
    return here.type.known() && here.type != *m_entries[value].type ? ValueType{here.type, originOf(here)}
                                                                    : (*this)[value];
}

ElementType elementOf(const Type& type)
{
    return type.contents.empty() ? type.element : elementOf(type.contents.front());
}

} // namespace scopelens
