#pragma once

#include "model/diff/signatures.h"
#include "model/ir/id_map.h"

#include <unordered_map>

namespace scopelens {

/// The state of pairing nodes: what is still free, and what each new pair has made worth a look.
/// Pairing two nodes also pairs their outputs, their bodies and the functions that they call.
class NodeMatching {
public:
    /// Starts with the main graphs, the training graphs, and the functions that have one id.
    NodeMatching(Pairing& pairing, const Both<Signatures>& signatures);

    const Pairing& pairing() const { return m_pairing; }
    const Node& node(Side side, NodeId node) const { return m_pairing.model(side)[node]; }
    const Signature& signature(Side side, NodeId node) const { return m_signatures[side].nodes[node]; }
    ScopeId regionOf(Side side, NodeId id) const { return m_pairing.regions[side][node(side, id).scope]; }
    bool isFree(Side side, NodeId node) const { return node && m_free[side][node]; }
    const std::vector<NodeId>& freeNodes(Side side, ScopeId region);
    /// The reads of a value by free nodes, also through folded Ifs.
    std::vector<ReadId> freeReads(Side side, ValueId value) const;

    /// Does nothing unless both are free and may be the same.
    void pair(Both<NodeId> nodes);
    void pairScopes(Both<ScopeId> scopes);
    /// Pairs what an edit is known to have kept, so that nothing of it is guessed.
    void pairKnown(const IdMap& ids);
    /// Gives up the branch's If, and moves the branch's nodes into the If's region.
    void fold(Side side, ScopeId branch);

    // These only grow.
    const std::vector<ScopeId>& regions() const { return m_regions; } ///< Again after each fold.
    const std::vector<Both<ValueId>>& values() const { return m_values; }
    /// Values of free nodes that partners read in the same slot.
    const std::vector<Both<ValueId>>& sources() const { return m_sources; }
    std::size_t pairsMade() const { return m_pairsMade; }

    /// Notes that a region has gained nodes.
    void revisit(ScopeId region) { m_regions.push_back(region); }

private:
    void pairValues(Both<ValueId> values);

    void pairBodies(Both<NodeId> owners);
    void pairByRole(const Both<std::vector<ScopeId>>& scopes);
    void noteSources(const std::vector<Both<ReadId>>& reads);
    void settle(Side side, ScopeId scope, ScopeId region);
    bool holdsTwinOf(Side side, Both<NodeId> owners) const;

    Pairing& m_pairing;
    const Both<Signatures>& m_signatures;
    Both<Table<NodeId, bool>> m_free;
    Table<ScopeId, Both<std::vector<NodeId>>> m_members;          ///< By region.
    Both<std::unordered_multimap<ValueId, ValueId>> m_returnedAs; ///< The reverse of Pairing::foldedOutputs.
    std::vector<ScopeId> m_regions;
    std::vector<Both<ValueId>> m_values;
    std::vector<Both<ValueId>> m_sources;
    std::size_t m_pairsMade = 0;
};

/// The scope and those inside it.
std::vector<ScopeId> scopesWithin(const Model& model, ScopeId scope);

} // namespace scopelens
