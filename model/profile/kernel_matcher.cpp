#include "model/profile/kernel_matcher.h"

#include "model/analysis/names/bindings.h"

namespace scopelens {
namespace {

bool isOfUnnamedNode(const ProfileEvents::Kernel& kernel)
{
    return kernel.name.empty() || kernel.name == kernel.op + '_' + std::to_string(kernel.index);
}

} // namespace

KernelMatcher::KernelMatcher(const Model& model, const ProfileEvents& profile)
    : m_model(model), m_profile(profile), m_names(model), m_indexed(model.scopes.size()),
      m_indices(model.nodes.size(), -1), m_origins(profile.kernels.size())
{
    // The runtime turns Constants into initializers before it numbers the nodes.
    for (const ScopeId scope : model.scopes.ids()) {
        std::int64_t next = 0;
        for (const NodeId node : model[scope].nodes) {
            if (model[node].is("Constant"))
                continue;
            m_indices[node] = model.isOrt() ? model.runtimeNodes[node].index : next++;
            m_indexed[scope].emplace(m_indices[node], node);
            if (model[scope].function && model[node].name.empty())
                m_unnamedInFunctions[model[node].opType].push_back(node);
        }
    }
}

const std::unordered_map<ScopeId, KernelMatcher::Link>& KernelMatcher::linksOf(ScopeId graph)
{
    const auto [entry, isNew] = m_links.try_emplace(graph);
    auto& links = entry->second;
    for (std::vector waiting(isNew ? 1 : 0, graph); !waiting.empty();) {
        const ScopeId outer = takeLast(waiting);
        for (const NodeId node : m_model[outer].nodes) {
            if (!m_model[node].callee && !m_model[node].is("If"))
                continue;
            for (const ScopeId inner : boundScopes(m_model, node)) {
                if (inner == graph)
                    continue;
                if (const auto [link, isFirst] = links.try_emplace(inner, Link{outer, node}); isFirst)
                    waiting.push_back(inner);
                else
                    link->second = {graph, {}};
            }
        }
    }
    return links;
}

KernelMatcher::Match KernelMatcher::match(ScopeId graph, KernelId kernel)
{
    const auto [entry, isNew] = m_matches.try_emplace(std::uint64_t{graph.index()} << 32 | kernel.index());
    if (isNew)
        entry->second = find(graph, kernel);
    return entry->second;
}

/// An inlined node has a new index, so without a name only its operator is left to know it by.
std::vector<NodeId> KernelMatcher::originsOf(const ProfileEvents::Kernel& kernel) const
{
    std::vector<NodeId> nodes = m_names.originsOf(squeezedName(kernel.name));
    if (const auto unnamed = m_unnamedInFunctions.find(kernel.op);
        nodes.empty() && unnamed != m_unnamedInFunctions.end() && isOfUnnamedNode(kernel))
        return unnamed->second;
    return nodes;
}

KernelMatcher::Match KernelMatcher::find(ScopeId graph, KernelId id)
{
    const ProfileEvents::Kernel& kernel = m_profile.kernels[id];
    const auto weightOf = [&](NodeId node) {
        const bool isHere = m_model[node].scope == graph;
        return 1 + (m_model[node].opType == kernel.op ? 2 : 0) + (isHere ? 4 : 0)
            + (isHere && m_indices[node] == kernel.index ? 1 : 0);
    };
    if (const auto indexed = m_indexed[graph].find(kernel.index); indexed != m_indexed[graph].end()) {
        const Node& node = m_model[indexed->second];
        if (node.opType == kernel.op && (node.name.empty() ? isOfUnnamedNode(kernel) : node.name == kernel.name))
            return {indexed->second, weightOf(indexed->second)};
    }

    std::optional<std::vector<NodeId>>& origins = m_origins[id];
    if (!origins)
        origins = originsOf(kernel);
    Match best;
    for (const NodeId node : *origins) {
        if (node == best.node || (m_model[node].scope != graph && !linksOf(graph).contains(m_model[node].scope)))
            continue;
        if (const int weight = weightOf(node); weight >= best.weight)
            best = {weight > best.weight ? node : NodeId(), weight};
    }
    return best;
}

} // namespace scopelens
