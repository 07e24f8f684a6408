#include "model/analysis/grouping/groups.h"

#include "model/analysis/grouping/scope_grouping.h"
#include "model/analysis/names/arithmetic.h"
#include "model/analysis/names/glow.h"
#include "model/analysis/names/names.h"
#include "model/ir/labels.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {

Groups::Groups(const Model& model) : m_ofNode(model.nodes.size()), m_outermost(model.scopes.size())
{
    for (Group& partition : findPartitions(model))
        link(m_groups.add(std::move(partition)));
    m_partitions = m_groups.size();
    finish(model);
}

Groups::Groups(const Model& model, const Names& names, const Arithmetic& arithmetic) : Groups(model)
{
    m_ofValue = Table<ValueId, GroupId>(model.values.size());
    m_groups.reserve(model.nodes.size() / 2);
    const grouping::Motifs motifs(model, names);
    for (const ScopeId scope : model.scopes.ids()) {
        m_work.add(scope == Model::main ? std::string() : motifs.describe(model[scope].nodes).text());
        if (!m_outermost[scope].empty())
            continue;
        const std::size_t first = m_groups.size();
        groupScope(model, names, arithmetic, motifs, scope, m_groups);
        for (const GroupId group : m_groups.ids() | std::views::drop(first))
            link(group);
        if (m_groups.size() > first)
            placeConstants(model, names, scope);
    }
    finish(model);
}

void Groups::link(GroupId id)
{
    const Group& group = m_groups[id];
    (group.parent ? m_groups[group.parent].children : m_outermost[group.scope]).push_back(id);
    for (const NodeId node : group.nodes)
        m_ofNode[node] = id;
    for (GroupId around = id; around; around = m_groups[around].parent)
        m_groups[around].last = id;
}

/// In the innermost group around all their readers, where they cannot close a cycle. A stack holds only its layers.
void Groups::placeConstants(const Model& model, const Names& names, ScopeId scope)
{
    const auto groupOf = [&](ValueId value) {
        const auto reads = names.readsOf(value);
        GroupId holder = reads.empty() ? GroupId() : of(readerIn(model, names[reads.front()], scope));
        for (const ReadId read : reads) {
            const GroupId reader = of(readerIn(model, names[read], scope));
            while (holder && (!contains(holder, reader) || m_groups[holder].kind == GroupKind::Stack))
                holder = m_groups[holder].parent;
        }
        return holder;
    };
    for (const ValueId value : model[scope].initializers) {
        if (model[value].kind != ValueKind::Input)
            m_ofValue[value] = groupOf(value);
    }
    for (const NodeId node : model[scope].nodes) {
        if (const GroupId holder = isConstantNode(model, node) ? groupOf(model[node].outputs.front()) : GroupId()) {
            m_ofNode[node] = holder;
            m_groups[holder].nodes.push_back(node);
        }
    }
}

void Groups::finish(const Model& model)
{
    if (m_groups.empty())
        return;
    if (m_ofValue.empty())
        m_ofValue = Table<ValueId, GroupId>(model.values.size());
    for (const GroupId id : m_groups.ids() | std::views::reverse) {
        Group& group = m_groups[id];
        std::ranges::sort(group.nodes);
        group.size = group.nodes.size();
        for (const NodeId node : group.nodes) {
            group.hasOwner = group.hasOwner || !model[node].bodies.empty();
            for (const ValueId output : model[node].results())
                m_ofValue[output] = id;
        }
        for (const GroupId child : group.children) {
            group.size += m_groups[child].size;
            group.hasOwner = group.hasOwner || m_groups[child].hasOwner;
        }
    }
}

std::vector<NodeId> Groups::nodesWithin(GroupId group) const
{
    std::vector<NodeId> nodes;
    GroupRange{*this, group}.forEachNode([&](NodeId node) { nodes.push_back(node); });
    std::ranges::sort(nodes);
    return nodes;
}

NodeId Groups::firstNodeOf(const Model& model, GroupId id) const
{
    const Group& group = m_groups[id];
    const auto first = std::ranges::find_if_not(group.nodes, [&](NodeId node) { return isConstantNode(model, node); });
    if (first != group.nodes.end())
        return *first;
    return group.children.empty() ? NodeId() : firstNodeOf(model, group.children.front());
}

std::string Groups::path(const Model& model, GroupId id) const
{
    const Group& group = m_groups[id];
    if (group.kind == GroupKind::Partition)
        return "partition[" + std::to_string(id.index()) + "]";
    return scopePath(model, group.scope) + "/group["
        + std::to_string(id.index() - m_outermost[group.scope].front().index()) + "]";
}

std::string Groups::modulePath(GroupId group) const
{
    std::string path = m_groups[group].name;
    for (GroupId outer = m_groups[group].parent; outer; outer = m_groups[outer].parent) {
        const GroupId above = m_groups[outer].parent;
        if (m_groups[outer].kind == GroupKind::Module || (above && m_groups[above].kind == GroupKind::Stack))
            path.insert(0, m_groups[outer].name + '/');
    }
    return path;
}

NodeId readerIn(const Model& model, const Read& read, ScopeId scope)
{
    NodeId reader = read.node;
    for (ScopeId inner = read.scope; inner && inner != scope; inner = model[inner].parent)
        reader = model[inner].owner;
    return reader;
}

GroupBorder borderOf(const Model& model, const Names& names, const Groups& groups, GroupId group)
{
    GroupBorder border;
    std::unordered_set<ValueId> seen;
    const auto noteRead = [&](ValueId value) {
        if (!groups.contains(group, groups.of(value)) && seen.insert(value).second)
            border.imports.push_back(value);
    };
    const auto readElsewhere = [&](ReadId id) {
        return !groups.contains(group, groups.of(readerIn(model, names[id], groups[group].scope)));
    };

    for (const NodeId id : groups.nodesWithin(group)) {
        const Node& node = model[id];
        std::ranges::for_each(neededValues(model, names, id), noteRead);
        const bool saved = groups[group].kind == GroupKind::Partition && glow::savesForOtherPartitions(node);
        for (const ValueId value : node.outputs) {
            if (value && (saved || std::ranges::any_of(names.readsOf(value), readElsewhere)))
                border.exports.push_back(value);
        }
    }
    return border;
}

} // namespace scopelens
