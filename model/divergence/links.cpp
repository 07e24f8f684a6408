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
    for (const Replacement& replacement : pairs.replacements)
        link(replacement.result);
    for (const Both<ValueId>& values : pairs.values.all())
        link(values);
}

void ValueLinks::link(Both<ValueId> values)
{
    const auto isComputed = [&](Side side) {
        const Model& model = m_pairing->model(side);
        return model[values[side]].node && !model[model[values[side]].node].is("Constant");
    };
    if (m_values.areFree(values) && isComputed(Before) && isComputed(After))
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
        return partner && std::ranges::count(there.calls, NodeId()) == 0 ? there : Address();
    };
    if (const auto* value = std::get_if<ValueId>(&address.element))
        return take(partnerOf(side, *value) ? partnerOf(side, *value) : m_pairing->values.of(side, *value));
    if (const auto* node = std::get_if<NodeId>(&address.element))
        return take(m_pairing->nodes.of(side, *node));
    const auto* scope = std::get_if<ScopeId>(&address.element);
    return scope ? take(m_pairing->scopes.of(side, *scope)) : Address();
}

} // namespace scopelens
