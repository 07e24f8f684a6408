#include "model/diff/signatures.h"

#include "model/analysis/names/weights.h"
#include "model/diff/attribute_digests.h"
#include "model/diff/buckets.h"

#include <unordered_set>

namespace scopelens {
namespace {

/// Without recursion, since chains are as long as models are.
std::vector<NodeId> dependencyOrder(const Model& model, const Names& names)
{
    std::vector<NodeId> order;
    Table<NodeId, bool> seen(model.nodes.size(), false);
    std::vector<std::pair<NodeId, bool>> stack; // With whether all that it needs is in order.
    const auto need = [&](ReadId read) {
        if (const ValueId value = names[read].value; value && model[value].node)
            stack.emplace_back(model[value].node, false);
    };
    for (const NodeId root : model.nodes.ids()) {
        for (stack.emplace_back(root, false); !stack.empty();) {
            const auto [node, ready] = takeLast(stack);
            if (ready)
                order.push_back(node);
            if (seen[node])
                continue;
            seen[node] = true;
            stack.emplace_back(node, true);
            for (const ScopeId body : model[node].bodies) {
                for (const ReadId read : names.outputs(body))
                    need(read);
                for (const NodeId inner : model[body].nodes | std::views::reverse)
                    stack.emplace_back(inner, false);
            }
            for (std::size_t slot = model[node].inputs.size(); slot-- > 0;)
                need(names.input(node, slot));
        }
    }
    return order;
}

class Signer {
public:
    Signer(const Pairing& pairing, Side side)
        : m_pairing(pairing), m_side(side), m_model(pairing.model(side)), m_names(pairing.names(side)),
          m_defaults(m_model), m_inputs(m_model.values.size(), 0),
          m_result{Table<NodeId, Signature>(m_model.nodes.size()), Table<ScopeId, Digest>(m_model.scopes.size(), 0),
              dependencyOrder(m_model, m_names)}
    {
        for (const Function& function : pairing.model(opposite(side)).functions)
            m_otherFunctions.insert(functionDigest(function));
        signBorders();
    }

    Signatures run(const Progress& progress) &&
    {
        for (const NodeId node : m_result.order) {
            progress.checkpoint();
            signLabel(node);
            signAbove(node);
        }
        for (const NodeId node : m_result.order | std::views::reverse)
            signBelow(node);
        return std::move(m_result);
    }

private:
    void signBorders()
    {
        // Ifs do not count, so that folding one leaves the inputs of the Loops in it as they were.
        Table<ScopeId, int> depths(m_model.scopes.size(), 0);
        for (const ScopeId id : m_model.scopes.ids()) {
            const Scope& scope = m_model[id];
            depths[id] = (scope.parent ? depths[scope.parent] : 0) + (scope.inputs.empty() ? 0 : 1);
            for (const ValueId input : scope.inputs)
                m_inputs[input] = digestOf(depths[id], m_model[input].slot);
        }
        Digest number = 0;
        for (const Both<ValueId>& inputs : alignedInputs(m_pairing, m_pairing.roots)) {
            if (++number; inputs[m_side])
                m_inputs[inputs[m_side]] = digestOf(number);
        }
        m_outputs.resize(m_model[m_pairing.roots[m_side]].outputs.size());
        for (const Both<ReadId>& outputs : alignedOutputs(m_pairing, m_pairing.roots)) {
            if (++number; outputs[m_side])
                m_outputs[m_names[outputs[m_side]].slot] = digestOf(number);
        }
    }

    void signLabel(NodeId id)
    {
        const Node& node = m_model[id];
        Signature& signature = m_result.nodes[id];
        // A function that the other model lacks may be there under another name.
        const bool unknownCallee = node.callee && !m_otherFunctions.contains(functionDigest(m_model[node.callee]));
        signature.op =
            unknownCallee ? 1 : digestOf(digestOf(node.domain), digestOf(node.opType), digestOf(node.overload));
        Digest attributes = unknownCallee ? m_model[m_model[node.callee].body].nodes.size() : 0;
        for (const Attribute& attribute : node.attributes) {
            if (!m_defaults.isDefault(id, attribute))
                attributes += attributeDigest(attribute, m_pairing.fingerprints[m_side]);
        }
        signature.label = digestOf(signature.op, attributes);
    }

