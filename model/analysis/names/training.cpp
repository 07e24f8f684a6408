#include "model/analysis/names/training.h"

#include "model/analysis/address/resolved_model.h"

#include <unordered_map>

namespace scopelens {
namespace {

struct Border {
    std::unordered_map<std::string_view, ValueId> initializers;
    std::unordered_map<std::string_view, ReadId> outputs;
};

Border borderOf(const ResolvedModel& resolved, ScopeId id)
{
    Border border;
    if (!id)
        return border;
    const Scope& scope = resolved.model[id];
    for (const ValueId value : scope.initializers)
        border.initializers.emplace(resolved.model[value].name, value);
    for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot)
        border.outputs.emplace(scope.outputs[slot].name, resolved.names.output(id, slot));
    return border;
}

} // namespace

std::vector<TrainingBinding> trainingBindings(const ResolvedModel& resolved)
{
    std::vector<TrainingBinding> bindings;
    const Border main = borderOf(resolved, resolved.model.training.empty() ? ScopeId() : Model::main);
    for (const Training& training : resolved.model.training) {
        const Border start = borderOf(resolved, training.initialization);
        const Border step = borderOf(resolved, training.algorithm);
        const auto add = [&](const Property& entry, bool update, ScopeId graph, ReadId source) {
            bindings.push_back({entry.key, entry.value, update, graph ? graph : Model::main,
                valueOr(main.initializers, entry.key, valueOr(step.initializers, entry.key)), source});
        };
        for (const Property& entry : training.initializationBindings)
            add(entry, false, training.initialization, valueOr(start.outputs, entry.value));
        for (const Property& entry : training.updateBindings)
            add(entry, true, training.algorithm,
                valueOr(step.outputs, entry.value, valueOr(main.outputs, entry.value)));
    }
    return bindings;
}

} // namespace scopelens
