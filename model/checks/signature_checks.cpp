// The inputs and outputs that graphs and functions list, and the slots of calls.
#include "model/checks/repairs.h"
#include "model/ir/labels.h"

#include <map>
#include <set>

namespace scopelens {
namespace {

void checkListedNames(Checker& checker, ScopeId id)
{
    const Scope& scope = checker.model[id];
    const bool isFunction = scope.kind == ScopeKind::Function;
    const ToolVerdict ofFunction = passesChecker("ONNX Runtime refuses the model, with a message about an empty name.");
    for (const ValueId input : scope.inputs) {
        if (checker.model[input].name.empty() && !isFunction)
            checker.add(code::badSignature, checker.at(input),
                Text("Input %1 of %2 has no name.").arg(checker.model[input].slot, checker.text(id)),
                "Give it one, even if nothing reads it.");
    }
    std::set<std::string_view> seen;
    for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot) {
        const ReadId read = checker.names.output(id, slot);
        const std::string& name = scope.outputs[slot].name;
        const ValueId value = checker.names[read].value;
        if (!name.empty() && !isFunction)
            continue;
        const Text output = Text("Output %1 of %2").arg(slot, checker.text(id));
        const Text throughIdentity =
            "Pass " + Text::name(name) + " through an Identity node, and list the result there.";
        if (name.empty()) {
            Finding& finding = checker.add(code::badSignature, checker.at(read), output + " has no name.",
                "Name the value that it returns, or take it off the list.");
            finding.tools = isFunction ? ofFunction : finding.tools;
        } else if (!seen.insert(name).second) {
            checker
                .add(code::badSignature, checker.at(read),
                    output + " is " + Text::name(name) + " again. A function may list an output only once.",
                    throughIdentity)
                .repairs = repairs::throughIdentity(checker, read);
        } else if (value && !checker.model[value].node) {
            Finding& finding = checker.add(code::badSignature, checker.at(read),
                output + " is its input " + Text::name(name) + ". A function must compute what it returns.",
                throughIdentity, {checker.at(value)});
            finding.tools = ofFunction;
            finding.repairs = repairs::throughIdentity(checker, read);
        }
    }
}

/// Bare graphs and old files are often written without them.
void checkInputTypes(Checker& checker)
{
    for (const ValueId input : checker.model[Model::main].inputs) {
        const Value& value = checker.model[input];
        if (!value.declared.known() && !value.tensor && !value.name.empty() && checker.model.irVersion > 0)
            checker.add(code::badSignature, checker.at(input),
                Text::name(value.name) + ", an input of the model, has no type.",
                "Declare its element type and its shape.");
    }
}

void checkCall(Checker& checker, NodeId id)
{
    const Node& call = checker.model[id];
    const Scope& body = checker.model[checker.model[call.callee].body];
    const Text function = functionLabel(checker.model, call.callee);
    const auto resizing = [&](std::size_t inputs, std::size_t outputs) {
        return repairs::List{{"Give " + checker.located(id) + " the slots of " + function,
            edit::ResizeSlots{id, static_cast<int>(inputs), static_cast<int>(outputs)}, true}};
    };
    // A spare slot with a name has a finding of its own.
    const auto reportBlanks = [&](const char* noun, std::size_t count, const char* verb,
                                  std::size_t wanted) -> Finding& {
        return checker.add(code::callSlots, checker.at(id),
            Text("%1 has %2, but %3 %4 %5. A blank one counts too.")
                .arg(checker.located(id), counted(count, noun), function, verb, wanted),
            Text("Take the blank %1s off the end of the list.").arg(noun));
    };
    if (call.inputs.size() > body.inputs.size()
        && std::ranges::all_of(call.inputs.subspan(body.inputs.size()), &std::string_view::empty))
        reportBlanks("input", call.inputs.size(), "takes", body.inputs.size()).repairs =
            resizing(body.inputs.size(), call.outputs.size());
    if (call.outputs.size() > body.outputs.size()
        && std::ranges::none_of(call.outputs.subspan(body.outputs.size()), &ValueId::operator bool))
        reportBlanks("output", call.outputs.size(), "gives", body.outputs.size()).repairs =
            resizing(std::min(call.inputs.size(), body.inputs.size()), body.outputs.size());
    if (call.outputs.size() < body.outputs.size() && !body.outputs.back().name.empty()) {
        const std::string& name = body.outputs[call.outputs.size()].name;
        Finding& finding = checker.add(code::callSlots, checker.at(id, name),
            Text("%1 leaves out the output %2 of %3.").arg(checker.located(id), Text::name(name), function),
            "List every output at the call. One that is not needed may be blank.",
            {checker.at(checker.names.output(checker.model[call.callee].body, call.outputs.size()))});
        finding.severity = Severity::Error;
        finding.tools = "The full checker refuses it, and ONNX Runtime crashes on it.";
        finding.repairs = resizing(call.inputs.size(), body.outputs.size());
    }
}

void checkFunctionIds(Checker& checker)
{
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, FunctionId> latest;
    for (const FunctionId id : checker.model.functions.ids()) {
        const Function& function = checker.model[id];
        if (const FunctionId earlier = std::exchange(latest[{function.domain, function.name, function.overload}], id)) {
            checker.add(code::duplicateFunction, checker.at(function.body, function.name),
                Text("The model has two functions called %1, numbers %2 and %3. Calls are shown with the last.")
                    .arg(functionLabel(checker.model, id), earlier.index(), id.index()),
                "Delete one, or give it another name or overload.", {checker.at(checker.model[earlier].body)});
        }
    }
}

} // namespace

void checkSignatures(Checker& checker)
{
    for (const ScopeId scope : checker.model.scopes.ids())
        checkListedNames(checker, scope);
    if (!checker.model.isGlow())
        checkInputTypes(checker);
    checkFunctionIds(checker);
    for (const Function& function : checker.model.functions) {
        for (const NodeId call : function.calls)
            checkCall(checker, call);
    }
}

} // namespace scopelens
