#include "views/diagram/cluster_tree.h"

#include "model/analysis/structure.h"

#include <algorithm>

namespace scopelens {
namespace {

ClusterKey keyOf(const Structure& structure, ScopeId scope, NodeId node, CallPath calls)
{
    const Model& model = structure.model;
    while (!calls.empty() && model[calls.back()].callee != model[scope].function)
        calls.pop_back();
    return {scope, std::move(calls), node ? partitionOf(structure, node) : PartitionId()};
}

} // namespace

std::optional<ClusterKey> clusterOf(const Structure& structure, const Spot& spot)
{
    const Model& model = structure.model;
    if (const auto* scope = std::get_if<ScopeId>(&spot.subject))
        return keyOf(structure, *scope, {}, spot.calls);
    if (const auto* node = std::get_if<NodeId>(&spot.subject))
        return keyOf(structure, model[*node].scope, *node, spot.calls);
    if (const auto* value = std::get_if<ValueId>(&spot.subject))
        return keyOf(structure, model[*value].scope, model[*value].node, spot.calls);
    if (const auto* read = std::get_if<ReadId>(&spot.subject))
        return keyOf(structure, structure.names[*read].scope, structure.names[*read].node, spot.calls);
    if (const auto* partition = std::get_if<PartitionId>(&spot.subject))
        return ClusterKey{Model::main, {}, *partition};
    return std::nullopt;
}

std::optional<ClusterKey> parentOf(const Structure& structure, const ClusterKey& cluster)
{
    if (cluster.partition)
        return ClusterKey{Model::main};
    const Scope& scope = structure.model[cluster.scope];
    if (scope.parent)
        return keyOf(structure, scope.parent, scope.owner, cluster.calls);
    if (cluster.calls.empty())
        return std::nullopt;
    return clusterOf(structure, {cluster.calls.back(), {cluster.calls.begin(), cluster.calls.end() - 1}});
}

std::optional<ClusterKey> clusterOfCall(const Structure& structure, NodeId node, CallPath calls)
{
    const FunctionId callee = structure.model[node].callee;
    if (!callee)
        return std::nullopt;
    calls.push_back(node);
    return ClusterKey{structure.model[callee].body, std::move(calls)};
}

NodeId ownerOf(const Structure& structure, const ClusterKey& cluster)
{
    const Scope& scope = structure.model[cluster.scope];
    return scope.kind == ScopeKind::Function && !cluster.calls.empty() ? cluster.calls.back() : scope.owner;
}

std::vector<NodeId> nodesOf(const Structure& structure, const ClusterKey& cluster)
{
    if (cluster.partition)
        return structure.partitions[cluster.partition].nodes;
    std::vector<NodeId> nodes = structure.model[cluster.scope].nodes;
    if (!structure.partitions.empty())
        std::erase_if(nodes, [&](NodeId node) { return static_cast<bool>(partitionOf(structure, node)); });
    return nodes;
}

PartitionId partitionOf(const Structure& structure, NodeId node)
{
    for (const PartitionId partition : structure.partitions.ids()) {
        if (std::ranges::binary_search(structure.partitions[partition].nodes, node))
            return partition;
    }
    return {};
}

} // namespace scopelens
