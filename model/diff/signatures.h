#pragma once

#include "model/diff/pairing.h"

namespace scopelens {

/// What a node is and where it stands, without any name that a tool may change. One edit changes `above` for the
/// nodes after it and `below` for those before it, and never both.
struct Signature {
    Digest op = 0;
    Digest label = 0;        ///< The operator with its attributes.
    Digest above = 0;        ///< The label, and all that the node is computed from.
    Digest operands = 0;     ///< The same without the label; 0 for a node with bodies.
    Digest below = 0;        ///< All that is computed from the node; 0 where nothing reads it.
    Digest weights = 0;      ///< The weights that it reads; 0 for none.
    Digest bodies = 0;       ///< The contents of its bodies; 0 for none.
    std::uint32_t level = 0; ///< The longest chain of nodes that leads to it.
    bool hasNoTwin = false;  ///< No node of the other model has its `above`.
};

struct Signatures {
    Table<NodeId, Signature> nodes;
    Table<ScopeId, Digest> contents; ///< The labels and weights of the nodes, at any depth.
    std::vector<NodeId> order;       ///< Each node after what it reads and what its bodies hold, but for cycles.
};

/// Needs the pairing's fingerprints, and none of its partners.
Both<Signatures> signaturesOf(const Pairing& pairing, const Progress& progress);

Digest functionDigest(const Function& function);

} // namespace scopelens
