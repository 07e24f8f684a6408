#pragma once

#include "views/diagram/cluster_tree.h"

#include <climits>
#include <map>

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
    bool shortLists = false;           ///< A long grid shows its first cells and counts the rest.

    bool operator==(const ViewState&) const = default;
};

/// Everything open for a small model; for a large one, as much as stays readable.
ViewState initialView(const ResolvedModel& resolved);
bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster);
/// Opens whatever hides a part of the element set, and leaves `root` where it lies outside it.
ViewState revealing(
    const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls = {});

} // namespace scopelens
