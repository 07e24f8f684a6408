#include "model/analysis/names/weights.h"

#include "model/analysis/address/resolved_model.h"

#include <unordered_set>

namespace scopelens {
namespace {

constexpr std::size_t mostReads = 200;
constexpr std::uint64_t smallestWeight = 9;

} // namespace

bool isWeight(const Model& model, ValueId value)
{
    return model[value].tensor && elementCount(model[model[value].tensor].type) >= smallestWeight;
}

std::vector<ReadId> weightsBehind(const ResolvedModel& resolved, ValueId value)
{
    const Model& model = resolved.model;
    if (model[value].tensor || !model[value].node)
        return {};
    std::vector<ReadId> reads;
    std::unordered_set<ValueId> weights;
    std::size_t visited = 0;
    std::vector<NodeId> pending{model[value].node};
    std::unordered_set<NodeId> seen{model[value].node};
    while (!pending.empty()) {
        const NodeId node = takeLast(pending);
        visited += model[node].inputs.size();
        if (!model[node].bodies.empty() || visited > mostReads)
            return {};
        for (const ReadId read : resolved.names.inputs(node)) {
            if (resolved.names[read].omitted)
                continue;
            const ValueId source = resolved.names[read].value;
            if (!source || (!model[source].tensor && !model[source].node))
                return {};
            if (!model[source].tensor) {
                if (seen.insert(model[source].node).second)
                    pending.push_back(model[source].node);
            } else if (isWeight(model, source) && weights.insert(source).second) {
                reads.push_back(read);
            }
        }
    }
    std::ranges::sort(reads);
    return reads;
}

} // namespace scopelens
