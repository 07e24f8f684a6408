#include "model/run/moment.h"

namespace scopelens {

Moment::Place Moment::placeOf(InstanceId id) const
{
    if (!id)
        return {};
    const Instance& instance = run->plan.instances[id];
    const Place outer = placeOf(instance.parent);
    Place place{.instance = id, .isDropped = outer.isDropped, .iteration = outer.iteration};
    place.trips = outer.frame || !instance.parent ? run->tripsIn(outer.frame, id) : 0;
    if (place.trips == 0)
        return place;
    if (const auto choice = chosen.find(id); choice != chosen.end())
        place.ordinal = std::min(choice->second, place.trips - 1);
    if (instance.iterates)
        place.iteration.push_back(place.ordinal);
    place.frame = run->frameIn(outer.frame, id, place.ordinal);
    place.isDropped = !place.frame;
    return place;
}

std::optional<Sample> Moment::sample(ValueId value, const CallPath& calls) const
{
    return run && value ? run->sample(placeOf(run->resolved->model[value].scope, calls).frame, value) : std::nullopt;
}

Moment Moment::at(FrameId frame) const
{
    Moment there = *this;
    for (; frame; frame = (*run)[frame].parent) {
        if (run->plan.instances[(*run)[frame].instance].iterates)
            there.chosen[(*run)[frame].instance] = (*run)[frame].ordinal;
    }
    return there;
}

Moment Moment::at(const Iteration& iteration) const
{
    Moment there = *this;
    Table<InstanceId, std::size_t> depths(run->plan.instances.size());
    for (const InstanceId id : depths.ids()) {
        const Instance& instance = run->plan.instances[id];
        const std::size_t outer = instance.parent ? depths[instance.parent] : 0;
        depths[id] = outer + (instance.iterates ? 1 : 0);
        if (instance.iterates && outer < iteration.size())
            there.chosen[id] = iteration[outer];
    }
    return there;
}

Moment Moment::stepped(InstanceId loop, int direction) const
{
    Moment next = *this;
    for (InstanceId id = loop; id; id = run->plan.instances[id].parent) {
        if (!run->plan.instances[id].iterates)
            continue;
        if (const Place place = placeOf(id); direction > 0 ? place.ordinal + 1 < place.trips : place.ordinal > 0) {
            next.chosen[id] = place.ordinal + direction;
            return next;
        }
        next.chosen[id] = direction > 0 ? 0 : UINT32_MAX;
    }
    return *this;
}

Moment Moment::across() const
{
    Moment other{{run, run->match->other}};
    for (const auto& [id, ordinal] : chosen) {
        const Address there = run->match->across({run->plan.instances[id].scope, run->plan.instances[id].calls});
        if (const auto* scope = std::get_if<ScopeId>(&there.element))
            other.chosen[other.run->instanceAt(*scope, there.calls)] = ordinal;
    }
    other.chosen.erase(InstanceId());
    return other;
}

InstanceId Moment::loopToStep(const Address& address) const
{
    if (const InstanceId around = loopAround(address))
        return around;
    for (const InstanceId id : run->plan.instances.ids()) {
        if (run->plan.instances[id].iterates && placeOf(id).trips > 1)
            return id;
    }
    return {};
}

InstanceId Moment::loopAround(const Address& address) const
{
    const std::vector<ClusterKey> owned = clustersOf(*run->resolved, address);
    const ClusterKey cluster = owned.empty() ? clusterAt(*run->resolved, address) : owned.back();
    InstanceId instance = run->instanceAt(cluster.scope, cluster.calls);
    while (instance && !run->plan.instances[instance].iterates)
        instance = run->plan.instances[instance].parent;
    return instance;
}

std::vector<std::pair<std::uint32_t, Sample>> Moment::history(
    ValueId value, const CallPath& calls, std::size_t most) const
{
    const InstanceId loop = loopAround({run->resolved->model[value].scope, calls});
    const FrameId outer = loop ? placeOf(run->plan.instances[loop].parent).frame : FrameId();
    const auto frames = outer ? run->framesIn(outer, loop) : std::span<const FrameId>();
    std::vector<std::pair<std::uint32_t, Sample>> samples;
    const std::size_t count = std::min(most, frames.size());
    for (std::size_t step = 0; step < count; ++step) {
        const FrameId frame = frames[count == 1 ? 0 : step * (frames.size() - 1) / (count - 1)];
        if (std::optional<Sample> found = at(frame).sample(value, calls); found && !found->stored)
            samples.emplace_back((*run)[frame].ordinal, std::move(*found));
    }
    return samples;
}

Culprit culpritOf(const Run& run)
{
    using Kind = Culprit::Kind;
    if (run.match && run.match->first != Address())
        return {Kind::Divergence, run.match->first, run.match->frame};
    if (run.failure && run.failure->place != Address())
        return {Kind::Failure, run.failure->place, run.failure->frame};
    if (!run.firstNonfinite || run.match)
        return {};
    const Sample& sample = *run.firstNonfinite;
    const NodeId node = run.resolved->model[sample.value].node;
    return {sample.nans > 0 ? Kind::Nan : Kind::Infinity,
        run.addressOf(sample.frame, node ? Element(node) : Element(sample.value)), sample.frame};
}

} // namespace scopelens
