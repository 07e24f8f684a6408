#include "model/analysis/groups.h"

#include "model/analysis/glow.h"
#include "model/analysis/grouping/partitions.h"
#include "model/analysis/names.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {

Groups::Groups(const Model& model) : m_ofNode(model.nodes.size()), m_outermost(model.scopes.size())
{
    for (Group& partition : findPartitions(model))
        add(std::move(partition));
}

GroupId Groups::add(Group group)
{
    const GroupId id(m_groups.size());
    (group.parent ? m_groups[group.parent].children : m_outermost[group.scope]).push_back(id);
    for (const NodeId node : group.nodes)
        m_ofNode[node] = id;
    m_groups.add(std::move(group));
    for (GroupId around = id; around; around = m_groups[around].parent)
        m_groups[around].last = id;
    return id;
}

std::vector<NodeId> Groups::nodesWithin(GroupId group) const
{
    std::vector<NodeId> nodes;
    for (std::size_t inner = group.index(); inner <= m_groups[group].last.index(); ++inner)
        std::ranges::copy(m_groups[GroupId(inner)].nodes, std::back_inserter(nodes));
    std::ranges::sort(nodes);
    return nodes;
}

std::string Groups::path(const Model&, GroupId group) const
{
    return "partition[" + std::to_string(group.index()) + "]";
}

GroupBorder borderOf(const Model& model, const Names& names, const Groups& groups, GroupId group)
{
    const ScopeId scope = groups[group].scope;
    const auto holds = [&](NodeId node) {
        while (node && model[node].scope != scope)
            node = model[model[node].scope].owner;
        return groups.contains(group, groups.of(node));
    };
    GroupBorder border;
    std::unordered_set<ValueId> seen;
    const auto noteRead = [&](ValueId value) {
        if (value && !holds(model[value].node) && seen.insert(value).second)
            border.imports.push_back(value);
    };
    const auto readElsewhere = [&](ReadId id) {
        return !holds(names[id].node ? names[id].node : model[names[id].scope].owner);
    };

    for (const NodeId id : groups.nodesWithin(group)) {
        const Node& node = model[id];
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot)
            noteRead(names[names.input(id, slot)].value);
        for (const ScopeId body : node.bodies)
            std::ranges::for_each(names.captures(body), noteRead);
        const bool saved = groups[group].kind == GroupKind::Partition && glow::savesForOtherPartitions(node);
        for (const ValueId value : node.outputs) {
            if (value && (saved || std::ranges::any_of(names.readsOf(value), readElsewhere)))
                border.exports.push_back(value);
        }
    }
    return border;
}

} // namespace scopelens
