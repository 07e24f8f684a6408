#include "model/analysis/tracing/trace.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/bindings.h"
#include "model/analysis/names/training.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {
namespace {

using Kind = Binding::Kind;

bool liesIn(const Model& model, ScopeId scope, ScopeId ancestor)
{
    while (scope && scope != ancestor)
        scope = model[scope].parent;
    return scope == ancestor;
}

Step stepTo(const ResolvedModel& resolved, const char* verb, ReadId id)
{
    const Read& read = resolved.names[id];
    const QString name = read.omitted ? QStringLiteral("nothing") : plainText(nameRead(resolved.model, read));
    return {id, QStringLiteral("%1 %2, %3").arg(QLatin1String(verb), name, readerText(resolved.model, read).plain())};
}

const char* feedingVerb(Kind kind)
{
    switch (kind) {
    case Kind::Carried:
    case Kind::Condition:
        return "starts as";
    case Kind::Counter:
        return "counts the iterations up to";
    case Kind::Element:
        return "is one element at a time of";
    default:
        return "is fed by";
    }
}

QString unfedText(const Model& model, NodeId node, const Binding& row)
{
    const QString owner = nodeText(model, node);
    switch (row.kind) {
    case Kind::Counter:
        return "counts the iterations of " + owner;
    case Kind::Passed:
        return "is left out by " + owner;
    case Kind::Unknown:
        return "is fed by " + owner + " in a way that is not known";
    case Kind::Unmatched:
        return "has no matching input on " + owner;
    default:
        return "is supplied by " + owner + " itself";
    }
}

void addFeeds(const ResolvedModel& resolved, const Value& input, NodeId node, std::vector<Step>& steps)
{
    const Model& model = resolved.model;
    for (const Binding& row : bindingsOf(resolved, node, input.scope)) {
        if (row.bodyInput != input.slot || row.kind == Kind::Constant)
            continue;
        if (row.nodeInput >= 0 && !model[node].inputs[row.nodeInput].empty())
            steps.push_back(stepTo(resolved, feedingVerb(row.kind), resolved.names.input(node, row.nodeInput)));
        else
            steps.push_back({.text = unfedText(model, node, row)});
        if (row.carried())
            steps.push_back(
                stepTo(resolved, "then carries on from", resolved.names.output(input.scope, row.bodyOutput)));
    }
}

void addResults(const ResolvedModel& resolved, const Value& output, std::vector<Step>& steps)
{
    for (const ScopeId body : boundScopes(resolved.model, output.node)) {
        for (const Binding& row : bindingsOf(resolved, output.node, body)) {
            if (row.nodeOutput != output.slot || row.bodyOutput < 0)
                continue;
            const char* verb = row.kind == Kind::Stacked ? "gathers every"
                : row.carried()                          ? "is the last"
                                                         : "comes from";
            steps.push_back(stepTo(resolved, verb, resolved.names.output(body, row.bodyOutput)));
        }
    }
}

} // namespace

QString nodeText(const Model& model, NodeId node)
{
    const QString label = nodeLabel(model, node);
    return model[node].name.empty() ? label : plainText(model[node].opType) + u' ' + label;
}

Text definitionText(const Model& model, ValueId id)
{
    const Value& value = model[id];
    const Text scope = scopeText(model, value.scope);
    switch (value.kind) {
    case ValueKind::Input:
        if (value.tensor && !isConstant(model, id))
            return "an input of " + scope + " with a default";
        if (!value.tensor)
            return (model[value.scope].kind == ScopeKind::Function ? "a parameter of " : "an input of ") + scope;
        [[fallthrough]];
    case ValueKind::Initializer:
        return "an initializer of " + scope;
    case ValueKind::SparseInitializer:
        return "a sparse initializer of " + scope;
    case ValueKind::NodeOutput:
        break;
    }
    return "an output of " + nodeText(model, value.node) + " in " + scope;
}

