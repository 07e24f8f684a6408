#include "model/divergence/links.h"

#include "model/analysis/address/resolved_model.h"

namespace scopelens {

ValueLinks::ValueLinks(std::shared_ptr<const Pairing> pairing, CallPath rootCalls)
    : m_pairing(std::move(pairing)), m_rootCalls(std::move(rootCalls)),
      m_values(m_pairing->model(Before).values.size(), m_pairing->model(After).values.size())
{
    const Pairing& pairs = *m_pairing;
    // What a graph returns comes first, so that the nodes without partners at its end are judged too.
    for (const Both<ScopeId>& scopes : pairs.scopes.all()) {
        for (const Both<ReadId>& reads : alignedOutputs(pairs, scopes))
            link(forBoth([&](Side side) { return reads[side] ? pairs.names(side)[reads[side]].value : ValueId(); }));
    }
    // A tool that keeps names gives a new one to whatever holds something else, however alike its node is.
    std::size_t computed = 0;
    std::size_t namesakes = 0;
    const auto haveOneName = [&](Both<ValueId> values) {
        return pairs.model(Before)[values[Before]].name == pairs.model(After)[values[After]].name;
    };
    for (const Both<ValueId>& values : pairs.values.all()) {
        computed += isComputed(values) ? 1 : 0;
        namesakes += isComputed(values) && haveOneName(values) ? 1 : 0;
    }
    const bool keepsNames = 5 * namesakes >= 4 * computed;
    for (const Replacement& replacement : pairs.replacements) {
        if (!keepsNames || haveOneName(replacement.result))
            link(replacement.result);
    }
    for (const Both<ValueId>& values : pairs.values.all()) {
        if ((!keepsNames || haveOneName(values) || isRenamedForCast(values)) && !losesActivation(values))
            link(values);
    }
}

/// Converters rename a result so that the Cast or the quantizing behind it can take its name.
bool ValueLinks::isRenamedForCast(Both<ValueId> values) const
{
    const Model& model = m_pairing->model(After);
    const auto reads = m_pairing->names(After).readsOf(values[After]);
    return !reads.empty() && std::ranges::all_of(reads, [&](ReadId read) {
        const NodeId reader = m_pairing->names(After)[read].node;
        return reader && (model[reader].is("Cast") || model[reader].opType == "QuantizeLinear");
    });
}

/// Quantizers drop a Relu or a Clip and keep its name, since the QuantizeLinear behind it clips anyway.
bool ValueLinks::losesActivation(Both<ValueId> values) const
{
    const auto isActivation = [&](Side side) {
        const Node& node = m_pairing->model(side)[m_pairing->model(side)[values[side]].node];
        return node.is("Relu") || node.is("Clip");
    };
    return isComputed(values) && isActivation(Before) && !isActivation(After) && isRenamedForCast(values);
}

bool ValueLinks::isComputed(Both<ValueId> values) const
{
    return std::ranges::all_of(bothSides, [&](Side side) {
        const Model& model = m_pairing->model(side);
        return model[values[side]].node && !model[model[values[side]].node].is("Constant");
    });
}

void ValueLinks::link(Both<ValueId> values)
{
    if (m_values.areFree(values) && isComputed(values))
        m_values.pair(values);
}

Address ValueLinks::across(Side side, const Address& address) const
{
    std::span<const NodeId> calls = address.calls;
    Address there;
    if (side == After)
        there.calls = m_rootCalls;
    else if (std::ranges::mismatch(m_rootCalls, calls).in1 == m_rootCalls.end())
        calls = calls.subspan(m_rootCalls.size());
    else
        return {};
    for (const NodeId call : calls)
        there.calls.push_back(m_pairing->nodes.of(side, call));

    const auto take = [&](auto partner) {
        there.element = partner;
        return partner && !contains(there.calls, NodeId()) ? there : Address();
    };
    if (const auto* value = std::get_if<ValueId>(&address.element))
        return take(partnerOf(side, *value) ? partnerOf(side, *value) : m_pairing->values.of(side, *value));
    if (const auto* node = std::get_if<NodeId>(&address.element))
        return take(m_pairing->nodes.of(side, *node));
    const auto* scope = std::get_if<ScopeId>(&address.element);
    return scope ? take(m_pairing->scopes.of(side, *scope)) : Address();
}

} // namespace scopelens
