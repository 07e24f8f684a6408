#include "model/inference/what_if.h"

#include "model/analysis/address/resolved_model.h"

namespace scopelens::inference {
namespace {

/// A verdict, by its visit and its node.
using VerdictKey = std::pair<std::size_t, NodeId>;

bool decidesAlike(const Inference& inference, const Inference& other, const VerdictKey& key)
{
    const Inference::Verdict& verdict = inference.visits[key.first].verdicts.at(key.second);
    if (key.first >= other.visits.size() || !other.visits[key.first].verdicts.contains(key.second))
        return false;
    const Inference::Verdict& second = other.visits[key.first].verdicts.at(key.second);
    return verdict.taken == second.taken && verdict.iterations.size == second.iterations.size;
}

std::set<NodeId> nodesWithTypeFaults(const Inference& inference)
{
    std::set<NodeId> nodes;
    for (const Inference::Fault& fault : inference.faults) {
        if (fault.violation.kind == Violation::Kind::TiedTypes || fault.violation.kind == Violation::Kind::InputType)
            nodes.insert(fault.node);
    }
    return nodes;
}

} // namespace

void findEqualDimensions(Inference& inference, const std::set<std::string>& sharedNames, const Rewalk& walk)
{
    constexpr std::size_t mostTriedAlone = 6;
    std::vector<VerdictKey> keys;
    for (std::size_t visit = 0; visit < inference.visits.size(); ++visit) {
        for (const auto& [node, verdict] : inference.visits[visit].verdicts) {
            if ((verdict.taken || verdict.iterations.size) && verdict.dependsOn != Dependence::Constant)
                keys.emplace_back(visit, node);
        }
    }
    if (keys.empty() || sharedNames.empty())
        return;
    const Inference withoutAny = walk({.unrelatedNames = sharedNames});
    std::erase_if(keys, [&](const VerdictKey& key) { return decidesAlike(inference, withoutAny, key); });
    const auto namesOf = [&](const VerdictKey& key) -> std::vector<std::string>& {
        return inference.visits[key.first].verdicts.at(key.second).equalDimensions;
    };
    for (const std::string& name :
        keys.empty() || sharedNames.size() > mostTriedAlone ? std::set<std::string>() : sharedNames) {
        const Inference without = walk({.unrelatedNames = {name}});
        for (const VerdictKey& key : keys) {
            if (!decidesAlike(inference, without, key))
                namesOf(key).push_back(name);
        }
    }
    for (const VerdictKey& key : keys) {
        if (namesOf(key).empty())
            namesOf(key).assign(sharedNames.begin(), sharedNames.end());
    }
}

void findRetypings(Inference& inference, const ResolvedModel& resolved, const Rewalk& walk)
{
    const Model& model = resolved.model;
    const auto isOfTypes = [&](const Inference::Contradiction& contradiction) {
        return typesConflict(model[contradiction.value].declared, inference.entries[contradiction.computed].type);
    };
    if (std::ranges::none_of(inference.contradictions, isOfTypes))
        return;
    const Inference computed = walk({.computedTypes = true});
    const std::set<NodeId> faultyNow = nodesWithTypeFaults(inference);
    const std::set<NodeId> faultyThen = nodesWithTypeFaults(computed);
    std::vector<ValueId> needed;
    for (const ValueId value : model.values.ids()) {
        const Type& type = computed.at(value).type;
        const Type& now = inference.at(value).type;
        // A node with a fault gives no types, and what is declared after it stands.
        if (!typesConflict(type, now) && !typesConflict(type, model[value].declared))
            continue;
        inference.retypings[value] = {type};
        const auto needsOldType = [&](ReadId id) {
            const Read& read = resolved.names[id];
            if (read.node)
                return faultyThen.contains(read.node) && !faultyNow.contains(read.node);
            return read.scope == Model::main && typesConflict(model[Model::main].outputs[read.slot].type, type);
        };
        if (std::ranges::any_of(resolved.names.readsOf(value), needsOldType))
            needed.push_back(value);
    }
    const auto need = [&](ValueId value) { needed.push_back(value); };
    while (!needed.empty()) {
        const ValueId value = takeLast(needed);
        const auto retyping = inference.retypings.find(value);
        if (retyping == inference.retypings.end() || std::exchange(retyping->second.breaksReader, true))
            continue;
        // A Cast gives its type whatever it reads.
        const NodeId source = model[value].node ? model[value].node : model[model[value].scope].owner;
        if (!source || model[source].is("Cast"))
            continue;
        std::ranges::for_each(neededValues(model, resolved.names, source), need);
        for (const ScopeId body : model[source].bodies)
            std::ranges::for_each(resolved.names.results(body), need);
    }
}

} // namespace scopelens::inference