Text readerText(const Model& model, const Read& read)
{
    const QString slot = QString::number(read.slot);
    const Text scope = scopeText(model, read.scope);
    return read.node ? Text("input %1 of %2 in %3").arg(slot, nodeText(model, read.node), scope)
                     : Text("output %1 of %2").arg(slot, scope);
}

QString traceText(const ResolvedModel& resolved, ReadId id)
{
    const Model& model = resolved.model;
    const Read& read = resolved.names[id];
    if (read.omitted)
        return readerText(model, read).plain() + " is left out";
    const QString name = plainText(nameRead(model, read));
    if (!read.value)
        return name + " has no definition that " + scopeLabel(model, read.scope) + " can see";

    QString text = name + " is " + definitionText(model, read.value).plain();
    if (read.captured()) {
        text += ", " + counted(read.levels, "level") + " up, through "
            + scopeLabel(model, read.scope, model[read.value].scope);
    }
    return read.late ? text + ", but is defined only after this read" : text;
}

QString traceText(const ResolvedModel& resolved, ValueId value)
{
    const auto reads = resolved.names.readsOf(value);
    const auto scopes =
        transformed<std::unordered_set<ScopeId>>(reads, [&](ReadId read) { return resolved.names[read].scope; });
    const QString text = plainText(resolved.model[value].name) + " is " + definitionText(resolved.model, value).plain();
    if (reads.empty())
        return text + ", and nothing reads it";
    return text + ", with " + counted(reads.size(), "read") + " in " + counted(scopes.size(), "scope");
}

NameTrace traceName(const ResolvedModel& resolved, std::string_view name, ScopeId scope)
{
    const Model& model = resolved.model;
    NameTrace trace;
    if (name.empty())
        return trace;
    if (!scope) {
        for (const ValueId value : model.values.ids()) {
            if (model[value].name == name)
                trace.definitions.push_back(value);
        }
        std::ranges::stable_sort(trace.definitions, {}, [&](ValueId value) { return model[value].scope; });
    } else if (const ValueId meant = meaningIn(model, scope, name)) {
        trace.definitions.push_back(meant);
    }
    for (const ReadId id : resolved.names.reads().ids()) {
        const Read& read = resolved.names[id];
        if (read.unresolved() && nameRead(model, read) == name && (!scope || liesIn(model, read.scope, scope)))
            trace.unresolved.push_back(id);
    }
    return trace;
}

ElementSet elementsOf(const ResolvedModel& resolved, ValueId value)
{
    return elementsOf(resolved, NameTrace{.definitions = {value}});
}

ElementSet elementsOf(const ResolvedModel& resolved, const NameTrace& trace)
{
    ElementSet elements;
    for (const ValueId value : trace.definitions) {
        const auto reads = resolved.names.readsOf(value);
        elements.emplace_back(value);
        extend(elements, reads);
    }
    extend(elements, trace.unresolved);
    return elements;
}

std::vector<ReadId> readsByScope(const ResolvedModel& resolved, ValueId value)
{
    const auto all = resolved.names.readsOf(value);
    std::vector<ReadId> reads(all.begin(), all.end());
    std::ranges::stable_sort(reads, {}, [&](ReadId read) { return resolved.names[read].scope; });
    return reads;
}

std::vector<Step> stepsFrom(const ResolvedModel& resolved, ValueId id)
{
    const Model& model = resolved.model;
    const Value& value = model[id];
    const Scope& scope = model[value.scope];
    std::vector<Step> steps;
    if (value.node) {
        addResults(resolved, value, steps);
    } else if (value.kind == ValueKind::Input && scope.owner) {
        addFeeds(resolved, value, scope.owner, steps);
    } else if (scope.kind == ScopeKind::Function) {
        for (const NodeId call : model[scope.function].calls)
            addFeeds(resolved, value, call, steps);
    } else if (value.tensor) {
        for (const TrainingBinding& binding : trainingBindings(resolved)) {
            if (binding.initializer == id && binding.source)
                steps.push_back(
                    stepTo(resolved, binding.update ? "is updated from" : "is initialized from", binding.source));
        }
    }
    return steps;
}

} // namespace scopelens
