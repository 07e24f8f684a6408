#pragma once

#include "model/ir/ids.h"
#include "model/ir/operators.h"

#include <algorithm>
#include <string>
#include <vector>

namespace scopelens {

struct Model;
struct Read;
class Arithmetic;
class Names;

enum class GroupKind : std::uint8_t {
    Partition, ///< What Glow runs as one function.
    Module,    ///< What the exporter put under one module path.
    Stack,     ///< Consecutive equal layers, which are its children.
    Stretch,   ///< Found from the structure alone.
};

/// A share of one scope's nodes. It is no scope: names mean the same on both sides of its border.
struct Group {
    GroupKind kind = GroupKind::Module;
    ScopeId scope;
    GroupId parent;
    std::string name; ///< Such as "self_attn", "layers.1–79" or "Conv 3×3, 16 → 32".
    std::string work; ///< What its nodes do, such as "attention + MLP", where that is known and not its name.
    OperatorCategory category = OperatorCategory::Other; ///< Of its main work.
    std::vector<NodeId> nodes;                           ///< Those that are in none of its children, in file order.
    std::vector<GroupId> children;                       ///< Each after those that feed it.
    std::size_t size = 0;                                ///< Its nodes, with those of its children.
    bool hasOwner = false;                               ///< Among those.
    GroupId last;                                        ///< The groups inside it follow it directly, up to this one.
};

/// The values that cross a group's border, in the order of the nodes that read and make them.
struct GroupBorder {
    std::vector<ValueId> imports; ///< Read here and defined elsewhere, constants included.
    std::vector<ValueId> exports; ///< Defined here and read elsewhere or returned.
};

/// The groups of every scope. Partitions come first, numbered as in the file's metadata.
class Groups {
public:
    /// Only the partitions.
    explicit Groups(const Model& model);
    /// See docs/internals/grouping.md.
    Groups(const Model& model, const Names& names, const Arithmetic& arithmetic);

    const Group& operator[](GroupId group) const { return m_groups[group]; }
    auto ids() const { return m_groups.ids(); }
    std::size_t size() const { return m_groups.size(); }
    bool empty() const { return m_groups.empty(); }

    /// The innermost group around a node; none for no node.
    GroupId of(NodeId node) const { return node ? m_ofNode[node] : GroupId(); }
    /// Around its node; for an initializer, around all that read it.
    GroupId of(ValueId value) const { return m_ofValue.empty() ? GroupId() : m_ofValue[value]; }
    /// As Group::work, for a body or a function.
    std::string_view workOf(ScopeId scope) const { return m_work.empty() ? std::string_view() : m_work[scope]; }
    std::size_t partitions() const { return m_partitions; }
    const std::vector<GroupId>& outermostIn(ScopeId scope) const { return m_outermost[scope]; }
    bool contains(GroupId outer, GroupId inner) const { return inner >= outer && inner <= m_groups[outer].last; }
    /// With those of its children, in file order.
    std::vector<NodeId> nodesWithin(GroupId group) const;
    /// Of its own nodes other than Constants, or else of its first child.
    NodeId firstNodeOf(const Model& model, GroupId group) const;
    /// The id that scripts use, such as "main/group[3]" or "partition[1]".
    std::string path(const Model& model, GroupId group) const;
    /// The names of the modules around it and its own, such as "layers.17/self_attn".
    std::string modulePath(GroupId group) const;

private:
    /// Enters the group with its parent and its nodes. Its children must follow it directly.
    void link(GroupId id);
    void placeConstants(const Model& model, const Names& names, ScopeId scope);
    void finish(const Model& model);

    Table<GroupId, Group> m_groups;
    Table<NodeId, GroupId> m_ofNode;
    Table<ValueId, GroupId> m_ofValue;
    Table<ScopeId, std::vector<GroupId>> m_outermost;
    Table<ScopeId, std::string> m_work;
    std::size_t m_partitions = 0;
};

/// The siblings from `first` to `last`, with the groups inside them.
struct GroupRange {
    const Groups& groups;
    GroupId first;
    GroupId last = first;

    bool holds(GroupId group) const { return group >= first && group <= groups[last].last; }
    template <class Visit> void forEachNode(const Visit& visit) const
    {
        for (std::size_t group = first.index(); group <= groups[last].last.index(); ++group)
            std::ranges::for_each(groups[GroupId(group)].nodes, visit);
    }
};

/// The node of `scope` that makes the read, itself or through its bodies; none for an output of that scope.
NodeId readerIn(const Model& model, const Read& read, ScopeId scope);
GroupBorder borderOf(const Model& model, const Names& names, const Groups& groups, GroupId group);

} // namespace scopelens
