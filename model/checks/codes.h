#pragma once

#include "model/checks/finding.h"

#include <array>
#include <string_view>

namespace scopelens {

/// One kind of finding.
struct Code {
    std::string_view name;
    Severity severity; ///< A check may lower it for a milder case.
    ToolVerdict tools;
};

namespace code {

inline constexpr Code undefinedName{"undefined-name", Severity::Error,
    "The checker says that the nodes \"must be topologically sorted\", though no order would help. ONNX Runtime "
    "refuses the model."};
inline constexpr Code notVisible{"not-visible", Severity::Error, undefinedName.tools};
inline constexpr Code useBeforeDefinition{"use-before-definition", Severity::Error,
    "The checker says that the nodes \"must be topologically sorted\". ONNX Runtime sorts the main graph itself, but "
    "refuses a subgraph that is out of order."};
inline constexpr Code cycle{"cycle", Severity::Error,
    "The checker says that the nodes \"must be topologically sorted\". ONNX Runtime says that \"the graph is not "
    "acyclic\" and names nothing."};
inline constexpr Code duplicateDefinition{"duplicate-definition", Severity::Error,
    "The checker refuses the model. So does ONNX Runtime, except that of two initializers of the main graph it takes "
    "the last, with a warning."};
inline constexpr Code shadowing{"shadowing", Severity::Error,
    "The checker refuses the model as not in \"single static assignment\" form. ONNX Runtime refuses it too, unless "
    "its own sorting happens to put the outer node last."};
inline constexpr Code outerValueReturned{"outer-value-returned", Severity::Error,
    "The checker says that it \"is not an output of any node in graph\". ONNX Runtime refuses the model and asks for "
    "an Identity."};
inline constexpr Code arityMismatch{
    "arity-mismatch", Severity::Error, "The checker notices it only with full_check. ONNX Runtime refuses the model."};
inline constexpr Code typeConflict{"type-conflict", Severity::Error, arityMismatch.tools};
inline constexpr Code shapeMismatch{"shape-mismatch", Severity::Error, arityMismatch.tools};
inline constexpr Code operandType{"operand-type", Severity::Error, arityMismatch.tools};
inline constexpr Code unknownOperator{
    "unknown-operator", Severity::Error, "The checker and ONNX Runtime refuse the model."};
inline constexpr Code badAttribute{"bad-attribute", Severity::Error, unknownOperator.tools};
inline constexpr Code badOperands{"bad-operands", Severity::Error, unknownOperator.tools};
inline constexpr Code badSignature{"bad-signature", Severity::Error, unknownOperator.tools};
inline constexpr Code duplicateFunction{"duplicate-function", Severity::Error,
    "The checker refuses the model from ONNX 1.22 on. ONNX Runtime runs the last."};
inline constexpr Code badTensorData{"bad-tensor-data", Severity::Error,
    "ONNX Runtime refuses the model. The checker notices only data that is absent or in the wrong field."};
inline constexpr Code declaredShape{"declared-shape", Severity::Warning,
    "The checker refuses it with full_check. ONNX Runtime warns, and goes on without the shape."};
inline constexpr Code callSlots{"call-slots", Severity::Warning, passesChecker("ONNX Runtime refuses the model.")};
inline constexpr Code badCondition{"bad-condition", Severity::Warning,
    "The checker notices it at most with full_check. ONNX Runtime refuses the model or fails when it gets there."};
inline constexpr Code unshapedScanOutput{"unshaped-scan-output", Severity::Warning,
    passesChecker("ONNX Runtime loads the model and fails when the Scan runs.")};
inline constexpr Code stateChangesShape{"state-changes-shape", Severity::Note,
    "The checker and ONNX Runtime accept it. TensorRT is reported to refuse it."};
inline constexpr Code initializerIsInput{"initializer-is-input", Severity::Error,
    "The checker notices it only with full_check. ONNX Runtime runs a spare input at the end of the list; on one "
    "that a Loop feeds, versions up to 1.30 crash."};
inline constexpr Code recursiveFunction{"recursive-function", Severity::Error,
    "The checker refuses the model. Runtimes expand calls in place, which would never end."};
inline constexpr Code unknownAttributeRef{"unknown-attribute-ref", Severity::Error,
    "ONNX Runtime drops the attribute, and computes with the operator's default. Only where there is none do it and "
    "the full checker refuse the model."};
inline constexpr Code badTrainingBinding{
    "bad-training-binding", Severity::Error, "Neither the checker nor ONNX Runtime looks at training information."};
inline constexpr Code untypedCapture{"untyped-capture", Severity::Warning,
    "The model is valid, but ONNX Runtime before 1.27 says that the value \"does not have type information set by "
    "parent node\"."};
inline constexpr Code orderDependentName{"order-dependent-name", Severity::Warning,
    passesChecker("ONNX Runtime sorts the nodes anew, and may then refuse the model as not in \"single "
                  "static assignment\" form.")};
inline constexpr Code storedCapturesDiffer{"stored-captures-differ", Severity::Error,
    "ONNX Runtime hands the bodies of an .ort file only the values on the stored list."};
inline constexpr Code graphArgumentCapture{"graph-argument-capture", Severity::Warning,
    "The checker looks the name up at the call. The full check, ONNX Runtime and the inliner look inside the "
    "function first, and fail or silently take a value from there."};
inline constexpr Code unknownFunction{"unknown-function", Severity::Warning,
    passesChecker("ONNX Runtime refuses it, unless it has a kernel of that name.")};
inline constexpr Code missingOpsetImport{"missing-opset-import", Severity::Warning,
    "The checker says \"No opset import for domain\". ONNX Runtime refuses it in a function, and elsewhere may "
    "assume a version for the domains that it knows."};
inline constexpr Code duplicateNodeName{"duplicate-node-name", Severity::Warning,
    passesChecker("ONNX Runtime refuses the model for \"two nodes with same node name\".")};
inline constexpr Code unrankedLoopInput{"unranked-loop-input", Severity::Warning,
    passesChecker("ONNX Runtime loads the model and can fail when the Loop runs.")};
inline constexpr Code missingExternalData{"missing-external-data", Severity::Warning,
    "ONNX Runtime refuses the model. So does the checker, unless the file is only too short."};
inline constexpr Code branchShapeDiffers{"branch-shape-differs", Severity::Note,
    "The checker and ONNX Runtime accept it from opset 11 on. TensorRT is reported to refuse it."};
inline constexpr Code unusedInitializer{
    "unused-initializer", Severity::Note, passesChecker("ONNX Runtime removes it with a warning.")};

inline constexpr Code nonScalarOperand{"non-scalar-operand", Severity::Warning,
    "The checker notices it at most with full_check. ONNX Runtime takes a list of one, and fails on a longer one. "
    "Other "
    "runtimes may refuse both."};
inline constexpr Code perAxisScale{
    "per-axis-scale", Severity::Warning, passesChecker("ONNX Runtime fails when it gets there.")};
inline constexpr Code bakedDimension{
    "baked-dimension", Severity::Warning, passesChecker("A run with any other size fails at this node.")};
inline constexpr Code unrankedSqueeze{"unranked-squeeze", Severity::Note,
    "The checker and ONNX Runtime accept it. Providers that need every rank, such as CoreML, refuse it."};
inline constexpr Code fedShape{"fed-shape", Severity::Warning,
    "ONNX Runtime refuses another rank or number, except for a scalar. It does not compare sizes that share a name."};

// Only on request.
inline constexpr Code nonfiniteWeight{
    "nonfinite-weight", Severity::Warning, passesChecker("ONNX Runtime computes with it.")};
inline constexpr Code missingKernel{
    "missing-kernel", Severity::Error, passesChecker("ONNX Runtime refuses the model, and names only the first.")};
inline constexpr Code runtimeRefuses{"runtime-refuses", Severity::Error, "This is ONNX Runtime's own answer."};
inline constexpr Code tensorRtLimit{
    "tensorrt-limit", Severity::Warning, "This follows TensorRT 10's documents. TensorRT itself was not asked."};
inline constexpr Code notStatic{
    "not-static", Severity::Error, "Most NPU compilers, and CUDA graph capture, refuse it."};

inline constexpr std::array all{&undefinedName, &notVisible, &useBeforeDefinition, &cycle, &duplicateDefinition,
    &shadowing, &outerValueReturned, &arityMismatch, &typeConflict, &shapeMismatch, &operandType, &unknownOperator,
    &badAttribute, &badOperands, &badSignature, &duplicateFunction, &badTensorData, &declaredShape, &callSlots,
    &badCondition, &unshapedScanOutput, &stateChangesShape, &initializerIsInput, &recursiveFunction,
    &unknownAttributeRef, &badTrainingBinding, &storedCapturesDiffer, &untypedCapture, &orderDependentName,
    &graphArgumentCapture, &unknownFunction, &missingOpsetImport, &duplicateNodeName, &unrankedLoopInput,
    &missingExternalData, &branchShapeDiffers, &unusedInitializer, &nonScalarOperand, &perAxisScale, &bakedDimension,
    &unrankedSqueeze, &fedShape, &nonfiniteWeight, &missingKernel, &runtimeRefuses, &tensorRtLimit, &notStatic};

} // namespace code

} // namespace scopelens
