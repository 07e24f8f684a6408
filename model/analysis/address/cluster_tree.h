#pragma once

#include "model/analysis/names/element.h"

#include <QString>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The one tree of everything that opens and closes in a picture.
namespace scopelens {

struct ResolvedModel;

/// Names one cluster: a scope, a function opened at a call, or a group within either.
struct ClusterKey {
    ScopeId scope;
    CallPath calls;
    GroupId group;

    Element element() const { return group ? Element(group) : Element(scope); }
    Address address() const { return {element(), calls}; }
    auto operator<=>(const ClusterKey&) const = default;
};

enum class ClusterKind : std::uint8_t { Scope, Call, Partition, Group };

ClusterKind kindOf(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The cluster that holds an element, or that it is. Calls that do not lead to it are dropped.
std::optional<ClusterKey> clusterOf(const ResolvedModel& resolved, const Address& address);
std::optional<ClusterKey> parentOf(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The bodies and calls of its members in their order, and then the clusters that no node owns.
/// Without `grouped`, groups other than partitions count as dissolved.
std::vector<ClusterKey> childrenOf(const ResolvedModel& resolved, const ClusterKey& cluster, bool grouped = true);
/// The nodes that lie in none of its groups.
std::vector<NodeId> membersOf(const ResolvedModel& resolved, const ClusterKey& cluster, bool grouped = true);
/// The node that a cluster is a body of, or is opened at.
NodeId ownerOf(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The function opened at this node; absent where it calls none.
std::optional<ClusterKey> clusterOfCall(const ResolvedModel& resolved, NodeId node, CallPath calls);
/// A node's bodies, then_branch first, and then the function that it calls.
std::vector<ClusterKey> clustersOfNode(const ResolvedModel& resolved, NodeId node, const CallPath& calls);

/// The node that an element is, is made by or is read by; else none.
NodeId nodeOf(const ResolvedModel& resolved, const Element& element);
/// For a constant or its node, the first read in its own scope, whose row may be all that is drawn of it; else none.
ReadId readThatShows(const ResolvedModel& resolved, const Element& element);
/// The node that stands for a group where groups are not drawn.
NodeId firstBoxOf(const ResolvedModel& resolved, GroupId group);

/// With its owner or call, such as "pick › then_branch".
QString clusterTitle(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The id that scripts use, such as "main/7.call/2.body" or "partition[1]".
std::string clusterPath(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The groups whose module path ends so, such as "layers.17/self_attn".
std::vector<ClusterKey> findModules(const ResolvedModel& resolved, std::string_view path);
std::optional<ClusterKey> findCluster(const ResolvedModel& resolved, std::string_view path);

} // namespace scopelens
