#include "views/diagram/view_state.h"

#include "model/analysis/resolved_model.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// Up to this many nodes, a model opens whole.
constexpr std::size_t readableNodes = 1000;
constexpr std::size_t readableFunctions = 12;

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

} // namespace scopelens
