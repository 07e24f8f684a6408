#pragma once

#include "views/diagram/cluster_tree.h"

#include <climits>
#include <map>
#include <set>

namespace scopelens {

/// A larger set is highlighted where it is drawn, but does not open every cluster that it reaches into.
inline constexpr std::size_t mostRevealed = 400;

/// What is open in the picture of one model.
struct ViewState {
    static constexpr int allLevels = INT_MAX;

    int openDepth = allLevels;         ///< Scopes this far below the root are open; 0 opens the root alone.
    bool functionsOpen = true;         ///< The functions that stand beside main.
    std::map<ClusterKey, bool> chosen; ///< Clusters opened or closed one by one. Calls open only here.
    std::optional<ClusterKey> root;    ///< Draw this cluster alone, with its captures as ports.
    ElementSet around;                 ///< Where not empty, draw only this and its near neighbours.
    bool shortLists = false;           ///< A long list shows its first cells, or only its count.
    bool groupsOpen = true;
    bool listsFunctions = true;  ///< Otherwise only those among `chosen` stand beside main.
    std::set<ClusterKey> spread; ///< Stacks whose closed layers stand one by one.
    std::set<NodeId> unfolded;   ///< Arithmetic that is drawn, with all that it is computed from.
    std::set<Element> openLists; ///< Lists that are whole in spite of `shortLists`, each by one of its cells.

    bool operator==(const ViewState&) const = default;
};

bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster);
/// Opens whatever hides a part of the element set, and leaves `root` where it lies outside it.
ViewState revealing(
    const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls = {});

/// Opens or closes one cluster. A stack opens with one layer, and closes with its last.
ViewState toggling(const ResolvedModel& resolved, ViewState view, const ClusterKey& cluster);
/// Opens or closes every scope and group.
ViewState withAllOpen(ViewState view, bool open);

/// The position of a stack's first open layer; its number of layers where none is.
std::size_t shownLayer(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& stack);
/// Shows this layer of a stack in place of all others, with the same things open inside.
ViewState showingLayer(const ResolvedModel& resolved, ViewState view, const ClusterKey& stack, std::size_t layer);

} // namespace scopelens
