#include "model/analysis/tracing/origins.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/weights.h"
#include "model/analysis/tracing/trace.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {
namespace {

constexpr std::size_t mostOrigins = 2;
constexpr std::size_t longestSearch = 20'000;

/// Whether an operator reads this operand for its shape or type, or as a shape.
bool lendsOnlyShape(const Node& node, std::size_t slot)
{
    return node.has(Trait::ReadsOnlyShape) || node.is("ConstantOfShape") || (slot > 0 && node.has(Trait::TakesShape));
}

} // namespace

Origins nearestOrigins(const ResolvedModel& resolved, ValueId start, std::span<const NodeId> calls)
{
    const Model& model = resolved.model;
    Origins origins;
    std::vector queue{start};
    std::unordered_set<ValueId> seen{start};
    std::size_t effort = 0;
    const auto follow = [&](ReadId read) {
        if (const ValueId next = read ? resolved.names[read].value : ValueId(); next && seen.insert(next).second)
            queue.push_back(next);
    };
    for (std::size_t head = 0; head < queue.size() && effort < longestSearch; ++head) {
        const ValueId id = queue[head];
        const Value& value = model[id];
        const Scope& scope = model[value.scope];
        const auto call =
            std::ranges::find_if(calls, [&](NodeId node) { return model[model[node].callee].body == value.scope; });
        if (isConstant(model, id)) {
            if (isWeight(model, id) && origins.weights.size() < mostOrigins)
                origins.weights.push_back(id);
        } else if (value.node ? !model[value.node].bodies.empty() : static_cast<bool>(scope.owner)) {
            const Node& owner = model[value.node ? value.node : scope.owner];
            effort += owner.inputs.size() + owner.outputs.size();
            for (const Step& step : stepsFrom(resolved, id))
                follow(step.read);
        } else if (value.node) {
            const Node& node = model[value.node];
            effort += node.inputs.size();
            for (std::size_t slot = 0; slot < node.inputs.size(); ++slot)
                follow(lendsOnlyShape(node, slot) ? ReadId() : resolved.names.input(value.node, slot));
        } else if (call != calls.end()) {
            follow(value.slot < std::ssize(model[*call].inputs) ? resolved.names.input(*call, value.slot) : ReadId());
        } else if (origins.inputs.size() < mostOrigins) {
            origins.inputs.push_back(id);
        }
    }
    return origins;
}

} // namespace scopelens
