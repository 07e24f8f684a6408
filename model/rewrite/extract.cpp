#include "model/rewrite/extract.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

ScopeId scopeOfNames(const Model& model, std::span<const std::string> inputs, std::span<const std::string> outputs)
{
    std::set<ScopeId> defining;
    for (const Value& value : model.values) {
        if (contains(outputs, value.name))
            defining.insert(value.scope);
    }
    for (const auto names : {outputs, inputs}) {
        for (const std::string& name : names) {
            if (!contains(model.values, name, &Value::name))
                throw Error(Error::Code::UnknownName, "Nothing is called " + Text::name(name) + u'.',
                    QString::fromStdString(model.path));
        }
    }
    QStringList ids;
    ScopeId found;
    for (const ScopeId scope : defining) {
        const auto inSight = [&](const std::string& name) { return static_cast<bool>(meaningIn(model, scope, name)); };
        if (std::ranges::all_of(outputs, inSight) && std::ranges::all_of(inputs, inSight)) {
            ids.append(plainText(scopePath(model, scope)));
            found = found ? found : scope;
        }
    }
    if (!found)
        throw noCopy(
            model, "No one graph sees all of these names. A part cannot begin inside a body and end outside it.");
    // Branches often name their results as the model does its outputs.
    if (ids.size() > 1 && found != Model::main)
        throw Error(
            Error::Code::SeveralScopes, "These names fit several scopes.", QString::fromStdString(model.path), ids);
    return found;
}

/// The first calls that lead from a graph into the scope's function.
std::vector<NodeId> firstCallsInto(const Model& model, ScopeId scope)
{
    std::vector<NodeId> calls;
    for (FunctionId function = model[scope].function;
        function && !model[function].calls.empty() && calls.size() < model.functions.size();
        function = model[model[calls.front()].scope].function)
        calls.insert(calls.begin(), model[function].calls.front());
    return calls;
}

} // namespace

Part wholeScope(const ResolvedModel& resolved, ScopeId id, std::vector<NodeId> calls)
{
    const Model& model = resolved.model;
    Part part{id, std::move(calls), model[id].nodes};
    std::ranges::copy_if(model[id].inputs, std::back_inserter(part.inputs),
        [&](ValueId input) { return !model[input].tensor && !model[input].name.empty(); });
    for (std::size_t slot = 0; slot < model[id].outputs.size(); ++slot) {
        const Read& read = resolved.names[resolved.names.output(id, slot)];
        if (read.unresolved())
            throw noCopy(model,
                "Nothing defines the output " + Text::name(model[id].outputs[slot].name) + ". Repair that first.");
        if (read.value)
            part.outputs.push_back(read.value);
    }
    return part;
}

Part wholeGroup(const ResolvedModel& resolved, GroupId group, std::vector<NodeId> calls)
{
    return {.scope = resolved.groups[group].scope,
        .calls = std::move(calls),
        .nodes = resolved.groups.nodesWithin(group),
        .outputs = borderOf(resolved.model, resolved.names, resolved.groups, group).exports};
}

Part partBetween(const ResolvedModel& resolved, std::span<const std::string> inputs,
    std::span<const std::string> outputs, ScopeId scope, std::vector<NodeId> calls)
{
    const Model& model = resolved.model;
    Part part{scope ? scope : scopeOfNames(model, inputs, outputs), std::move(calls)};
    const auto find = [&](std::span<const std::string> names, std::vector<ValueId>& values) {
        for (const std::string& name : names) {
            const ValueId value = meaningIn(model, part.scope, name);
            if (!value)
                throw noCopy(model, Text::name(name) + " means nothing in " + scopeLabel(model, part.scope) + u'.');
            if (!contains(values, value))
                values.push_back(value);
        }
    };
    find(inputs, part.inputs);
    find(outputs, part.outputs);

    std::set<NodeId> nodes;
    for (std::vector<ValueId> waiting = part.outputs; !waiting.empty();) {
        const ValueId value = takeLast(waiting);
        const NodeId node = model[value].node;
        if (node && model[value].scope == part.scope && !contains(part.inputs, value) && nodes.insert(node).second)
            extend(waiting, neededValues(model, resolved.names, node));
    }
    for (const ValueId input : part.inputs) {
        if (nodes.contains(model[input].node))
            throw noCopy(model,
                Text::name(model[input].name)
                    + " cannot be an input, since another result of its node is needed. Name that as an input too.");
    }
    part.nodes.assign(nodes.begin(), nodes.end());
    return part;
}

Copy extractPart(const std::shared_ptr<const Report>& original, Part part, const CopyOptions& options)
{
    const Model& source = original->model();
    if (part.calls.empty())
        part.calls = firstCallsInto(source, part.scope);
    Copy copy = applyEdits(original, std::array{Edit(part)}, options);
    requireNoAddedFault(copy);

    const Model& model = copy.report->model();
    Texts inputs;
    for (const ValueId input : model[Model::main].inputs) {
        if (!model[input].tensor)
            inputs.append(Text::name(model[input].name));
    }
    const auto outputs =
        transformed<Texts>(model[Model::main].outputs, [](const ValueInfo& output) { return Text::name(output.name); });
    const auto sentence = [](const Texts& names, const char* noun) {
        return "It has " + counted(names.size(), noun) + (names.isEmpty() ? Text() : ": " + listed(names)) + u'.';
    };
    copy.summary = {
        "A model of " + counted(model.nodes.size(), "node") + " from " + scopeLabel(source, part.scope) + u'.',
        sentence(inputs, "input"), sentence(outputs, "output")};
    if (const FunctionId function = source[part.scope].function; function && source[function].calls.size() > 1)
        copy.summary.append(
            "Its types and attributes are those of the call " + nodeLabel(source, part.calls.back()) + u'.');
    if (!original->assumed.empty())
        copy.summary.append("Its shapes are those for " + original->assumed.text() + u'.');
    return copy;
}

} // namespace scopelens
