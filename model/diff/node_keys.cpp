#include "model/diff/node_keys.h"

#include <unordered_set>

namespace scopelens {
namespace {

/// A node's inputs are looked at again as each gets its partner, which for a wide node would be quadratic.
constexpr std::size_t mostInputsInKey = 16;
constexpr std::size_t keptNamesPerReusedName = 10;

Digest bothOrNone(Digest required, Digest other)
{
    return required == 0 ? 0 : digestOf(required, other);
}

} // namespace

Digest NodeKeys::aboveAndBelow(Side side, NodeId node) const
{
    return digestOf(above(side, node), m_matching.signature(side, node).below, bodies(side, node));
}

Digest NodeKeys::labelAndBelow(Side side, NodeId node) const
{
    return digestOf(label(side, node), m_matching.signature(side, node).below);
}

Digest NodeKeys::labelAndReaders(Side side, NodeId node) const
{
    return bothOrNone(m_matching.signature(side, node).below, label(side, node));
}

Digest NodeKeys::labelAndWeights(Side side, NodeId node) const
{
    return bothOrNone(m_matching.signature(side, node).weights, label(side, node));
}

/// The source of the node's only input, where that has the same label.
NodeId NodeKeys::repeatedBy(Side side, NodeId node) const
{
    const Pairing& pairing = m_matching.pairing();
    if (inputCount(m_matching.node(side, node)) != 1)
        return {};
    const ValueId value = pairing.valueRead(side, pairing.names(side).input(node, 0));
    const NodeId source = value ? pairing.model(side)[value].node : NodeId();
    return m_matching.isFree(side, source) && label(side, source) == label(side, node) ? source : NodeId();
}

Digest NodeKeys::inputs(Side side, NodeId node) const
{
    const Pairing& pairing = m_matching.pairing();
    if (m_matching.node(side, node).inputs.size() > mostInputsInKey)
        return 0;
    Digest digest = 1;
    for (std::size_t slot = 0, count = inputCount(m_matching.node(side, node)); slot < count; ++slot) {
        const ValueId value = pairing.valueRead(side, pairing.names(side).input(node, slot));
        const Digest content = pairing.contentOf(side, value);
        const ValueId partner = pairing.values.of(side, value);
        if (value && content == 0 && !partner)
            return 0;
        digest = digestOf(digest, content != 0 ? content : (side == Before ? value : partner).index());
    }
    return digest;
}

Digest NodeKeys::labelAndInputs(Side side, NodeId node) const
{
    return bothOrNone(inputs(side, node), label(side, node));
}

Digest NodeKeys::inputsAndBelow(Side side, NodeId node) const
{
    return bodies(side, node) != 0 ? 0 : bothOrNone(inputs(side, node), m_matching.signature(side, node).below);
}

Digest NodeKeys::labelInputsAndBelow(Side side, NodeId node) const
{
    return bothOrNone(inputs(side, node), digestOf(labelAndBelow(side, node), bodies(side, node)));
}

Digest NodeKeys::outputName(Side side, NodeId node) const
{
    const ValueId output = m_matching.node(side, node).firstResult();
    return output ? digestOf(digestOf(m_matching.pairing().model(side)[output].name), op(side, node)) : 0;
}

Digest NodeKeys::nodeName(Side side, NodeId node) const
{
    const std::string_view name = m_matching.node(side, node).name;
    return name.empty() ? 0 : digestOf(digestOf(name), op(side, node));
}

Digest NodeKeys::nameAndAbove(Side side, NodeId node) const
{
    return bothOrNone(outputName(side, node), above(side, node));
}

Digest NodeKeys::nameAndBelow(Side side, NodeId node) const
{
    return bothOrNone(outputName(side, node), labelAndBelow(side, node));
}

Digest NodeKeys::trustedOutputName(Side side, NodeId node) const
{
    return ifTrusted(&NodeKeys::outputName, m_trustsOutputNames, side, node);
}

Digest NodeKeys::trustedNodeName(Side side, NodeId node) const
{
    return ifTrusted(&NodeKeys::nodeName, m_trustsNodeNames, side, node);
}

Digest NodeKeys::ifTrusted(Key key, std::optional<bool>& trusted, Side side, NodeId node) const
{
    if (!trusted) {
        const Pairing& pairing = m_matching.pairing();
        auto namesAfter = transformed<std::unordered_set<Digest>>(
            pairing.model(After).nodes.ids(), [&](NodeId each) { return (this->*key)(After, each); });
        namesAfter.erase(0);
        std::size_t kept = 0;
        std::size_t reused = 0;
        for (const Both<NodeId>& nodes : pairing.nodes.all()) {
            if (const Digest name = (this->*key)(Before, nodes[Before]); namesAfter.contains(name))
                ++(name == (this->*key)(After, nodes[After]) ? kept : reused);
        }
        trusted = reused * keptNamesPerReusedName <= kept;
    }
    return *trusted ? (this->*key)(side, node) : 0;
}

} // namespace scopelens
