#pragma once

#include "views/diagram/view_state.h"

// How clusters nest. It differs from how scopes do only at opened calls and partitions.
namespace scopelens {

/// The cluster that holds an element, or that it is. Calls that do not lead to it are dropped.
std::optional<ClusterKey> clusterOf(const ResolvedModel& resolved, const ElementInstance& instance);
std::optional<ClusterKey> parentOf(const ResolvedModel& resolved, const ClusterKey& cluster);
/// The function opened at this node; absent where it calls none.
std::optional<ClusterKey> clusterOfCall(const ResolvedModel& resolved, NodeId node, CallPath calls);
/// The node that a cluster is a body of, or is opened at.
NodeId ownerOf(const ResolvedModel& resolved, const ClusterKey& cluster);
/// Main's nodes lie in their partitions, where it has any.
std::vector<NodeId> nodesOf(const ResolvedModel& resolved, const ClusterKey& cluster);
PartitionId partitionOf(const ResolvedModel& resolved, NodeId node);

} // namespace scopelens
