// Conditions, counters and state that do not keep their operator's contract.
#include "model/analysis/names/bindings.h"
#include "model/checks/repairs.h"

#include "model/analysis/tracing/origins.h"
#include <algorithm>

namespace scopelens {
namespace {

/// `what` is such as "the condition".
void requireOneElement(Checker& checker, NodeId owner, ReadId id, const Text& what)
{
    const ValueId value = checker.names[id].value;
    if (!value)
        return;
    const Type& type = checker.inference.at(value).type;
    const auto isNotOne = [](const Dimension& dimension) { return dimension.size.value_or(1) != 1; };
    if (type.kind != Type::Kind::Tensor || !type.shape || std::ranges::none_of(*type.shape, isNotOne))
        return;
    const std::string_view name = checker.model[value].name;
    Texts inputs;
    for (const ValueId input : nearestOrigins(checker.resolved, value).inputs) {
        if (input != value)
            inputs.append(Text::name(checker.model[input].name));
    }
    Finding& finding = checker.add(code::badCondition, checker.at(owner, name),
        Text("%1, %2 of %3, is %4, but must have exactly one element.%5")
            .arg(Text::name(name), what, checker.located(owner), typeName(type),
                inputs.isEmpty() ? Text() : " It is computed from the input " + listed(inputs) + u'.'),
        "Reduce it to one element, for instance with ReduceMax or ReduceMin.", {checker.at(id), checker.at(value)});
    if (!checker.names[id].node)
        finding.tools = passesChecker("ONNX Runtime reads only the first element.");
}

void checkLoopInputs(Checker& checker, NodeId loop, const Scope& body)
{
    for (const ValueId input : body.inputs | std::views::take(2)) {
        const Value& value = checker.model[input];
        if (value.declared.shape || (value.declared.known() && value.declared.kind != Type::Kind::Tensor))
            continue;
        const Type scalar{
            Type::Kind::Tensor, value.slot == 0 ? ElementType::Int64 : ElementType::Bool, std::vector<Dimension>()};
        checker
            .add(code::unrankedLoopInput, checker.at(input),
                Text("%1, the %2 of %3, has %4, so its rank is unknown.")
                    .arg(Text::name(value.name), value.slot == 0 ? "iteration number" : "condition",
                        checker.text(value.scope), value.declared.known() ? "a type but no shape" : "no type"),
                Text("Declare %1 as a scalar %2, with an empty shape.")
                    .arg(Text::name(value.name), value.slot == 0 ? "int64" : "bool"),
                {checker.at(loop)})
            .repairs = {{"Declare " + Text::name(value.name) + " as " + typeName(scalar),
            edit::Declare{value.scope, std::string(value.name), scalar}, !typesConflict(value.declared, scalar)}};
    }
}

void checkConditionRank(Checker& checker, NodeId loop, ReadId id, const Value& declared)
{
    const ValueId value = checker.names[id].value;
    const Type type = value ? checker.inference.at(value).provenType() : Type();
    if (elementCount(type) != 1U || !declared.declared.shape || !shapesConflict(type, withoutSizes(declared.declared)))
        return;
    checker
        .add(code::badCondition, checker.at(loop, checker.model[value].name),
            Text("%1, the %2 of %3, is %4, but the body declares its condition %5 as %6.")
                .arg(Text::name(checker.model[value].name), checker.names[id].node ? "condition" : "next condition",
                    checker.located(loop), typeName(type), Text::name(declared.name), typeName(declared.declared)),
            "Give both one rank, with a Squeeze or an Unsqueeze.", {checker.at(id), checker.at(value)})
        .tools = "ONNX Runtime takes it. Compilers that fix each rank may refuse it.";
}

void checkLoop(Checker& checker, NodeId id, ScopeId body, std::span<const Binding> rows)
{
    checkLoopInputs(checker, id, checker.model[body]);
    for (const Binding& row : rows) {
        const bool counts = row.kind == Binding::Kind::Counter;
        if ((counts || row.kind == Binding::Kind::Condition) && row.nodeInput >= 0)
            requireOneElement(
                checker, id, checker.names.input(id, row.nodeInput), counts ? "the trip count" : "the condition");
        if (row.kind != Binding::Kind::Condition)
            continue;
        requireOneElement(checker, id, checker.names.output(body, row.bodyOutput), "the next condition");
        const Value& declared = checker.model[checker.model[body].inputs[row.bodyInput]];
        const std::size_t known = checker.findings.size();
        if (row.nodeInput >= 0)
            checkConditionRank(checker, id, checker.names.input(id, row.nodeInput), declared);
        if (checker.findings.size() == known)
            checkConditionRank(checker, id, checker.names.output(body, row.bodyOutput), declared);
    }
}

void checkResultsOfBody(Checker& checker, NodeId id, ScopeId body, std::span<const Binding> rows)
{
    const Node& node = checker.model[id];
    for (const Binding& row : rows) {
        const ReadId read = row.bodyOutput < 0 ? ReadId() : checker.names.output(body, row.bodyOutput);
        const ValueId value = read ? checker.names[read].value : ValueId();
        if (!value)
            continue;
        const Inference::Entry& entry = checker.inference.at(value);
        const Text name = Text::name(checker.model[value].name);
        const Text type = typeName(entry.type);
        if (row.kind == Binding::Kind::Stacked && entry.type.known() && entry.type.kind != Type::Kind::Tensor) {
            checker.add(code::typeConflict, checker.at(read),
                Text("%1 stacks %2 over its iterations, but that is %3 and no tensor.")
                    .arg(checker.located(id), name, type),
                "Carry it as state instead, or return a tensor.", {checker.at(id)});
        } else if (node.is("Scan") && entry.type.kind == Type::Kind::Tensor && !entry.type.shape && !entry.lacksRule
            && !checker.model[body].outputs[row.bodyOutput].type.shape && !checker.model[body].function) {
            checker.add(code::unshapedScanOutput, checker.at(read),
                Text("%1, an output of the body of %2, has no shape, declared or inferable.")
                    .arg(name, checker.located(id)),
                "Declare the rank of " + name + "; its sizes may stay open.", {checker.at(id), checker.at(value)});
        }
    }
}

void checkState(Checker& checker, NodeId id, const Inference::Carried& carried)
{
    if (carried.changingAxes.empty() && !carried.changesRank)
        return;
    const Value& input = checker.model[carried.input];
    const auto type = [&](Inference::EntryIndex entry) -> const Type& { return checker.inference.entries[entry].type; };
    // The tensors of a sequence may differ.
    if (type(carried.in).kind != Type::Kind::Tensor)
        return;
    const bool fixed = changesDeclaredShape(checker.model, carried);
    const Text name = Text::name(input.name);
    const auto axes = transformed<Texts>(carried.changingAxes, [](int axis) { return QString::number(axis); });
    const Type& second = type(carried.second);
    const bool showsSecond = second != type(carried.initial) && second.shape && !contains(*second.shape, Dimension());

    Finding& finding = checker.add(code::stateChangesShape, checker.at(id, input.name),
        Text("The state %1 of %2 changes %3%4%5.")
            .arg(name, checker.located(id),
                carried.changesRank ? "its rank" : (axes.size() == 1 ? "on axis " : "on axes ") + listed(axes),
                showsSecond ? ", from " + typeName(type(carried.initial)) + " to " + typeName(second) : Text(),
                fixed ? ", though the body declares it as " + typeName(input.declared) : Text()),
        fixed ? "Leave what changes open in the body's declaration of " + name + u'.'
              : "Nothing, unless a runtime refuses it. Then start with the largest size and write into it.",
        {checker.at(carried.input)});
    if (checker.model[id].is("Scan")) {
        finding.severity = Severity::Warning;
        finding.fix = "Use a Loop. The state of a Scan must keep its shape.";
        finding.tools =
            "The full checker and ONNX Runtime refuse it where they can infer both shapes. Otherwise a run fails.";
    } else if (fixed) {
        finding.repairs = repairs::openingShapes(checker, carried.input);
        finding.severity = Severity::Warning;
        finding.tools = passesChecker("ONNX Runtime plans with the declared shape, and may fail once the "
                                      "state has changed.");
    } else if (carried.changesRank) {
        finding.severity = Severity::Warning;
        finding.fix = "Give " + name + " one rank, at the start and in every branch that makes it.";
        finding.tools =
            passesChecker("The body then gets another rank than it was written for, and a run may fail there.");
    }
}

void checkScanCount(Checker& checker, NodeId id)
{
    const Node& node = checker.model[id];
    const Attribute* attribute = node.attribute("num_scan_inputs");
    const std::int64_t* count = attribute ? attribute->first<std::int64_t>() : nullptr;
    if (count && (*count < 1 || *count > std::ssize(node.inputs))) {
        checker
            .add(code::badAttribute, checker.at(id, attribute->name),
                Text("%1 has %2, but its %3 is %4.")
                    .arg(
                        checker.located(id), counted(node.inputs.size(), "input"), Text::name(attribute->name), *count),
                "Count the inputs that are scanned. They come after the states.")
            .tools = code::typeConflict.tools;
    }
}

} // namespace

void checkControlFlow(Checker& checker)
{
    for (const NodeId id : checker.model.nodes.ids()) {
        const Node& node = checker.model[id];
        if (node.bodies.empty() || node.callee)
            continue;
        if (node.is("If") && !node.inputs.empty())
            requireOneElement(checker, id, checker.names.input(id, 0), "the condition");
        if (node.is("Scan"))
            checkScanCount(checker, id);
        const std::vector<Binding> rows = node.is("Loop") || node.is("Scan")
            ? bindingsOf(checker.resolved, id, node.bodies.front())
            : std::vector<Binding>();
        if (rows.empty() || contains(rows, Binding::Kind::Unmatched, &Binding::kind))
            continue;
        if (node.is("Loop"))
            checkLoop(checker, id, node.bodies.front(), rows);
        checkResultsOfBody(checker, id, node.bodies.front(), rows);
        const Inference::Verdict* verdict = checker.inference.verdictOf(id);
        for (const Inference::Carried& carried :
            verdict ? std::span(verdict->carried) : std::span<const Inference::Carried>())
            checkState(checker, id, carried);
    }
}

} // namespace scopelens
