#include "model/analysis/names/run_order.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <algorithm>

namespace scopelens {
namespace {

std::vector<NodeId> runOrder(const Model& model, const Names& names, const Scope& scope)
{
    std::vector<NodeId> order;
    std::vector<bool> met(scope.nodes.size());
    std::vector<std::pair<NodeId, std::vector<NodeId>>> waiting;
    const auto meet = [&](NodeId node) {
        if (!met[model[node].position])
            std::ranges::sort(waiting.emplace_back(node, producersFor(model, names, node)).second, std::greater());
        met[model[node].position] = true;
    };
    for (const NodeId node : scope.nodes) {
        for (meet(node); !waiting.empty();) {
            if (std::vector<NodeId>& producers = waiting.back().second; producers.empty()) {
                order.push_back(waiting.back().first);
                waiting.pop_back();
            } else {
                meet(takeLast(producers));
            }
        }
    }
    return order;
}

} // namespace

std::vector<NodeId> producersFor(const Model& model, const Names& names, NodeId node)
{
    std::vector<NodeId> producers;
    for (const ValueId value : neededValues(model, names, node)) {
        if (model[value].node && model[value].scope == model[node].scope)
            producers.push_back(model[value].node);
    }
    return producers;
}

std::map<ScopeId, std::vector<NodeId>> sortedScopes(const Model& model, const Names& names)
{
    std::map<ScopeId, std::vector<NodeId>> orders;
    for (const Read& read : names.reads()) {
        if (const ScopeId scope = read.late && read.value ? model[read.value].scope : ScopeId();
            scope && !orders.contains(scope))
            orders[scope] = runOrder(model, names, model[scope]);
    }
    return orders;
}

} // namespace scopelens
