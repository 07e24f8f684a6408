#include "model/analysis/names/calls.h"

#include "model/ir/labels.h"
#include "model/ir/model.h"

#include <algorithm>

namespace scopelens {

using Source = AppliedAttribute::Source;

AppliedAttribute appliedAttribute(
    const Model& model, FunctionId function, std::string_view name, std::span<const NodeId> calls)
{
    // A reference that ends in nothing drops the attribute from its call, and then the callee's default applies.
    AppliedAttribute fallback{.source = Source::Unset, .function = function};
    for (; function; calls = calls.first(calls.size() - 1)) {
        const auto& attributes = model[function].attributes;
        const auto declared = std::ranges::find(attributes, name, &Attribute::name);
        if (declared == attributes.end())
            return fallback.value ? fallback : AppliedAttribute{.source = Source::Undeclared, .function = function};
        if (!std::holds_alternative<std::monostate>(declared->data))
            fallback = {.source = Source::Default, .value = &*declared, .function = function};
        if (calls.empty())
            return {.source = Source::Open, .value = fallback.value, .function = function};

        const Node& call = model[calls.back()];
        const Attribute* given = call.attribute(name);
        if (!given)
            break;
        if (given->reference.empty())
            return {Source::Call, given, calls.back(), function};
        name = given->reference;
        function = model[call.scope].function;
    }
    return fallback;
}

QString sourceText(const Model& model, const AppliedAttribute& applied)
{
    const QString function = applied.function ? functionLabel(model, applied.function) : "any function";
    switch (applied.source) {
    case Source::Call:
        return "given by " + nodeLabel(model, applied.call);
    case Source::Default:
        return "the default of " + function;
    case Source::Unset:
        return "not given, so the operator's own default applies";
    case Source::Undeclared:
        return "not an attribute of " + function;
    case Source::Open:
        break;
    }
    return (applied.value ? "the default, unless given by a call of " : "given by each call of ") + function;
}

Successors callGraph(const Model& model)
{
    Successors graph(model.functions.size());
    for (const FunctionId callee : model.functions.ids()) {
        for (const NodeId call : model[callee].calls) {
            if (const FunctionId caller = model[model[call].scope].function)
                graph[caller.index()].push_back(callee.index());
        }
    }
    return graph;
}

std::vector<FunctionId> calleesFirst(const Model& model)
{
    const auto components = strongComponents(callGraph(model));
    std::vector<FunctionId> order = transformed(model.functions.ids(), std::identity());
    std::ranges::stable_sort(order, {}, [&](FunctionId function) { return components[function.index()]; });
    return order;
}

std::vector<FunctionId> functionsMeantBy(const Model& model, NodeId id)
{
    const Node& node = model[id];
    if (node.callee)
        return {node.callee};
    std::vector<FunctionId> functions;
    if (!node.domain.empty()) {
        std::ranges::copy_if(model.functions.ids(), std::back_inserter(functions), [&](FunctionId function) {
            return model[function].name == node.opType && model[function].domain == node.domain;
        });
    }
    return functions;
}

} // namespace scopelens
