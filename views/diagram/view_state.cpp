#include "views/diagram/view_state.h"

#include "model/analysis/structure.h"
#include "model/ir/labels.h"
#include "views/diagram/cluster_tree.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// Up to this many nodes, a model opens whole.
constexpr std::size_t readableNodes = 1000;
constexpr std::size_t readableFunctions = 12;
constexpr std::string_view callStep = ".call";

int levelBelowRoot(const Structure& structure, const ViewState& view, ClusterKey cluster)
{
    int level = 0;
    for (; view.root != cluster; ++level) {
        auto parent = parentOf(structure, cluster);
        if (!parent)
            break;
        cluster = std::move(*parent);
    }
    return level;
}

/// Every cluster directly inside a scope's cluster, opened calls included.
std::vector<ClusterKey> clustersInside(const Structure& structure, const ClusterKey& cluster)
{
    std::vector<ClusterKey> inside;
    const Scope& scope = structure.model[cluster.scope];
    inside.reserve(scope.children.size());
    for (const ScopeId child : scope.children)
        inside.push_back({child, cluster.calls});
    for (const NodeId node : scope.nodes) {
        if (auto call = clusterOfCall(structure, node, cluster.calls))
            inside.push_back(std::move(*call));
    }
    return inside;
}

} // namespace

ViewState initialView(const Structure& structure)
{
    const Model& model = structure.model;
    std::vector<std::size_t> nodesAtDepth;
    for (const Scope& scope : model.scopes) {
        const auto depth = static_cast<std::size_t>(scope.depth);
        nodesAtDepth.resize(std::max(nodesAtDepth.size(), depth + 1));
        nodesAtDepth[depth] += scope.function ? 0 : scope.nodes.size();
    }

    ViewState view{.shortLists = true};
    view.functionsOpen = model.nodes.size() <= readableNodes && model.functions.size() <= readableFunctions;
    std::size_t shown = nodesAtDepth.front();
    for (std::size_t depth = 1; depth < nodesAtDepth.size(); ++depth) {
        shown += nodesAtDepth[depth];
        if (shown > readableNodes) {
            view.openDepth = static_cast<int>(depth) - 1;
            break;
        }
    }
    return view;
}

bool isOpen(const Structure& structure, const ViewState& view, const ClusterKey& cluster)
{
    if (cluster == view.root.value_or(ClusterKey{Model::main}))
        return true;
    if (const auto choice = view.chosen.find(cluster); choice != view.chosen.end())
        return choice->second;
    if (structure.model[cluster.scope].kind == ScopeKind::Function)
        return cluster.calls.empty() && view.functionsOpen;
    return view.openDepth == ViewState::allLevels || levelBelowRoot(structure, view, cluster) <= view.openDepth;
}

ViewState revealing(const Structure& structure, ViewState view, const Spotlight& spotlight, const CallPath& calls)
{
    std::set<ClusterKey> holders;
    for (const Subject& subject : spotlight) {
        if (auto cluster = clusterOf(structure, {subject, calls}))
            holders.insert(std::move(*cluster));
        if (const auto* read = std::get_if<ReadId>(&subject); read && structure.names[*read].value)
            holders.insert(*clusterOf(structure, {structure.names[*read].value, calls}));
    }

    const auto liesInRoot = [&](const ClusterKey& holder) {
        std::optional cluster = holder;
        while (cluster && cluster != view.root)
            cluster = parentOf(structure, *cluster);
        return cluster.has_value();
    };
    if (view.root && !std::ranges::all_of(holders, liesInRoot))
        view.root.reset();
    for (const ClusterKey& holder : holders) {
        for (std::optional cluster = holder; cluster && cluster != view.root; cluster = parentOf(structure, *cluster)) {
            if (!isOpen(structure, view, *cluster))
                view.chosen[*cluster] = true;
        }
    }
    return view;
}

std::string clusterPath(const Structure& structure, const ClusterKey& cluster)
{
    const Model& model = structure.model;
    if (cluster.partition)
        return partitionPath(cluster.partition);
    if (cluster.calls.empty())
        return scopePath(model, cluster.scope);
    const Node& call = model[cluster.calls.back()];
    const std::string withinFunction =
        scopePath(model, cluster.scope).substr(scopePath(model, model[call.callee].body).size());
    return clusterPath(structure, {call.scope, {cluster.calls.begin(), cluster.calls.end() - 1}}) + "/"
        + std::to_string(call.position) + std::string(callStep) + withinFunction;
}

std::optional<ClusterKey> findCluster(const Structure& structure, std::string_view path)
{
    std::vector<ClusterKey> candidates;
    for (const PartitionId partition : structure.partitions.ids())
        candidates.push_back({Model::main, {}, partition});
    for (const ScopeId scope : structure.model.scopes.ids()) {
        if (!structure.model[scope].owner)
            candidates.push_back({scope});
    }
    // Only what the path begins with is followed, so a recursive function does not loop.
    while (!candidates.empty()) {
        ClusterKey candidate = std::move(candidates.back());
        candidates.pop_back();
        const std::string candidatePath = clusterPath(structure, candidate);
        if (path == candidatePath)
            return candidate;
        if (path.starts_with(candidatePath + "/") && !candidate.partition)
            std::ranges::move(clustersInside(structure, candidate), std::back_inserter(candidates));
    }
    return std::nullopt;
}

} // namespace scopelens
