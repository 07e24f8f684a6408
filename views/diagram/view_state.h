#pragma once

#include "model/analysis/subject.h"

#include <climits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

struct Structure;

/// The calls, outermost first, through which a function is opened in place. Empty outside opened calls.
using CallPath = std::vector<NodeId>;

/// Names one cluster: a scope, a function opened at a call, or a partition of main.
struct ClusterKey {
    ScopeId scope;
    CallPath calls;
    PartitionId partition;

    auto operator<=>(const ClusterKey&) const = default;
};

/// A subject at one of the places where it is drawn.
struct Spot {
    Subject subject;
    CallPath calls;

    bool operator==(const Spot&) const = default;
};

/// Everything that the user chooses and that changes the geometry.
struct ViewState {
    static constexpr int allLevels = INT_MAX;

    int openDepth = allLevels;         ///< Scopes this far below the root are open; 0 opens the root alone.
    bool functionsOpen = true;         ///< The functions that stand beside main.
    std::map<ClusterKey, bool> chosen; ///< Clusters opened or closed one by one. Calls open only here.
    std::optional<ClusterKey> root;    ///< Draw this cluster alone, with its captures as ports.
    Spotlight around;                  ///< Where not empty, draw only this and its near neighbours.
    bool foldConstants = true;
    bool showNames = false; ///< Node names under the operators.
    bool showTypes = false; ///< Result types where the edges leave their nodes.
    bool leftToRight = false;
    bool shortLists = false; ///< A long shelf shows its first cells and counts the rest.

    bool operator==(const ViewState&) const = default;
};

/// Everything open for a small model; for a large one, as much as stays readable.
ViewState initialView(const Structure& structure);
bool isOpen(const Structure& structure, const ViewState& view, const ClusterKey& cluster);
/// Opens whatever hides a part of the spotlight, and leaves `root` where it lies outside it.
ViewState revealing(const Structure& structure, ViewState view, const Spotlight& spotlight, const CallPath& calls = {});

/// The id that scripts use, such as "main/7.call/2.body" or "partition[1]".
std::string clusterPath(const Structure& structure, const ClusterKey& cluster);
std::optional<ClusterKey> findCluster(const Structure& structure, std::string_view path);

} // namespace scopelens
