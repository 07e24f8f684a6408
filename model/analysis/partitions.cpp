#include "model/analysis/partitions.h"

#include "model/analysis/glow.h"
#include "model/analysis/names.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace scopelens {
namespace {

/// The values of the keys "partition_{i}_name", by i.
std::map<std::size_t, std::string_view> listedNames(const Model& model)
{
    constexpr std::string_view prefix = "partition_";
    std::map<std::size_t, std::string_view> listed;
    for (const auto& [key, value] : model.metadata) {
        if (!key.starts_with(prefix))
            continue;
        std::size_t number = 0;
        const char* end = key.data() + key.size();
        const auto [rest, error] = std::from_chars(key.data() + prefix.size(), end, number);
        if (error == std::errc() && std::string_view(rest, end) == "_name")
            listed.emplace(number, value);
    }
    return listed;
}

void findBorder(const Model& model, const Names& names, Partition& partition)
{
    const std::unordered_set<NodeId> members(partition.nodes.begin(), partition.nodes.end());
    const auto holds = [&](NodeId node) {
        while (node && model[node].scope != Model::main)
            node = model[model[node].scope].owner;
        return members.contains(node);
    };
    std::unordered_set<ValueId> seen;
    const auto noteRead = [&](ValueId value) {
        if (value && !holds(model[value].node) && seen.insert(value).second)
            partition.imports.push_back(value);
    };
    const auto readElsewhere = [&](ReadId id) {
        return !holds(names[id].node ? names[id].node : model[names[id].scope].owner);
    };

    for (const NodeId id : partition.nodes) {
        const Node& node = model[id];
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot)
            noteRead(names[names.input(id, slot)].value);
        for (const ScopeId body : node.bodies)
            std::ranges::for_each(names.captures(body), noteRead);
        const Attribute* mark = node.attribute("isIntermediateOutputForDAG");
        const bool saved = mark && mark->first<std::int64_t>() && *mark->first<std::int64_t>() != 0;
        for (const ValueId value : node.outputs) {
            if (value && (saved || std::ranges::any_of(names.readsOf(value), readElsewhere)))
                partition.exports.push_back(value);
        }
    }
}

} // namespace

Partitions findPartitions(const Model& model, const Names& names)
{
    if (!glow::wrote(model))
        return {};

    Partitions partitions;
    std::unordered_map<std::string_view, PartitionId> byName;
    const auto partitionNamed = [&](std::string_view name) -> Partition& {
        PartitionId& id = byName[name];
        if (!id)
            id = partitions.add({.name = std::string(name)});
        return partitions[id];
    };
    for (const auto& [number, name] : listedNames(model))
        partitionNamed(name);
    for (const NodeId node : model[Model::main].nodes) {
        const Attribute* attribute = model[node].attribute("partitionName");
        if (const std::string* name = attribute ? attribute->first<std::string>() : nullptr)
            partitionNamed(*name).nodes.push_back(node);
    }
    for (const PartitionId id : partitions.ids())
        findBorder(model, names, partitions[id]);
    return partitions;
}

std::string partitionPath(PartitionId partition)
{
    return "partition[" + std::to_string(partition.index()) + "]";
}

} // namespace scopelens
