#include "model/diff/node_matching.h"

#include "model/diff/buckets.h"

namespace scopelens {

NodeMatching::NodeMatching(Pairing& pairing, const Both<Signatures>& signatures)
    : m_pairing(pairing), m_signatures(signatures), m_members(pairing.model(Before).scopes.size())
{
    Buckets<ScopeId> functions;
    for (const Side side : bothSides) {
        const Model& model = pairing.model(side);
        for (const Node& each : model.nodes)
            m_free[side].add(!isStoredByNode(model, each));
        for (const Function& function : model.functions)
            functions.add(functionDigest(function), side, function.body);
    }
    pairScopes(pairing.roots);
    // What an extracted scope captured comes along from the scopes around it.
    const Model& before = pairing.model(Before);
    for (ScopeId outer = before[pairing.roots[Before]].parent; outer; outer = before[outer].parent)
        settle(Before, outer, pairing.roots[Before]);
    const auto training = forBoth([&](Side side) { return std::span(pairing.model(side).training); });
    for (std::size_t index = 0; index < std::min(training[Before].size(), training[After].size()); ++index) {
        pairScopes(forBoth([&](Side side) { return training[side][index].initialization; }));
        pairScopes(forBoth([&](Side side) { return training[side][index].algorithm; }));
    }
    functions.forEachShared([&](const Buckets<ScopeId>::Bucket& bodies) {
        for (std::size_t index = 0; index < std::min(bodies[Before].size(), bodies[After].size()); ++index)
            pairScopes({bodies[Before][index], bodies[After][index]});
    });
}

/// Outer scopes come first, so each has its region by the time that its nodes are looked at.
void NodeMatching::pairKnown(const IdMap& ids)
{
    const Model& model = m_pairing.model(Before);
    const auto keepsNodes = [&](ScopeId scope) {
        return std::ranges::any_of(model[scope].nodes, [&](NodeId node) { return static_cast<bool>(ids[node]); });
    };
    for (const ScopeId scope : model.scopes.ids()) {
        const NodeId owner = model[scope].owner;
        if (isFree(Before, owner) && regionOf(Before, owner) && !ids[owner] && !m_pairing.regions[Before][scope]
            && model[owner].is("If") && std::ranges::any_of(scopesWithin(model, scope), keepsNodes))
            fold(Before, scope);
        for (const NodeId node :
            m_pairing.regions[Before][scope] ? std::span(model[scope].nodes) : std::span<const NodeId>())
            pair({node, ids[node]});
    }
}

const std::vector<NodeId>& NodeMatching::freeNodes(Side side, ScopeId region)
{
    std::erase_if(m_members[region][side], [&](NodeId member) { return !isFree(side, member); });
    return m_members[region][side];
}

std::vector<ReadId> NodeMatching::freeReads(Side side, ValueId value) const
{
    const Names& names = m_pairing.names(side);
    std::vector<ReadId> reads =
        filtered(names.readsOf(value), [&](ReadId read) { return isFree(side, names[read].node); });
    for (auto [outer, end] = m_returnedAs[side].equal_range(value); outer != end; ++outer)
        std::ranges::copy(freeReads(side, outer->second), std::back_inserter(reads));
    return reads;
}

void NodeMatching::pair(Both<NodeId> nodes)
{
    if (!isFree(Before, nodes[Before]) || !isFree(After, nodes[After]) || holdsTwinOf(Before, nodes)
        || holdsTwinOf(After, nodes))
        return;
    m_pairing.nodes.pair(nodes);
    ++m_pairsMade;
    for (const Side side : bothSides)
        m_free[side][nodes[side]] = false;
    for (const Both<ValueId>& outputs : alignedOutputs(m_pairing, nodes))
        pairValues(outputs);
    noteSources(alignedInputs(m_pairing, nodes));
    pairBodies(nodes);
    pairScopes(forBoth([&](Side side) {
        const FunctionId callee = node(side, nodes[side]).callee;
        return callee ? m_pairing.model(side)[callee].body : ScopeId();
    }));
}

/// Where an If is folded, an If inside it takes its place, its readers and often the names of its outputs.
bool NodeMatching::holdsTwinOf(Side side, Both<NodeId> owners) const
{
    const Side other = opposite(side);
    const Node& outer = node(side, owners[side]);
    const Node& wanted = node(other, owners[other]);
    const auto isTwin = [&](NodeId candidate) {
        return (!wanted.name.empty() && node(side, candidate).name == wanted.name)
            || signature(side, candidate).bodies == signature(other, owners[other]).bodies;
    };
    if (outer.bodies.empty() || wanted.bodies.empty() || isTwin(owners[side]))
        return false;
    const Model& model = m_pairing.model(side);
    return std::ranges::any_of(outer.bodies, [&](ScopeId body) {
        return std::ranges::any_of(
            scopesWithin(model, body), [&](ScopeId inner) { return inner != body && isTwin(model[inner].owner); });
    });
}

void NodeMatching::pairBodies(Both<NodeId> owners)
{
    const auto bodies = forBoth([&](Side side) { return std::span(node(side, owners[side]).bodies); });
    if (bodies[Before].empty() || bodies[After].empty())
        return;
    if (bodies[Before].size() == 2 && bodies[After].size() == 2) {
        const auto contents = [&](Side side, std::size_t index) {
            return m_signatures[side].contents[bodies[side][index]];
        };
        // By their contents where that is plain, so that swapped branches are one change.
        for (const std::size_t first : {0, 1}) {
            if (contents(Before, 0) != contents(Before, 1) && contents(Before, 0) == contents(After, first)
                && contents(Before, 1) == contents(After, 1 - first)) {
                pairScopes({bodies[Before][0], bodies[After][first]});
                pairScopes({bodies[Before][1], bodies[After][1 - first]});
            }
        }
    }
    pairByRole(forBoth([&](Side side) { return node(side, owners[side]).bodies; }));
}

void NodeMatching::pairByRole(const Both<std::vector<ScopeId>>& scopes)
{
    Buckets<ScopeId> roles;
    for (const Side side : bothSides) {
        for (const ScopeId id : scopes[side]) {
            const Scope& scope = m_pairing.model(side)[id];
            roles.add(digestOf(digestOf(scope.attribute), scope.index), side, id);
        }
    }
    roles.forEachUnique([&](Both<ScopeId> same) { pairScopes(same); });
}

void NodeMatching::pairScopes(Both<ScopeId> scopes)
{
    if (!m_pairing.scopes.areFree(scopes))
        return;
    m_pairing.scopes.pair(scopes);
    for (const Side side : bothSides)
        settle(side, scopes[side], scopes[Before]);
    m_regions.push_back(scopes[Before]);
    for (const Both<ValueId>& inputs : alignedInputs(m_pairing, scopes))
        pairValues(inputs);
    noteSources(alignedOutputs(m_pairing, scopes));
    pairByRole(forBoth([&](Side side) {
        const Model& model = m_pairing.model(side);
        return filtered(model[scopes[side]].children,
            [&](ScopeId child) { return model[child].kind == ScopeKind::FunctionDefault; });
    }));
}

void NodeMatching::fold(Side side, ScopeId branch)
{
    const Model& model = m_pairing.model(side);
    const Names& names = m_pairing.names(side);
    const NodeId owner = model[branch].owner;
    m_free[side][owner] = false;
    settle(side, branch, regionOf(side, owner));
    for (std::size_t slot = 0; slot < std::min(model[owner].outputs.size(), model[branch].outputs.size()); ++slot) {
        const ValueId outer = model[owner].outputs[slot];
        const ValueId inner = names.result(branch, slot);
        // Only inwards, so that a model with a cycle makes none here.
        if (!outer || !inner || model[inner].scope != branch)
            continue;
        m_pairing.foldedOutputs[side][outer] = inner;
        m_returnedAs[side].emplace(inner, outer);
        for (const ReadId read : names.readsOf(outer)) {
            const Element partner = m_pairing.counterpart(side, read);
            if (const auto* other = std::get_if<ReadId>(&partner))
                noteSources({forBoth([&](Side each) { return each == side ? read : *other; })});
        }
    }
}

void NodeMatching::settle(Side side, ScopeId scope, ScopeId region)
{
    m_pairing.regions[side][scope] = region;
    std::ranges::copy(m_pairing.model(side)[scope].nodes, std::back_inserter(m_members[region][side]));
}

void NodeMatching::pairValues(Both<ValueId> values)
{
    if (!m_pairing.values.areFree(values))
        return;
    m_pairing.values.pair(values);
    m_values.push_back(values);
}

void NodeMatching::noteSources(const std::vector<Both<ReadId>>& reads)
{
    for (const Both<ReadId>& entry : reads) {
        const auto values = forBoth([&](Side side) { return m_pairing.valueRead(side, entry[side]); });
        if (std::ranges::all_of(bothSides,
                [&](Side side) { return values[side] && isFree(side, m_pairing.model(side)[values[side]].node); }))
            m_sources.push_back(values);
    }
}

std::vector<ScopeId> scopesWithin(const Model& model, ScopeId scope)
{
    std::vector<ScopeId> scopes{scope};
    for (std::size_t next = 0; next < scopes.size(); ++next)
        std::ranges::copy(model[scopes[next]].children, std::back_inserter(scopes));
    return scopes;
}

} // namespace scopelens
