#pragma once

#include "model/ir/ids.h"

namespace scopelens {

struct ResolvedModel;

/// Says that a value is a piece of state that entered its scope, as it came or updated by an operator's contract.
struct Lineage {
    ValueId origin; ///< An input of the scope, or a value that it captures; none for any other value.
    NodeId updater; ///< None where the value is the origin, unchanged.
};

/// Follows state through Identity nodes, branches, calls and operators that update a cache.
class Lineages {
public:
    explicit Lineages(const ResolvedModel& resolved);

    /// Within the scope of the reader.
    Lineage of(ReadId read) const;
    /// The origins of the state that a node updates in place.
    std::vector<ValueId> overwrittenBy(NodeId node) const;

private:
    void followTree(ScopeId scope);
    Lineage seenFrom(ScopeId scope, ValueId value) const;
    Lineage throughInput(NodeId node, int slot, NodeId updater) const;
    Lineage throughBranches(NodeId node, int slot) const;
    Lineage throughCall(NodeId node, int slot) const;
    Lineage ofResult(NodeId node, int slot) const;

    const ResolvedModel& m_resolved;
    Table<ValueId, Lineage> m_results;
};

} // namespace scopelens
