#pragma once

#include "model/analysis/element.h"

#include <climits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

struct ResolvedModel;

/// The calls, outermost first, through which a function is opened in place. Empty outside opened calls.
using CallPath = std::vector<NodeId>;

/// Names one cluster: a scope, a function opened at a call, or a partition of main.
struct ClusterKey {
    ScopeId scope;
    CallPath calls;
    PartitionId partition;

    auto operator<=>(const ClusterKey&) const = default;
};

/// An element at one of the places where it is drawn.
struct ElementInstance {
    Element element;
    CallPath calls;

    bool operator==(const ElementInstance&) const = default;
};

/// Everything that the user chooses and that changes the geometry.
struct ViewState {
    static constexpr int allLevels = INT_MAX;

    int openDepth = allLevels;         ///< Scopes this far below the root are open; 0 opens the root alone.
    bool functionsOpen = true;         ///< The functions that stand beside main.
    std::map<ClusterKey, bool> chosen; ///< Clusters opened or closed one by one. Calls open only here.
    std::optional<ClusterKey> root;    ///< Draw this cluster alone, with its captures as ports.
    ElementSet around;                 ///< Where not empty, draw only this and its near neighbours.
    bool foldConstants = true;
    bool showNames = false; ///< Node names under the operators.
    bool showTypes = false; ///< Result types where the edges leave their nodes.
    bool leftToRight = false;
    bool shortLists = false; ///< A long grid shows its first cells and counts the rest.

    bool operator==(const ViewState&) const = default;
};

/// Everything open for a small model; for a large one, as much as stays readable.
ViewState initialView(const ResolvedModel& resolved);
bool isOpen(const ResolvedModel& resolved, const ViewState& view, const ClusterKey& cluster);
/// Opens whatever hides a part of the element set, and leaves `root` where it lies outside it.
ViewState revealing(
    const ResolvedModel& resolved, ViewState view, const ElementSet& elements, const CallPath& calls = {});

/// The id that scripts use, such as "main/7.call/2.body" or "partition[1]".
std::string clusterPath(const ResolvedModel& resolved, const ClusterKey& cluster);
std::optional<ClusterKey> findCluster(const ResolvedModel& resolved, std::string_view path);

} // namespace scopelens
