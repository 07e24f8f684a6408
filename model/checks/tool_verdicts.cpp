// What the checker and ONNX Runtime do with a fault depends on where it is. A code's own sentence is for the main
// graph.
#include "model/analysis/names/calls.h"
#include "model/checks/checker.h"

#include <algorithm>

namespace scopelens {
namespace {

bool isOneOf(const Finding& finding, std::initializer_list<Code> codes)
{
    return contains(codes, finding.code, &Code::name);
}

bool isInTraining(const Model& model, ScopeId scope)
{
    while (model[scope].owner)
        scope = model[scope].parent;
    return model[scope].kind == ScopeKind::TrainingAlgorithm || model[scope].kind == ScopeKind::TrainingInitialization;
}

/// By the main graph, directly or through others.
Table<FunctionId, bool> calledFunctions(const Model& model)
{
    Table<FunctionId, bool> called(model.functions.size());
    std::vector<FunctionId> waiting;
    for (const FunctionId function : model.functions.ids()) {
        if (std::ranges::any_of(model[function].calls, [&](NodeId call) { return !model[model[call].scope].function; }))
            waiting.push_back(function);
    }
    for (const Successors graph = callGraph(model); !waiting.empty();) {
        const FunctionId function = takeLast(waiting);
        if (!called[function]) {
            for (const std::uint32_t callee : graph[function.index()])
                waiting.emplace_back(callee);
        }
        called[function] = true;
    }
    return called;
}

bool needsInference(const Finding& finding)
{
    return isOneOf(finding,
        {code::typeConflict, code::operandType, code::shapeMismatch, code::arityMismatch, code::declaredShape});
}

void judgeUncalled(Finding& finding)
{
    if (needsInference(finding)
        || isOneOf(finding,
            {code::unknownFunction, code::duplicateNodeName, code::unknownAttributeRef, code::callSlots,
                code::badCondition, code::unrankedLoopInput})
        || finding.tools.checkerPasses) {
        finding.severity = std::min(finding.severity, Severity::Warning);
        finding.tools = "The checker and ONNX Runtime take the model, since nothing calls this function.";
    } else if (isOneOf(finding,
                   {code::undefinedName, code::notVisible, code::useBeforeDefinition, code::duplicateDefinition,
                       code::unknownOperator, code::badAttribute, code::badOperands})) {
        finding.tools = "The checker refuses the model. ONNX Runtime takes it, since nothing calls this function.";
    }
}

void judgeByPlace(const Checker& checker, Finding& finding)
{
    const Model& model = checker.model;
    const Place& place = finding.place;
    const bool inFunction = model[place.scope].kind == ScopeKind::Function;
    if (isOneOf(finding, {code::undefinedName, code::notVisible}) && !place.node) {
        finding.tools = inFunction
            ? passesChecker("ONNX Runtime refuses the model, with a message about an empty name.")
            : "The checker says that it \"is not an output of any node in graph\". ONNX Runtime refuses the model.";
    } else if (isOneOf(finding, {code::duplicateDefinition}) && inFunction && !place.node) {
        finding.tools = "The checker refuses the model. ONNX Runtime takes it, and uses one of the two.";
    } else if (isOneOf(finding, {code::useBeforeDefinition}) && inFunction) {
        finding.tools =
            "The checker says that the nodes \"must be topologically sorted\". ONNX Runtime refuses it too.";
    } else if (isOneOf(finding, {code::arityMismatch}) && model[place.node].callee) {
        finding.tools = "The checker passes it, also with full_check. ONNX Runtime refuses the model.";
    }
}

} // namespace

void adjustToolVerdicts(Checker& checker)
{
    const Table<FunctionId, bool> called = calledFunctions(checker.model);
    for (Finding& finding : checker.findings) {
        const FunctionId function = checker.model[finding.place.scope].function;
        judgeByPlace(checker, finding);
        if (isInTraining(checker.model, finding.place.scope))
            finding.tools = code::badTrainingBinding.tools;
        else if (function && !called[function] && finding.severity > Severity::Note
            && !isOneOf(finding, {code::duplicateFunction}))
            judgeUncalled(finding);
    }
}

} // namespace scopelens
