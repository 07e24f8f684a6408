#include "tests/support/scrambling.h"

#include <QString>

#include <algorithm>
#include <deque>
#include <random>
#include <unordered_map>

namespace scopelens::test {
namespace {

std::vector<NodeId> randomOrder(const ResolvedModel& resolved, ScopeId scope, std::mt19937& random)
{
    const Model& model = resolved.model;
    std::unordered_map<NodeId, std::vector<NodeId>> readers;
    std::unordered_map<NodeId, int> waiting;
    NodeId lastOwner;
    for (const NodeId node : model[scope].nodes) {
        // Scope ids are in file order, so the owners keep theirs.
        if (const NodeId before = model[node].bodies.empty() ? NodeId() : std::exchange(lastOwner, node)) {
            readers[before].push_back(node);
            ++waiting[node];
        }
        for (const ValueId output : model[node].outputs) {
            for (const ReadId read : output ? resolved.names.readsOf(output) : std::span<const ReadId>()) {
                if (const NodeId reader = readerIn(model, resolved.names[read], scope)) {
                    readers[node].push_back(reader);
                    ++waiting[reader];
                }
            }
        }
    }
    std::vector<NodeId> ready;
    std::ranges::copy_if(
        model[scope].nodes, std::back_inserter(ready), [&](NodeId node) { return waiting[node] == 0; });
    std::vector<NodeId> order;
    while (!ready.empty()) {
        std::swap(ready[random() % ready.size()], ready.back());
        order.push_back(ready.back());
        ready.pop_back();
        for (const NodeId reader : readers[order.back()]) {
            if (--waiting[reader] == 0)
                ready.push_back(reader);
        }
    }
    return order.size() == model[scope].nodes.size() ? order : model[scope].nodes;
}

} // namespace

std::shared_ptr<const ResolvedModel> scrambled(const ResolvedModel& resolved, unsigned seed)
{
    std::mt19937 random(seed);
    struct Renamed {
        Model model;
        std::deque<std::vector<std::string_view>> inputs;
        std::unordered_map<std::string, std::string> names{{"", ""}};
    };
    const auto copy = std::make_shared<Renamed>(Renamed{resolved.model});
    auto& newNames = copy->names;
    const auto rename = [&](auto& name) {
        name = newNames
                   .try_emplace(
                       std::string(name), QString::number(random(), 36).toStdString() + std::to_string(newNames.size()))
                   .first->second;
    };
    Model& model = copy->model;
    for (const ValueId value : model.values.ids())
        rename(model.values[value].name);
    for (const NodeId id : model.nodes.ids()) {
        Node& node = model.nodes[id];
        rename(node.name);
        std::ranges::for_each(copy->inputs.emplace_back(node.inputs.begin(), node.inputs.end()), rename);
        node.inputs = copy->inputs.back();
        node.metadata.clear();
    }
    for (const ScopeId id : model.scopes.ids()) {
        Scope& scope = model.scopes[id];
        for (std::vector<ValueInfo>* infos : {&scope.outputs, &scope.valueInfos})
            std::ranges::for_each(*infos, rename, &ValueInfo::name);
        scope.nodes = randomOrder(resolved, id, random);
        int position = 0;
        for (const NodeId node : scope.nodes)
            model.nodes[node].position = position++;
    }
    return std::make_shared<ResolvedModel>(std::shared_ptr<const Model>(copy, &model));
}

} // namespace scopelens::test