    Digest aboveOf(ReadId read, std::uint32_t& level) const
    {
        const ValueId id = m_names[read].value;
        if (!id)
            return m_names[read].omitted ? 1 : 2;
        const Value& value = m_model[id];
        if (value.tensor)
            return m_pairing.contentOf(m_side, id);
        if (!value.node)
            return m_inputs[id];
        level = std::max(level, m_result.nodes[value.node].level + 1);
        return digestOf(m_result.nodes[value.node].above, value.slot);
    }

    Digest roleOf(ScopeId body) const { return digestOf(digestOf(m_model[body].attribute), m_model[body].index); }

    void signAbove(NodeId id)
    {
        const Node& node = m_model[id];
        if (isStoredByNode(m_model, node))
            return;
        Signature& signature = m_result.nodes[id];
        Digest above = 1;
        for (std::size_t slot = 0, count = inputCount(node); slot < count; ++slot) {
            const ReadId read = m_names.input(id, slot);
            above = digestOf(above, aboveOf(read, signature.level));
            if (const ValueId value = m_names[read].value; value && isWeight(m_model, value))
                signature.weights += digestOf(m_pairing.contentOf(m_side, value), slot);
        }
        for (const ScopeId body : node.bodies) {
            signature.bodies += digestOf(roleOf(body), m_result.contents[body]);
            for (std::size_t slot = 0; slot < m_model[body].outputs.size(); ++slot)
                above += digestOf(roleOf(body), slot, aboveOf(m_names.output(body, slot), signature.level));
        }
        signature.operands = node.bodies.empty() ? above : 0;
        signature.above = digestOf(signature.label, above);
        m_result.contents[node.scope] += digestOf(signature.label, signature.weights, signature.bodies);
    }

    Digest belowOf(const Read& read) const
    {
        const NodeId reader = read.node ? read.node : m_model[read.scope].owner;
        if (!read.node && read.scope == m_pairing.roots[m_side])
            return m_outputs[read.slot];
        if (!reader)
            return digestOf(read.slot, 1);
        const Signature& signature = m_result.nodes[reader];
        return digestOf(signature.label, signature.below, read.slot, read.node ? 0 : roleOf(read.scope));
    }

    void signBelow(NodeId id)
    {
        Digest below = 0;
        for (const ValueId output : m_model[id].outputs) {
            if (!output)
                continue;
            for (const ReadId read : m_names.readsOf(output))
                below += digestOf(belowOf(m_names[read]), m_model[output].slot);
        }
        m_result.nodes[id].below = below;
    }

    const Pairing& m_pairing;
    Side m_side;
    const Model& m_model;
    const Names& m_names;
    AttributeDefaults m_defaults;
    std::unordered_set<Digest> m_otherFunctions;
    Table<ValueId, Digest> m_inputs;
    std::vector<Digest> m_outputs; ///< Of main, by slot.
    Signatures m_result;
};

} // namespace

Both<Signatures> signaturesOf(const Pairing& pairing, const Progress& progress)
{
    auto signatures = forBothAtOnce([&](Side side) { return Signer(pairing, side).run(progress); });
    Buckets<NodeId> buckets;
    for (const Side side : bothSides) {
        for (const NodeId node : signatures[side].nodes.ids()) {
            signatures[side].nodes[node].hasNoTwin = true;
            buckets.add(signatures[side].nodes[node].above, side, node);
        }
    }
    buckets.forEachShared([&](const Buckets<NodeId>::Bucket& shared) {
        for (const Side side : bothSides) {
            for (const NodeId node : shared[side])
                signatures[side].nodes[node].hasNoTwin = false;
        }
    });
    return signatures;
}

Digest functionDigest(const Function& function)
{
    return digestOf(digestOf(function.domain), digestOf(function.name), digestOf(function.overload));
}

} // namespace scopelens
