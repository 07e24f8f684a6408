#pragma once

#include "model/analysis/address/cluster_tree.h"

#include <climits>
#include <map>
#include <set>

namespace scopelens {

/// A larger set is highlighted where it is drawn, but does not open every cluster that it reaches into.
inline constexpr std::size_t mostRevealed = 400;

/// An element with what lies a few nodes before and after it.
struct Focus {
    Address centre;
    int upstream = 1;
    int downstream = 1;

    bool operator==(const Focus&) const = default;
};

/// Draws a few elements and the clusters around them, whatever is open.
struct ExcerptChoice {
    ElementSet around;
    CallPath calls;
    bool neighbours = true;     ///< Also the nodes next to them.
    std::optional<Focus> focus; ///< In place of all the above.

    bool empty() const { return around.empty() && !focus; }
    bool operator==(const ExcerptChoice&) const = default;
};

/// What is open in the picture of one model.
struct ViewState {
    static constexpr int allLevels = INT_MAX;

    int openDepth = allLevels;         ///< Scopes this far below the root are open; 0 opens the root alone.
    bool functionsOpen = true;         ///< The functions that stand beside main.
    std::map<ClusterKey, bool> chosen; ///< Clusters opened or closed one by one. Calls open only here.
    std::optional<ClusterKey> root;    ///< Draw this cluster alone, with its captures as ports.
    ExcerptChoice excerpt;
    bool shortLists = false; ///< A long list shows its first cells, or only its count.
    bool groupsOpen = true;
    bool listsFunctions = true;  ///< Otherwise only those among `chosen` stand beside main.
    std::set<ClusterKey> spread; ///< Stacks whose closed layers stand one by one.
    std::set<NodeId> unfolded;   ///< Arithmetic that is drawn, with all that it is computed from.
    std::set<Element> openLists; ///< Lists that are whole in spite of `shortLists`, each by one of its cells.

    bool operator==(const ViewState&) const = default;
};

bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster);
/// The root, or else main and the functions that stand beside it; whatever an excerpt leaves out.
std::vector<ClusterKey> topClusters(const ResolvedModel& resolved, const ViewState& view);
/// Opens whatever hides a part of the element set, and leaves an excerpt, and `root` where the set lies outside it.
ViewState revealing(
    const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls = {});

/// Opens or closes one cluster. A stack opens with one layer, and closes with its last.
ViewState toggling(const ResolvedModel& resolved, ViewState view, const ClusterKey& cluster);
/// Opens or closes every scope and group. Both of these leave an excerpt.
ViewState withAllOpen(ViewState view, bool open);

/// The position of a stack's first open layer; its number of layers where none is.
std::size_t shownLayer(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& stack);
/// Shows this layer of a stack in place of all others, with the same things open inside.
ViewState showingLayer(const ResolvedModel& resolved, ViewState view, const ClusterKey& stack, std::size_t layer);

} // namespace scopelens
