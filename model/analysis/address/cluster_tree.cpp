#include "model/analysis/address/cluster_tree.h"

#include "model/analysis/address/resolved_model.h"
#include "model/ir/labels.h"
#include "model/support/overloaded.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::string_view callStep = ".call";

ClusterKey keyOf(const Model& model, ScopeId scope, GroupId group, CallPath calls)
{
    while (!calls.empty() && model[calls.back()].callee != model[scope].function)
        calls.pop_back();
    return {scope, std::move(calls), group};
}

} // namespace

ClusterKind kindOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    if (cluster.group)
        return resolved.groups[cluster.group].kind == GroupKind::Partition ? ClusterKind::Partition
                                                                           : ClusterKind::Group;
    const bool isCall = resolved.model[cluster.scope].kind == ScopeKind::Function && !cluster.calls.empty();
    return isCall ? ClusterKind::Call : ClusterKind::Scope;
}

std::optional<ClusterKey> clusterOf(const ResolvedModel& resolved, const Address& address)
{
    const Model& model = resolved.model;
    const Groups& groups = resolved.groups;
    using Holder = std::pair<ScopeId, GroupId>;
    const auto [scope, group] =
        std::visit(Overloaded{[](std::monostate) { return Holder(); }, [](ScopeId id) { return Holder(id, {}); },
                       [&](NodeId id) { return Holder(model[id].scope, groups.of(id)); },
                       [&](ValueId id) { return Holder(model[id].scope, groups.of(id)); },
                       [&](ReadId id) { return Holder(resolved.names[id].scope, groups.of(resolved.names[id].node)); },
                       [&](GroupId id) { return Holder(groups[id].scope, id); }},
            address.element);
    return scope ? std::optional(keyOf(model, scope, group, address.calls)) : std::nullopt;
}

std::optional<ClusterKey> parentOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    if (cluster.group)
        return ClusterKey{cluster.scope, cluster.calls, resolved.groups[cluster.group].parent};
    const Scope& scope = resolved.model[cluster.scope];
    if (scope.parent)
        return keyOf(resolved.model, scope.parent, resolved.groups.of(scope.owner), cluster.calls);
    if (cluster.calls.empty())
        return std::nullopt;
    return clusterOf(resolved, {cluster.calls.back(), {cluster.calls.begin(), cluster.calls.end() - 1}});
}

std::vector<ClusterKey> childrenOf(const ResolvedModel& resolved, const ClusterKey& cluster, bool grouped)
{
    const Model& model = resolved.model;
    std::vector<ClusterKey> children;
    for (const NodeId node : membersOf(resolved, cluster, grouped)) {
        if (model[node].callee || !model[node].bodies.empty())
            std::ranges::move(clustersOfNode(resolved, node, cluster.calls), std::back_inserter(children));
    }
    for (const ScopeId child : model[cluster.scope].children) {
        if (!cluster.group && !model[child].owner)
            children.push_back({child, cluster.calls});
    }
    for (const GroupId group :
        cluster.group ? resolved.groups[cluster.group].children : resolved.groups.outermostIn(cluster.scope)) {
        if (grouped || resolved.groups[group].kind == GroupKind::Partition)
            children.push_back({cluster.scope, cluster.calls, group});
    }
    return children;
}

std::vector<NodeId> membersOf(const ResolvedModel& resolved, const ClusterKey& cluster, bool grouped)
{
    const Groups& groups = resolved.groups;
    if (cluster.group)
        return grouped ? groups[cluster.group].nodes : groups.nodesWithin(cluster.group);
    return filtered(resolved.model[cluster.scope].nodes,
        [&](NodeId node) { return !groups.of(node) || (!grouped && groups.of(node).index() >= groups.partitions()); });
}

NodeId ownerOf(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    if (cluster.group)
        return {};
    return kindOf(resolved, cluster) == ClusterKind::Call ? cluster.calls.back() : resolved.model[cluster.scope].owner;
}

std::optional<ClusterKey> clusterOfCall(const ResolvedModel& resolved, NodeId node, CallPath calls)
{
    const FunctionId callee = resolved.model[node].callee;
    if (!callee)
        return std::nullopt;
    calls.push_back(node);
    return ClusterKey{resolved.model[callee].body, std::move(calls)};
}

