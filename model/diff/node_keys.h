#pragma once

#include "model/diff/node_matching.h"

namespace scopelens {

/// The things that two nodes may have in common. A key is 0 where it does not apply to the node, or not yet.
class NodeKeys {
public:
    using Key = Digest (NodeKeys::*)(Side, NodeId) const;

    explicit NodeKeys(const NodeMatching& matching) : m_matching(matching) {}

    Digest op(Side side, NodeId node) const { return m_matching.signature(side, node).op; }
    Digest label(Side side, NodeId node) const { return m_matching.signature(side, node).label; }
    Digest above(Side side, NodeId node) const { return m_matching.signature(side, node).above; }
    Digest operands(Side side, NodeId node) const { return m_matching.signature(side, node).operands; }
    Digest bodies(Side side, NodeId node) const { return m_matching.signature(side, node).bodies; }
    Digest aboveAndBelow(Side side, NodeId node) const;
    Digest labelAndBelow(Side side, NodeId node) const;
    Digest labelAndReaders(Side side, NodeId node) const; ///< The same, for a node that is read.
    /// The same, where the node of one side has no twin. Without its source, a node looks like that source from above.
    template <Side Twinless> Digest readersOfTwinless(Side side, NodeId node) const
    {
        return side != Twinless || m_matching.signature(side, node).hasNoTwin ? labelAndReaders(side, node) : 0;
    }
    /// For one operator twice in a row, of which the other side has kept only the second.
    template <Side Longer> Digest aboveWithoutRepeat(Side side, NodeId node) const
    {
        const NodeId first = side == Longer ? repeatedBy(side, node) : node;
        return first ? digestOf(above(side, first), m_matching.signature(side, node).below) : 0;
    }
    Digest labelAndWeights(Side side, NodeId node) const;

    // These need a partner for each input that is not stored.
    Digest labelAndInputs(Side side, NodeId node) const;
    Digest inputsAndBelow(Side side, NodeId node) const;
    Digest labelInputsAndBelow(Side side, NodeId node) const;

    // These take the name of the first output, and the operator.
    Digest outputName(Side side, NodeId node) const;
    Digest nameAndAbove(Side side, NodeId node) const;
    Digest nameAndBelow(Side side, NodeId node) const;

    // Exporters number their names, so after an edit one name may mean another node. These apply only where the nodes
    // that were paired by their structure have kept their names.
    Digest trustedOutputName(Side side, NodeId node) const;
    Digest trustedNodeName(Side side, NodeId node) const;

private:
    NodeId repeatedBy(Side side, NodeId node) const;
    Digest inputs(Side side, NodeId node) const;
    Digest nodeName(Side side, NodeId node) const;
    Digest ifTrusted(Key key, std::optional<bool>& trusted, Side side, NodeId node) const;

    const NodeMatching& m_matching;
    mutable std::optional<bool> m_trustsOutputNames; ///< Both are settled when first needed.
    mutable std::optional<bool> m_trustsNodeNames;
};

} // namespace scopelens
