// Names that are defined twice, or in a way that the spec forbids.
#include "model/analysis/names/glow.h"
#include "model/checks/repairs.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/support/name_map.h"

namespace scopelens {
namespace {

Text withSlot(const Checker& checker, ValueId id)
{
    const Value& value = checker.model[id];
    if (value.node)
        return checker.text(id);
    return Text("%1 %2 of %3")
        .arg(value.kind == ValueKind::Input ? "input" : "initializer", value.slot, checker.text(value.scope));
}

bool holdSameData(const Model& model, ValueId one, ValueId other)
{
    if (!isConstant(model, one) || !isConstant(model, other) || !model[one].tensor || !model[other].tensor
        || model[model[one].tensor].type != model[model[other].tensor].type)
        return false;
    try {
        return TensorData(model, model[one].tensor) == TensorData(model, model[other].tensor);
    } catch (const Error&) {
        return false;
    }
}

void reportDuplicate(Checker& checker, ValueId second, ValueId first)
{
    const Value& value = checker.model[second];
    const bool acrossGraphs = value.scope != checker.model[first].scope;
    checker
        .add(code::duplicateDefinition, checker.at(second),
            Text("%1 is defined twice: as %2, and as %3. %4")
                .arg(Text::name(value.name), withSlot(checker, first), withSlot(checker, second),
                    acrossGraphs
                        ? "A training algorithm and the main graph run as one graph, which may define a name only once."
                        : "A graph may define a name only once."),
            "Delete one of the two if they are the same. Otherwise rename one, and the reads that mean it.",
            {checker.at(first)})
        .repairs = repairs::ofDuplicate(checker, second, first, holdSameData(checker.model, second, first));
}

void reportShadowing(Checker& checker, ValueId inner, ValueId outer)
{
    const Value& value = checker.model[inner];
    const Text name = Text::name(value.name);
    Finding& finding = checker.add(code::shadowing, checker.at(inner),
        Text("%1 is %2, and hides the %1 that is %3.").arg(name, checker.text(inner), checker.text(outer)),
        Text("Rename %1 and its reads in %2. If the outer value is meant, delete the inner one.")
            .arg(name, checker.text(value.scope)),
        {checker.at(outer)});
    const bool sameData = holdSameData(checker.model, inner, outer);
    finding.repairs = repairs::ofShadowing(checker, inner, outer, sameData);

    const NodeId owner = checker.model[value.scope].owner;
    if (value.node) {
        finding.message += " A subgraph may not reuse a name that it can see.";
    } else if (value.kind != ValueKind::Input && sameData) {
        finding.severity = Severity::Note;
        finding.message += " Both hold the same values, so no result can change.";
        finding.tools =
            "The spec forbids it, but the checker and ONNX Runtime take it. Optimizers write it themselves.";
    } else if (value.kind != ValueKind::Input) {
        finding.message += " ONNX Runtime may silently use either value.";
        finding.tools = passesChecker("Which value ONNX Runtime takes depends on its optimiser and on what "
                                      "other branches read; onnx's reference evaluator takes the outer one.");
    } else {
        const bool customary = owner && checker.model[owner].has(Trait::Generator);
        finding.severity = customary ? Severity::Note : Severity::Warning;
        finding.message += customary ? " ONNX Runtime's own exporter names its inputs like this."
                                     : " Reads of the name in there mean the input.";
        finding.tools = "The spec forbids it, but the checker passes it and ONNX Runtime uses the inner value.";
    }
}

void checkHiding(Checker& checker, ValueId id)
{
    const ValueId hiddenId = checker.names.hiddenBy(id);
    if (!hiddenId)
        return;
    const Value& value = checker.model[id];
    const Value& hidden = checker.model[hiddenId];
    if (glow::redefines(checker.model, value, hidden))
        return;
    if (value.scope == hidden.scope) {
        reportDuplicate(checker, id, hiddenId);
    } else if (checker.model[value.scope].kind == ScopeKind::TrainingAlgorithm) {
        // In the joined graph, an input and an initializer of one name are one definition.
        const bool isDefault = !value.node && !hidden.node
            && (value.kind == ValueKind::Input) != (hidden.kind == ValueKind::Input)
            && !(value.tensor && hidden.tensor);
        if (!isDefault)
            reportDuplicate(checker, id, hiddenId);
    } else if (checker.model[value.scope].kind != ScopeKind::TrainingInitialization && !checker.model.isOrt()) {
        // The initialization runs on its own, and ONNX Runtime repeats the names that it makes up.
        reportShadowing(checker, id, hiddenId);
    }
}

void checkBodyBorder(Checker& checker, ScopeId id)
{
    const Scope& scope = checker.model[id];
    for (const ValueId input : scope.inputs) {
        const Value& value = checker.model[input];
        if (!value.tensor || checker.model.irVersion < 4)
            continue;
        checker
            .add(code::initializerIsInput, checker.at(input),
                Text("%1 is both %2 and an initializer there. From IR version 4 on, only the main graph may have that.")
                    .arg(Text::name(value.name), withSlot(checker, input)),
                Text("If %1 is a constant, take it off the inputs. If it is fed from outside, delete the initializer.")
                    .arg(Text::name(value.name)),
                scope.owner ? std::vector{checker.at(scope.owner)} : std::vector<Place>())
            .repairs = repairs::ofStoredInput(checker, input);
    }
    for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot) {
        const ReadId output = checker.names.output(id, slot);
        if (const Read& read = checker.names[output]; read.captured()) {
            checker
                .add(code::outerValueReturned, checker.at(output),
                    Text("%1, but it is %2. A subgraph can return only its own values.")
                        .arg(checker.text(output), checker.text(read.value)),
                    Text("Add an Identity node to %1 that reads %2, and return its result.")
                        .arg(checker.text(id), Text::name(scope.outputs[slot].name)),
                    {checker.at(read.value)})
                .repairs = repairs::throughIdentity(checker, output);
        }
    }
}

void checkNodeNames(Checker& checker, const Scope& scope)
{
    NameMap<NodeId> byName(scope.nodes.size());
    for (const NodeId id : scope.nodes) {
        const Node& node = checker.model[id];
        if (NodeId& firstId = byName[node.name]; !firstId) {
            firstId = id;
        } else if (!node.name.empty()) {
            const Node& first = checker.model[firstId];
            checker
                .add(code::duplicateNodeName, checker.at(id, node.name),
                    Text("Two nodes of %1 are called %2: node %3 (%4) and node %5 (%6).")
                        .arg(checker.text(node.scope), Text::name(node.name), first.position, plainText(first.opType),
                            node.position, plainText(node.opType)),
                    "Rename one of them, or leave its name empty. Nothing refers to a node by its name.",
                    {checker.at(firstId, node.name)})
                .repairs = {{"Rename " + checker.located(id), edit::RenameNode{id}, true}};
        }
    }
}

} // namespace

void checkDefinitions(Checker& checker)
{
    for (const ValueId value : checker.model.values.ids())
        checkHiding(checker, value);
    for (const ScopeId id : checker.model.scopes.ids()) {
        const Scope& scope = checker.model[id];
        if ((scope.owner || scope.kind == ScopeKind::FunctionDefault) && !glow::foldsConstants(checker.model, id))
            checkBodyBorder(checker, id);
        if (!checker.model.isOrt())
            checkNodeNames(checker, scope);
    }
}

} // namespace scopelens