std::vector<ClusterKey> clustersOfNode(const ResolvedModel& resolved, NodeId node, const CallPath& calls)
{
    const Model& model = resolved.model;
    std::vector<ClusterKey> clusters =
        transformed(model[node].bodies, [&](ScopeId body) { return ClusterKey{body, calls}; });
    std::ranges::stable_partition(clusters, [&](const ClusterKey& body) {
        return model[body.scope].attribute != "else_branch" && model[body.scope].attribute != "decoder";
    });
    if (model[node].callee)
        clusters.push_back(*clusterOfCall(resolved, node, calls));
    return clusters;
}

NodeId nodeOf(const ResolvedModel& resolved, const Element& element)
{
    return std::visit(Overloaded{[](auto) { return NodeId(); }, [](NodeId node) { return node; },
                          [&](ValueId value) { return resolved.model[value].node; },
                          [&](ReadId read) { return resolved.names[read].node; }},
        element);
}

ReadId readThatShows(const ResolvedModel& resolved, const Element& element)
{
    const Model& model = resolved.model;
    const auto* node = std::get_if<NodeId>(&element);
    const auto* defined = std::get_if<ValueId>(&element);
    const ValueId value = defined              ? *defined
        : node && isConstantNode(model, *node) ? model[*node].outputs.front()
                                               : ValueId();
    if (!value || !isConstant(model, value))
        return {};
    const auto reads = resolved.names.readsOf(value);
    const auto isCaptured = [&](ReadId read) { return resolved.names[read].captured(); };
    return reads.empty() || std::ranges::any_of(reads, isCaptured) ? ReadId() : reads.front();
}

NodeId firstBoxOf(const ResolvedModel& resolved, GroupId group)
{
    const std::vector<NodeId> nodes = resolved.groups.nodesWithin(group);
    const auto isBox = [&](NodeId node) {
        return !isConstantNode(resolved.model, node) && !resolved.arithmetic.rowOf(node);
    };
    const auto first = std::ranges::find_if(nodes, isBox);
    return first == nodes.end() ? nodes.front() : *first;
}

QString clusterTitle(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    const Model& model = resolved.model;
    const Scope& scope = model[cluster.scope];
    switch (kindOf(resolved, cluster)) {
    case ClusterKind::Partition:
    case ClusterKind::Group: {
        const Group& group = resolved.groups[cluster.group];
        return plainText(group.name)
            + (group.kind == GroupKind::Stack ? " ×" + grouped(group.children.size()) : QString());
    }
    case ClusterKind::Call:
        return nodeLabel(model, cluster.calls.back()) + " › " + plainText(model[scope.function].name);
    case ClusterKind::Scope:
        break;
    }
    return scope.owner ? briefNodeLabel(model, scope.owner) + " › " + scopeTitle(model, cluster.scope)
                       : scopeTitle(model, cluster.scope);
}

std::string clusterPath(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    const Model& model = resolved.model;
    std::string path = cluster.group ? resolved.groups.path(model, cluster.group) : scopePath(model, cluster.scope);
    if (cluster.calls.empty())
        return path;
    const Node& call = model[cluster.calls.back()];
    const std::string withinFunction = path.substr(scopePath(model, model[call.callee].body).size());
    return clusterPath(resolved, {call.scope, {cluster.calls.begin(), cluster.calls.end() - 1}}) + "/"
        + std::to_string(call.position) + std::string(callStep) + withinFunction;
}

std::vector<ClusterKey> findModules(const ResolvedModel& resolved, std::string_view path)
{
    const std::string wanted = '/' + std::string(path);
    std::vector<ClusterKey> found;
    for (const GroupId id : resolved.groups.ids()) {
        // A module that is nearly all of its scope is no group, so the path may also begin further out.
        const Group& group = resolved.groups[id];
        if (!wanted.ends_with('/' + group.name))
            continue;
        if (const std::string own = '/' + resolved.groups.modulePath(id);
            own.ends_with(wanted) || wanted.ends_with(own))
            found.push_back({group.scope, {}, id});
    }
    return found;
}

std::optional<ClusterKey> findCluster(const ResolvedModel& resolved, std::string_view path)
{
    std::vector<ClusterKey> candidates;
    for (const ScopeId scope : resolved.model.scopes.ids()) {
        if (!resolved.model[scope].owner)
            candidates.push_back({scope});
    }
    // Only what the path begins with is followed, so a recursive function does not loop.
    while (!candidates.empty()) {
        ClusterKey candidate = takeLast(candidates);
        const std::string candidatePath = clusterPath(resolved, candidate);
        if (path == candidatePath)
            return candidate;
        if (candidate.group || candidatePath == "main" || path.starts_with(candidatePath + "/"))
            std::ranges::move(childrenOf(resolved, candidate), std::back_inserter(candidates));
    }
    return std::nullopt;
}

} // namespace scopelens
