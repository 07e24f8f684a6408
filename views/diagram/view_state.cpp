#include "views/diagram/view_state.h"

#include "model/analysis/resolved_model.h"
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

int levelBelowRoot(const ResolvedModel& resolved, const ViewState& view, ClusterKey cluster)
{
    int level = 0;
    for (; view.root != cluster; ++level) {
        auto parent = parentOf(resolved, cluster);
        if (!parent)
            break;
        cluster = std::move(*parent);
    }
    return level;
}

/// Every cluster directly inside a scope's cluster, opened calls included.
std::vector<ClusterKey> clustersInside(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    std::vector<ClusterKey> inside;
    const Scope& scope = resolved.model[cluster.scope];
    inside.reserve(scope.children.size());
    for (const ScopeId child : scope.children)
        inside.push_back({child, cluster.calls});
    for (const NodeId node : scope.nodes) {
        if (auto call = clusterOfCall(resolved, node, cluster.calls))
            inside.push_back(std::move(*call));
    }
    return inside;
}

} // namespace

ViewState initialView(const ResolvedModel& resolved)
{
    const Model& model = resolved.model;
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

bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster)
{
    if (cluster == view.root.value_or(ClusterKey{Model::main}))
        return true;
    if (const auto choice = view.chosen.find(cluster); choice != view.chosen.end())
        return choice->second;
    if (resolved.model[cluster.scope].kind == ScopeKind::Function)
        return cluster.calls.empty() && view.functionsOpen;
    return view.openDepth == ViewState::allLevels || levelBelowRoot(resolved, view, cluster) <= view.openDepth;
}

ViewState revealing(const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls)
{
    std::set<ClusterKey> holders;
    for (const Element& element : elements) {
        if (auto cluster = clusterOf(resolved, {element, calls}))
            holders.insert(std::move(*cluster));
        if (const auto* read = std::get_if<ReadId>(&element); read && resolved.names[*read].value)
            holders.insert(*clusterOf(resolved, {resolved.names[*read].value, calls}));
    }

    const auto liesInRoot = [&](const ClusterKey& holder) {
        std::optional cluster = holder;
        while (cluster && cluster != view.root)
            cluster = parentOf(resolved, *cluster);
        return cluster.has_value();
    };
    if (view.root && !std::ranges::all_of(holders, liesInRoot))
        view.root.reset();
    for (const ClusterKey& holder : holders) {
        for (std::optional cluster = holder; cluster && cluster != view.root; cluster = parentOf(resolved, *cluster)) {
            if (!isOpen(resolved, view, *cluster))
                view.chosen[*cluster] = true;
        }
    }
    return view;
}

std::string clusterPath(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    const Model& model = resolved.model;
    if (cluster.partition)
        return partitionPath(cluster.partition);
    if (cluster.calls.empty())
        return scopePath(model, cluster.scope);
    const Node& call = model[cluster.calls.back()];
    const std::string withinFunction =
        scopePath(model, cluster.scope).substr(scopePath(model, model[call.callee].body).size());
    return clusterPath(resolved, {call.scope, {cluster.calls.begin(), cluster.calls.end() - 1}}) + "/"
        + std::to_string(call.position) + std::string(callStep) + withinFunction;
}

std::optional<ClusterKey> findCluster(const ResolvedModel& resolved, std::string_view path)
{
    std::vector<ClusterKey> candidates;
    for (const PartitionId partition : resolved.partitions.ids())
        candidates.push_back({Model::main, {}, partition});
    for (const ScopeId scope : resolved.model.scopes.ids()) {
        if (!resolved.model[scope].owner)
            candidates.push_back({scope});
    }
    // Only what the path begins with is followed, so a recursive function does not loop.
    while (!candidates.empty()) {
        ClusterKey candidate = std::move(candidates.back());
        candidates.pop_back();
        const std::string candidatePath = clusterPath(resolved, candidate);
        if (path == candidatePath)
            return candidate;
        if (path.starts_with(candidatePath + "/") && !candidate.partition)
            std::ranges::move(clustersInside(resolved, candidate), std::back_inserter(candidates));
    }
    return std::nullopt;
}

} // namespace scopelens
