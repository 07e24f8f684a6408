#include "views/diagram/changes/change_map.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/support/overloaded.h"

namespace scopelens {
namespace {

Delta deltaOfChange(const Change& change)
{
    if (change.kind == ChangeKind::ReadBroken || (change.places[Before] && change.places[After]))
        return Delta::Changed;
    return change.places[After] ? Delta::Added : Delta::Removed;
}

} // namespace

ChangeMap::ChangeMap(std::shared_ptr<const Comparison> comparison, Side side)
    : m_comparison(std::move(comparison)), m_side(side), m_scopes(resolved().model.scopes.size()),
      m_nodes(resolved().model.nodes.size()), m_values(resolved().model.values.size()),
      m_reads(resolved().names.reads().size()), m_groups(resolved().groups.size()), m_inScopes(m_scopes.size()),
      m_inGroups(resolved().groups.size())
{
    markLoneScopes();
    for (const Change& change : m_comparison->changes) {
        if (change.kind == ChangeKind::Renamed || change.kind == ChangeKind::ModelChanged)
            continue;
        const Delta delta = change.elements[side].empty() ? Delta::None : deltaOfChange(change);
        ++m_total[delta];
        for (const Element& element : elementsOf(change)) {
            if (delta != Delta::None)
                mark(element, delta);
            count(change, element, delta);
        }
    }
    markLoneGroups();
}

/// What lies in a scope that only this side has is no change of its own, but is new or gone all the same.
void ChangeMap::markLoneScopes()
{
    const Model& model = resolved().model;
    for (const ScopeId scope : model.scopes.ids()) {
        if (m_comparison->pairing->regions[m_side][scope])
            continue;
        m_scopes[scope] = m_side == Before ? Delta::Removed : Delta::Added;
        for (const NodeId node : model[scope].nodes)
            m_nodes[node] = m_scopes[scope];
    }
}

/// A group is new or gone if all of its nodes are.
void ChangeMap::markLoneGroups()
{
    const Groups& groups = resolved().groups;
    const Delta lone = m_side == Before ? Delta::Removed : Delta::Added;
    // Children come after their parents.
    for (std::size_t index = groups.size(); index-- > 0;) {
        const Group& group = groups[GroupId(index)];
        if (group.size > 0 && std::ranges::all_of(group.nodes, [&](NodeId node) { return m_nodes[node] == lone; })
            && std::ranges::all_of(group.children, [&](GroupId child) { return m_groups[child] == lone; }))
            m_groups[GroupId(index)] = lone;
    }
}

void ChangeMap::mark(const Element& element, Delta delta)
{
    const ResolvedModel& own = resolved();
    // A constant is mostly drawn as a row of its reader, and arithmetic as one row for many nodes.
    const auto markStored = [&](ValueId value) {
        m_values[value] = delta;
        for (const ReadId read : own.model[value].tensor ? own.names.readsOf(value) : std::span<const ReadId>())
            m_reads[read] = delta;
    };
    std::visit(Overloaded{[](std::monostate) {}, [](GroupId) {}, [&](ScopeId scope) { m_scopes[scope] = delta; },
                   [&](ReadId read) { m_reads[read] = delta; }, markStored,
                   [&](NodeId node) {
                       m_nodes[node] = delta;
                       if (isStoredByNode(own.model, own.model[node]))
                           markStored(own.model[node].outputs[0]);
                   }},
        element);
    const NodeId node = nodeOf(own, element);
    if (const ReadId row = node ? own.arithmetic.rowOf(node) : ReadId())
        m_reads[row] = m_reads[row] == Delta::None || m_reads[row] == delta ? delta : Delta::Changed;
}

void ChangeMap::count(const Change& change, const Element& element, Delta delta)
{
    const Model& model = resolved().model;
    for (auto cluster = clusterOf(resolved(), {element}); cluster; cluster = parentOf(resolved(), *cluster)) {
        Holder& holder = cluster->group ? m_inGroups[cluster->group] : m_inScopes[cluster->scope];
        if (std::exchange(holder.latest, &change) == &change)
            return;
        ++holder.counts[delta];
        holder.changes += digestOf(qHash(change.plural.plain()));
        const Scope& scope = model[cluster->scope];
        if (cluster->group || scope.kind != ScopeKind::Function || m_scopes[cluster->scope] != Delta::None)
            continue;
        for (const NodeId call : model[scope.function].calls) {
            if (m_nodes[call] == Delta::None && delta != Delta::None)
                m_nodes[call] = Delta::Changed;
            count(change, call, delta);
        }
    }
}

Delta ChangeMap::deltaOf(const Element& element) const
{
    return std::visit(
        Overloaded{[](std::monostate) { return Delta::None; }, [&](GroupId group) { return m_groups[group]; },
            [&](ScopeId scope) { return m_scopes[scope]; }, [&](NodeId node) { return m_nodes[node]; },
            [&](ValueId value) { return m_values[value]; }, [&](ReadId read) { return m_reads[read]; }},
        element);
}

DeltaCounts ChangeMap::countsIn(const Element& cluster) const
{
    const auto* group = std::get_if<GroupId>(&cluster);
    return group ? m_inGroups[*group].counts : m_inScopes[std::get<ScopeId>(cluster)].counts;
}

std::set<GroupId> ChangeMap::splits() const
{
    const Groups& groups = resolved().groups;
    std::set<GroupId> splits;
    for (const GroupId stack : groups.ids()) {
        const std::vector<GroupId>& layers = groups[stack].children;
        for (std::size_t index = 1; groups[stack].kind == GroupKind::Stack && index < layers.size(); ++index) {
            if (m_inGroups[layers[index]].changes != m_inGroups[layers[index - 1]].changes)
                splits.insert(layers[index]);
        }
    }
    return splits;
}

ElementSet ChangeMap::elementsOf(const Change& change) const
{
    if (!change.elements[m_side].empty())
        return change.elements[m_side];
    const Side other = opposite(m_side);
    const Element nearest = m_comparison->pairing->counterpart(other, change.elements[other].front());
    return {nearest == Element() ? Element(Model::main) : nearest};
}

} // namespace scopelens
