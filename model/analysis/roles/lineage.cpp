#include "model/analysis/roles/lineage.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/calls.h"

namespace scopelens {
Lineages::Lineages(const ResolvedModel& resolved) : m_resolved(resolved), m_results(resolved.model.values.size())
{
    for (const FunctionId function : calleesFirst(resolved.model))
        followTree(resolved.model[function].body);
    followTree(Model::main);
}

Lineage Lineages::of(ReadId id) const
{
    const Read& read = m_resolved.names[id];
    return seenFrom(read.scope, read.value);
}

std::vector<ValueId> Lineages::overwrittenBy(NodeId id) const
{
    const Node& node = m_resolved.model[id];
    std::vector<ValueId> origins;
    for (const StateUpdate& update : node.domain == microsoftDomain ? stateUpdates() : std::span<const StateUpdate>()) {
        for (int offset = 0; update.inPlace && node.opType == update.opType && offset < update.count; ++offset) {
            if (const ValueId origin = throughInput(id, update.input + offset, id).origin)
                origins.push_back(origin);
        }
    }
    return origins;
}

void Lineages::followTree(ScopeId scope)
{
    const Model& model = m_resolved.model;
    for (const ScopeId child : model[scope].children)
        followTree(child);
    for (const NodeId node : model[scope].nodes) {
        for (const ValueId value : model[node].results())
            m_results[value] = ofResult(node, model[value].slot);
    }
}

Lineage Lineages::seenFrom(ScopeId scope, ValueId id) const
{
    if (!id)
        return {};
    const Value& value = m_resolved.model[id];
    return value.scope != scope || value.kind == ValueKind::Input ? Lineage{id} : m_results[id];
}

Lineage Lineages::throughInput(NodeId node, int slot, NodeId updater) const
{
    if (slot >= std::ssize(m_resolved.model[node].inputs))
        return {};
    const Lineage before = of(m_resolved.names.input(node, slot));
    return before.origin ? Lineage{before.origin, updater ? updater : before.updater} : Lineage{};
}

/// State is updated if one branch updates it, and unchanged only if all return it as it came.
Lineage Lineages::throughBranches(NodeId node, int slot) const
{
    const Model& model = m_resolved.model;
    std::optional<Lineage> unchanged;
    for (const ScopeId body : model[node].bodies) {
        const Lineage inner =
            slot < std::ssize(model[body].outputs) ? of(m_resolved.names.output(body, slot)) : Lineage{};
        const bool captured = inner.origin && model[inner.origin].scope != body;
        const Lineage outer = captured ? seenFrom(model[node].scope, inner.origin) : Lineage{};
        if (outer.origin && (inner.updater || outer.updater))
            return {outer.origin, inner.updater ? inner.updater : outer.updater};
        unchanged = !unchanged || unchanged->origin == outer.origin ? outer : Lineage{};
    }
    return unchanged.value_or(Lineage{});
}

Lineage Lineages::throughCall(NodeId node, int slot) const
{
    const Model& model = m_resolved.model;
    const ScopeId body = model[model[node].callee].body;
    if (slot >= std::ssize(model[body].outputs))
        return {};
    const Lineage inner = of(m_resolved.names.output(body, slot));
    return inner.origin ? throughInput(node, model[inner.origin].slot, inner.updater) : Lineage{};
}

Lineage Lineages::ofResult(NodeId id, int slot) const
{
    const Node& node = m_resolved.model[id];
    if (node.callee)
        return throughCall(id, slot);
    if (node.is("Identity"))
        return throughInput(id, 0, {});
    if (node.is("If"))
        return throughBranches(id, slot);
    for (const StateUpdate& update : stateUpdates()) {
        const int offset = slot - update.output;
        if (offset >= 0 && offset < update.count && node.opType == update.opType && node.domain == update.domain)
            return throughInput(id, update.input + offset, id);
    }
    return {};
}

} // namespace scopelens
