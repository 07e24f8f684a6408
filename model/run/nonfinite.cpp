#include "model/run/nonfinite.h"

#include "model/analysis/names/bindings.h"

namespace scopelens {
namespace {

/// What a sample was made of: a node's operands, or what a binding handed over.
std::vector<Sample> sourcesOf(const Run& run, const Sample& sample)
{
    const Model& model = run.resolved->model;
    const Names& names = run.resolved->names;
    const Value& value = model[sample.value];
    const Run::Frame& frame = run[sample.frame];
    const Instance& instance = run.plan.instances[frame.instance];
    std::vector<Sample> sources;
    const auto add = [&](FrameId in, ReadId read) {
        if (std::optional<Sample> source = run.sample(in, names[read].value);
            source && (source->stored || !source->isFinite()))
            sources.push_back(std::move(*source));
        return !sources.empty();
    };
    if (!value.node) {
        for (const Binding& binding :
            instance.owner ? bindingsOf(*run.resolved, instance.owner, instance.scope) : std::vector<Binding>()) {
            if (binding.bodyInput == value.slot && binding.carried() && frame.ordinal > 0)
                add(run.frameIn(frame.parent, frame.instance, frame.ordinal - 1),
                    names.output(instance.scope, binding.bodyOutput));
            else if (binding.bodyInput == value.slot && binding.nodeInput >= 0)
                add(frame.parent, names.input(instance.owner, binding.nodeInput));
        }
        return sources;
    }
    for (const ClusterKey& body : clustersOfNode(*run.resolved, value.node, instance.calls)) {
        const auto frames = run.framesIn(sample.frame, run.instanceAt(body.scope, body.calls));
        for (const Binding& binding : bindingsOf(*run.resolved, value.node, body.scope)) {
            if (binding.nodeOutput == value.slot && binding.bodyOutput >= 0
                && std::ranges::any_of(
                    frames, [&](FrameId inner) { return add(inner, names.output(body.scope, binding.bodyOutput)); }))
                return sources;
        }
    }
    return run.operands(sample.frame, value.node);
}

/// A mask, a bound or a value to fill with has no numbers but 0 and 1, and is not multiplied with.
bool isWeightOf(const Node& reader, const Sample& stored)
{
    const auto isOther = [](std::optional<double> number) { return number && *number != 0 && *number != 1; };
    return elementCount(stored.type) > 1U
        && (isOther(stored.minimum) || isOther(stored.maximum) || reader.info.isLayer() || reader.is("Mul"));
}

/// Follows the Infs back to where they begin. Absent where they are a stored mask's.
std::optional<Sample> originOfInf(const Run& run, Sample sample)
{
    for (;;) {
        const NodeId node = run.resolved->model[sample.value].node;
        if (sample.stored
            || (node && (run.resolved->model[node].is("ConstantOfShape") || run.resolved->model[node].is("Constant"))))
            return std::nullopt;
        std::vector<Sample> sources = sourcesOf(run, sample);
        auto source = std::ranges::find_if_not(sources, &Sample::isFinite);
        if (source == sources.end())
            source = std::ranges::find_if(
                sources, [&](const Sample& stored) { return !run.withStoredValues(stored).isFinite(); });
        if (source == sources.end()
            || (source->stored && node && isWeightOf(run.resolved->model[node], run.withStoredValues(*source))))
            return sample;
        sample = std::move(*source);
    }
}

} // namespace

std::optional<Sample> originOfNonfinite(const Run& run)
{
    std::optional<Sample> nan = run.firstNan();
    for (const Sample& symptom : nan ? sourcesOf(run, *nan) : run.outputs()) {
        if (std::optional<Sample> origin = symptom.infinities > 0 ? originOfInf(run, symptom) : std::nullopt) {
            // Where the caller passes a mask in, the same holds as for a stored one.
            if (!nan || run.resolved->model[origin->value].node)
                return origin;
        }
    }
    return nan;
}

} // namespace scopelens
