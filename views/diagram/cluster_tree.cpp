#include "views/diagram/cluster_tree.h"

#include "model/analysis/resolved_model.h"

#include <algorithm>

namespace scopelens {
namespace {

ClusterKey keyOf(const ResolvedModel& resolved, ScopeId scope, NodeId node, CallPath calls)
{
    const Model& model = resolved.model;
    while (!calls.empty() && model[calls.back()].callee != model[scope].function)
        calls.pop_back();
    return {scope, std::move(calls), node ? partitionOf(resolved, node) : PartitionId()};
}

} // namespace

std::optional<ClusterKey> clusterOf(const ResolvedModel& resolved, const ElementInstance& instance)
{
    const Model& model = resolved.model;
    if (const auto* scope = std::get_if<ScopeId>(&instance.element))
        return keyOf(resolved, *scope, {}, instance.calls);
    if (const auto* node = std::get_if<NodeId>(&instance.element))
        return keyOf(resolved, model[*node].scope, *node, instance.calls);
    if (const auto* value = std::get_if<ValueId>(&instance.element))
        return keyOf(resolved, model[*value].scope, model[*value].node, instance.calls);
    if (const auto* read = std::get_if<ReadId>(&instance.element))
        return keyOf(resolved, resolved.names[*read].scope, resolved.names[*read].node, instance.calls);
    if (const auto* partition = std::get_if<PartitionId>(&instance.element))
        return ClusterKey{Model::main, {}, *partition};
    return std::nullopt;
}

std::optional<ClusterKey> parentOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    if (cluster.partition)
        return ClusterKey{Model::main};
    const Scope& scope = resolved.model[cluster.scope];
    if (scope.parent)
        return keyOf(resolved, scope.parent, scope.owner, cluster.calls);
    if (cluster.calls.empty())
        return std::nullopt;
    return clusterOf(resolved, {cluster.calls.back(), {cluster.calls.begin(), cluster.calls.end() - 1}});
}

std::optional<ClusterKey> clusterOfCall(const ResolvedModel& resolved, NodeId node, CallPath calls)
{
    const FunctionId callee = resolved.model[node].callee;
    if (!callee)
        return std::nullopt;
    calls.push_back(node);
    return ClusterKey{resolved.model[callee].body, std::move(calls)};
}

NodeId ownerOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    const Scope& scope = resolved.model[cluster.scope];
    return scope.kind == ScopeKind::Function && !cluster.calls.empty() ? cluster.calls.back() : scope.owner;
}

std::vector<NodeId> nodesOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    if (cluster.partition)
        return resolved.partitions[cluster.partition].nodes;
    std::vector<NodeId> nodes = resolved.model[cluster.scope].nodes;
    if (!resolved.partitions.empty())
        std::erase_if(nodes, [&](NodeId node) { return static_cast<bool>(partitionOf(resolved, node)); });
    return nodes;
}

PartitionId partitionOf(const ResolvedModel& resolved, NodeId node)
{
    for (const PartitionId partition : resolved.partitions.ids()) {
        if (std::ranges::binary_search(resolved.partitions[partition].nodes, node))
            return partition;
    }
    return {};
}

} // namespace scopelens
