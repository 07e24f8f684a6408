#include "views/diagram/view_state.h"

#include "model/analysis/address/resolved_model.h"

#include <algorithm>

namespace scopelens {
namespace {

int levelBelowRoot(const ResolvedModel& resolved, const ViewState& view, ClusterKey cluster)
{
    int level = 0;
    while (view.root != cluster) {
        auto parent = parentOf(resolved, cluster);
        if (!parent)
            break;
        level += kindOf(resolved, cluster) == ClusterKind::Group ? 0 : 1;
        cluster = std::move(*parent);
    }
    return level;
}

ClusterKey sibling(ClusterKey cluster, GroupId group)
{
    cluster.group = group;
    return cluster;
}

bool isStack(const ResolvedModel& resolved, GroupId group)
{
    return group && resolved.groups[group].kind == GroupKind::Stack;
}

/// Equal layers nearly always have equal trees; where they do not, as much as agrees is copied.
void copyChoices(const ResolvedModel& resolved, ViewState& view, const ClusterKey& from, const ClusterKey& to)
{
    const std::vector<ClusterKey> sources = childrenOf(resolved, from);
    const std::vector<ClusterKey> targets = childrenOf(resolved, to);
    for (std::size_t child = 0; child < sources.size() && sources.size() == targets.size(); ++child) {
        const bool open = isOpen(resolved, view, sources[child]);
        if (open != isOpen(resolved, view, targets[child]))
            view.chosen[targets[child]] = open;
        if (open)
            copyChoices(resolved, view, sources[child], targets[child]);
    }
}

} // namespace

bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster)
{
    if (cluster == view.root.value_or(ClusterKey{Model::main}))
        return true;
    if (const auto choice = view.chosen.find(cluster); choice != view.chosen.end())
        return choice->second;
    if (kindOf(resolved, cluster) == ClusterKind::Group)
        return view.groupsOpen;
    if (resolved.model[cluster.scope].kind == ScopeKind::Function)
        return cluster.calls.empty() && view.functionsOpen;
    return view.openDepth == ViewState::allLevels || levelBelowRoot(resolved, view, cluster) <= view.openDepth;
}

std::vector<ClusterKey> topClusters(const ResolvedModel& resolved, const ViewState& view)
{
    if (view.root)
        return {*view.root};
    std::vector<ClusterKey> tops;
    for (const ScopeId scope : resolved.model.scopes.ids()) {
        if (!resolved.model[scope].parent
            && (scope == Model::main || view.listsFunctions || view.chosen.contains({scope})))
            tops.push_back({scope});
    }
    return tops;
}

ViewState revealing(const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls)
{
    view.excerpt = {};
    std::set<ClusterKey> holders;
    const auto addHolder = [&](const Element& element) {
        if (auto cluster = clusterOf(resolved, {element, calls}))
            holders.insert(std::move(*cluster));
        if (const ReadId row = resolved.arithmetic.rowOf(nodeOf(resolved, element))) {
            view.unfolded.insert(resolved.model[resolved.names[row].value].node);
            holders.insert(*clusterOf(resolved, {row, calls}));
        }
    };
    for (const Element& element : elements) {
        addHolder(element);
        if (const auto* read = std::get_if<ReadId>(&element); read && resolved.names[*read].value)
            addHolder(resolved.names[*read].value);
        else if (const ReadId stand = readThatShows(resolved, element))
            addHolder(stand);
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

ViewState toggling(const ResolvedModel& resolved, ViewState view, const ClusterKey& cluster)
{
    const bool open = !isOpen(resolved, view, cluster);
    view.excerpt = {};
    view.chosen[cluster] = open;
    const GroupId outer = cluster.group ? resolved.groups[cluster.group].parent : GroupId();
    const ClusterKey stack = open ? cluster : sibling(cluster, outer);
    if (!isStack(resolved, stack.group) || view.spread.contains(stack) || stack == view.root)
        return view;
    if (const auto& layers = resolved.groups[stack.group].children; shownLayer(resolved, view, stack) == layers.size())
        view.chosen[open ? sibling(stack, layers.front()) : stack] = open;
    return view;
}

ViewState withAllOpen(ViewState view, bool open)
{
    view.openDepth = open ? ViewState::allLevels : 0;
    view.functionsOpen = view.groupsOpen = open;
    view.listsFunctions = view.listsFunctions || open;
    view.excerpt = {};
    view.spread.clear();
    if (!open)
        view.unfolded.clear();
    // Calls open only one by one, so opening everything must not close them.
    std::erase_if(view.chosen, [open](const auto& choice) { return !open || !choice.second; });
    return view;
}

std::size_t shownLayer(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& stack)
{
    const std::vector<GroupId>& layers = resolved.groups[stack.group].children;
    const auto isShown = [&](GroupId layer) { return isOpen(resolved, view, sibling(stack, layer)); };
    return static_cast<std::size_t>(std::ranges::find_if(layers, isShown) - layers.begin());
}

ViewState showingLayer(const ResolvedModel& resolved, ViewState view, const ClusterKey& stack, std::size_t layer)
{
    const std::vector<GroupId>& layers = resolved.groups[stack.group].children;
    if (const std::size_t before = shownLayer(resolved, view, stack); before < layers.size())
        copyChoices(resolved, view, sibling(stack, layers[before]), sibling(stack, layers[layer]));
    for (std::size_t index = 0; index < layers.size(); ++index) {
        view.chosen.erase(sibling(stack, layers[index]));
        if ((index == layer) != view.groupsOpen)
            view.chosen[sibling(stack, layers[index])] = index == layer;
    }
    view.spread.erase(stack);
    return view;
}

} // namespace scopelens
