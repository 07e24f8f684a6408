#include "model/analysis/grouping/scope_grouping.h"

#include <charconv>
#include <map>
#include <unordered_map>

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

} // namespace

std::vector<Group> findPartitions(const Model& model)
{
    if (!model.isGlow())
        return {};

    std::vector<Group> partitions;
    std::unordered_map<std::string_view, std::size_t> byName;
    const auto partitionNamed = [&](std::string_view name) -> Group& {
        const auto [found, isNew] = byName.try_emplace(name, partitions.size());
        if (isNew)
            partitions.push_back({.kind = GroupKind::Partition, .scope = Model::main, .name = std::string(name)});
        return partitions[found->second];
    };
    for (const auto& [number, name] : listedNames(model))
        partitionNamed(name);
    for (const NodeId node : model[Model::main].nodes) {
        const Attribute* attribute = model[node].attribute("partitionName");
        if (const std::string* name = attribute ? attribute->first<std::string>() : nullptr)
            partitionNamed(*name).nodes.push_back(node);
    }
    return partitions;
}

} // namespace scopelens
