#include "model/analysis/types/inference.h"
#include "model/ir/model.h"

namespace scopelens {
namespace {

const Inference::Visit& visitAt(const Inference& inference, std::span<const NodeId> calls)
{
    const Inference::Visit* visit = inference.visits.data();
    for (const NodeId call : calls) {
        const auto inner = visit->calls.find(call);
        if (inner == visit->calls.end())
            return inference.visits.front();
        visit = &inference.visits[inner->second];
    }
    return *visit;
}

} // namespace

bool changesDeclaredShape(const Model& model, const Inference::Carried& carried)
{
    const std::optional<std::vector<Dimension>>& declared = model[carried.input].declared.shape;
    const auto isFixed = [&](int axis) { return axis < std::ssize(*declared) && (*declared)[axis].size >= 0; };
    return declared && (carried.changesRank || std::ranges::any_of(carried.changingAxes, isFixed));
}

const Inference::Entry& Inference::at(ValueId value, std::span<const NodeId> calls) const
{
    for (;; calls = calls.first(calls.size() - 1)) {
        const Visit& visit = visitAt(*this, calls);
        if (value >= visit.first && value.index() - visit.first.index() < visit.entries.size())
            return entries[visit.entries[value.index() - visit.first.index()]];
        if (calls.empty())
            return entries.front();
    }
}

const Inference::Verdict* Inference::verdictOf(NodeId owner, std::span<const NodeId> calls) const
{
    for (const Visit* visit : {&visitAt(*this, calls), visits.data()}) {
        if (const auto found = visit->verdicts.find(owner); found != visit->verdicts.end())
            return &found->second;
    }
    return nullptr;
}

bool Inference::isReachable(ScopeId scope, std::span<const NodeId> calls) const
{
    return !visitAt(*this, calls).unreachable.contains(scope) && !visits.front().unreachable.contains(scope);
}

} // namespace scopelens
