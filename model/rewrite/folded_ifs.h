#pragma once

#include "model/report/report.h"

namespace scopelens {

/// What is left of a model once each decided If has given way to its branch.
class FoldedIfs {
public:
    explicit FoldedIfs(const Report& report);

    /// The branch that takes the node's place; none for any other node.
    ScopeId branchFor(NodeId node) const { return m_branches[node]; }
    /// The graph that the scope's nodes end up in.
    ScopeId destinationOf(ScopeId scope) const { return m_destinations[scope]; }
    /// What the branch returns for an output of a folded If.
    ValueId returnedFor(ValueId output) const;

    bool keeps(ScopeId scope) const { return m_scopes[scope]; }
    bool keeps(NodeId node) const { return m_nodes[node]; }
    bool keeps(ValueId value) const { return m_values[value]; }

private:
    void keepScope(ScopeId scope);
    void keepNode(NodeId node);
    void keepValue(ValueId value);

    const Model& m_model;
    const Names& m_names;
    Table<NodeId, ScopeId> m_branches;
    Table<ScopeId, ScopeId> m_destinations;
    Table<ScopeId, bool> m_scopes;
    Table<NodeId, bool> m_nodes;
    Table<ValueId, bool> m_values;
    std::vector<NodeId> m_waiting; ///< Kept, and not yet followed.
};

} // namespace scopelens
