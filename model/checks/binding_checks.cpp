// Owners, calls and training bindings that do not fit their graphs.
#include "model/analysis/names/bindings.h"
#include "model/analysis/names/training.h"
#include "model/checks/checker.h"
#include "model/ir/labels.h"

#include <unordered_set>

namespace scopelens {
namespace {

using Kind = Binding::Kind;

Text slotsText(const SlotCounts& counts)
{
    return counted(counts.inputs, "input") + " and " + counted(counts.outputs, "output");
}

template <class NodeOrScope> SlotCounts slotsOf(const NodeOrScope& holder)
{
    return {static_cast<int>(holder.inputs.size()), static_cast<int>(holder.outputs.size())};
}

Text mismatchText(const ResolvedModel& resolved, NodeId node, ScopeId body)
{
    const Model& model = resolved.model;
    const SlotCounts asked = slotsAskedOf(resolved, node, body);
    const SlotCounts present = slotsOf(model[body]);
    if (asked == present)
        return "That is too few for " + scopeTitle(model, body) + u'.';
    return Text("So %1 needs %2, but it has %3.").arg(scopeTitle(model, body), slotsText(asked), slotsText(present));
}

/// The slot that an unmatched row does have.
Place spareSlot(const Checker& checker, NodeId node, ScopeId body, const Binding& row)
{
    if (row.nodeInput >= 0 && row.bodyInput < 0)
        return checker.at(checker.names.input(node, row.nodeInput));
    if (row.nodeOutput >= 0 && row.bodyOutput < 0 && checker.model[node].outputs[row.nodeOutput])
        return checker.at(checker.model[node].outputs[row.nodeOutput]);
    if (row.bodyOutput >= 0 && (row.bodyInput < 0 || row.nodeInput >= 0))
        return checker.at(checker.names.output(body, row.bodyOutput));
    return row.bodyInput >= 0 ? checker.at(checker.model[body].inputs[row.bodyInput]) : checker.at(body);
}

void checkArity(Checker& checker, NodeId id)
{
    const Node& node = checker.model[id];
    Texts bodies;
    Texts spare;
    std::vector<Place> related;
    for (const ScopeId body : boundScopes(checker.model, id)) {
        const std::size_t before = related.size();
        for (const Binding& row : bindingsOf(checker.resolved, id, body)) {
            if (row.kind != Kind::Unmatched)
                continue;
            const Place& place = related.emplace_back(spareSlot(checker, id, body, row));
            if (!place.name.empty())
                spare.append(Text::name(place.name));
        }
        if (related.size() > before) {
            bodies.append(mismatchText(checker.resolved, id, body));
            related.push_back(checker.at(body));
        }
    }
    if (related.empty())
        return;
    spare.removeDuplicates();
    checker.add(code::arityMismatch, checker.at(id, related.front().name),
        Text("%1 has %2. %3%4")
            .arg(checker.located(id), slotsText(slotsOf(node)), bodies.join(u' '),
                spare.isEmpty() ? Text() : " Slots are matched by position, which leaves " + listed(spare) + " over."),
        "Add or remove slots until they match. " + QString::fromLatin1(contractText(node)), related);
}

void checkGeneratorCaptures(Checker& checker, NodeId owner, ScopeId body)
{
    std::unordered_set<std::string_view> typed;
    for (const ValueInfo& info : checker.model[body].valueInfos) {
        if (info.type.known())
            typed.insert(info.name);
    }
    for (const ValueId value : checker.names.captures(body)) {
        const std::string_view name = checker.model[value].name;
        if (typed.contains(name))
            continue;
        const ReadId read = checker.names.firstReadWithin(body, value);
        const Type& type = checker.types[value].type;
        Finding& finding = checker.add(code::untypedCapture, checker.at(read),
            Text("%1 and is %2, but the subgraph does not repeat its type. Older versions of ONNX Runtime do "
                 "not pass types into the graphs of %3.")
                .arg(checker.text(read), checker.text(value), plainText(checker.model[owner].opType)),
            Text("Add a value_info for %1%2 to %3, or use ONNX Runtime 1.27 or later.")
                .arg(Text::name(name), type.known() ? " with the type " + typeName(type) : Text(), checker.text(body)),
            {checker.at(value)});
        if (type.known() && checker.assumed.empty())
            finding.repairs = {{"Declare the type of " + Text::name(name) + " in " + checker.text(body),
                edit::Declare{body, std::string(name), withoutFormulas(type)}, true}};
    }
}

void checkGraphArgument(Checker& checker, NodeId call, ScopeId body)
{
    const FunctionId callee = checker.model[call].callee;
    for (const ValueId value : checker.names.captures(body)) {
        const ReadId read = checker.names.firstReadWithin(body, value);
        const Text name = Text::name(checker.model[value].name);
        checker.add(code::graphArgumentCapture, checker.at(read),
            Text("%1, a graph that is passed to the function %2. Where the graph is written, the name means %3, "
                 "but tools look it up inside the function, where the graph runs.")
                .arg(checker.text(read), functionLabel(checker.model, callee), checker.text(value)),
            Text("Define %1 inside the graph, or inline the function at this call.").arg(name),
            {checker.at(value), checker.at(checker.model[callee].body)});
    }
}

void checkTraining(Checker& checker)
{
    std::unordered_set<std::string> updated;
    for (const TrainingBinding& binding : trainingBindings(checker.resolved)) {
        const Text entry = Text("The %1 of %2 stores %3 in %4")
                               .arg(binding.update ? "update_binding" : "initialization_binding",
                                   checker.text(binding.graph), Text::name(binding.output), Text::name(binding.key));
        const auto report = [&](const std::string& name, const Text& why, const Text& fix) {
            Finding& finding = checker.add(code::badTrainingBinding, checker.at(binding.graph, name), entry + why, fix);
            if (binding.initializer)
                finding.related.push_back(checker.at(binding.initializer));
            if (binding.source)
                finding.related.push_back(checker.at(binding.source));
        };
        if (!binding.initializer) {
            report(binding.key, ", which is no initializer. Only initializers keep a value from one step to the next.",
                "Bind it to an initializer of the main graph or of the algorithm.");
        } else if (binding.update && !updated.insert(binding.key).second) {
            report(binding.key, ", which another binding updates already.", "Keep one update for each initializer.");
        }
        if (!binding.source) {
            report(binding.output, ", but " + Text::name(binding.output) + " is not an output of that graph.",
                "Add " + Text::name(binding.output) + " to the graph's outputs, or bind one of those.");
        }
    }
}

} // namespace

void checkBindings(Checker& checker)
{
    for (const NodeId id : checker.model.nodes.ids()) {
        const Node& node = checker.model[id];
        checkArity(checker, id);
        for (const ScopeId body : node.bodies) {
            if (node.callee)
                checkGraphArgument(checker, id, body);
            else if (node.has(Trait::Generator))
                checkGeneratorCaptures(checker, id, body);
        }
    }
    checkTraining(checker);
}

} // namespace scopelens
