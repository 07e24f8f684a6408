#include "model/targets/targets.h"

#include "model/rewrite/obstacles.h"
#include "model/targets/kernel_checks.h"

namespace scopelens {
namespace {

/// Returns how many sizes stay open for no reason that is known.
std::size_t checkForStaticGraphs(const Report& report, Checker& checker)
{
    const Model& model = checker.model;
    for (const NodeId node : controlFlowOf(model))
        checker.add(
            code::notStatic, checker.at(node), checker.located(node) + " is control flow.", howToRemove(report, node));
    for (const NodeId id : model.nodes.ids()) {
        if (model[id].has(Trait::Generator) || model[id].is("SequenceMap"))
            checker.add(code::notStatic, checker.at(id), checker.located(id) + " is control flow.",
                "No command removes it. Export the model without it.");
    }

    const auto isOpen = [&](ValueId value) {
        const Type& type = checker.types[value].type;
        return !model[value].tensor && !elementCount(type) && checker.inference.isReachable(model[value].scope);
    };
    for (const ValueId input : model[Model::main].inputs) {
        const Type& type = checker.types[input].type;
        if (!isOpen(input))
            continue;
        QStringList sizes;
        for (const Dimension& dimension : type.shape.value_or(std::vector<Dimension>(1)))
            sizes.append(dimension.size >= 0 ? plainText(dimensionText(dimension)) : "N");
        checker.add(code::notStatic, checker.at(input),
            Text("The input %1 %2 has an open size.").arg(Text::name(model[input].name), typeName(type)),
            type.kind == Type::Kind::Tensor
                ? "Fix it with `"
                    + shellLine(
                        {"scopelens", "specialize", "--shape", plainText(model[input].name) + u'=' + sizes.join(u',')})
                    + "`."
                : "No command makes a tensor of it. Export the model with tensors as inputs.");
    }
    // Where a size begins that no shape of an input fixes.
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        bool readsOpenShape = false;
        bool readsData = node.has(Trait::ShapeFromData);
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
            const ValueId operand = checker.names.operand(id, slot);
            readsOpenShape = readsOpenShape || (operand && isOpen(operand));
            readsData = readsData
                || (operand && !model[operand].tensor && !checker.inference.at(operand).value.known()
                    && (slot > 0 || node.inputs.size() == 1 || node.is("Range")));
        }
        const auto open = std::ranges::find_if(node.outputs,
            [&](ValueId output) { return output && isOpen(output) && !checker.inference.at(output).lacksRule; });
        if (open == node.outputs.end() || !node.bodies.empty() || node.callee)
            continue;
        if (node.has(Trait::MakesSequence) && !readsOpenShape)
            checker.add(code::notStatic, checker.at(*open),
                checker.located(id) + " makes the sequence " + Text::name(model[*open].name) + u'.',
                "No command makes tensors of it. Export the model without sequences.");
        else if (node.has(Trait::ShapeFromData) || (readsData && !readsOpenShape))
            checker.add(code::notStatic, checker.at(*open),
                Text("%1 makes %2 %3, whose size depends on data.")
                    .arg(checker.located(id), Text::name(model[*open].name), typeName(checker.types[*open].type)),
                "Unless the values of small inputs decide it, no command can fix it. Export with a fixed size and a "
                "mask.");
    }
    return std::ranges::count_if(model.values.ids(), [&](ValueId value) {
        return !model[model[value].scope].function && isOpen(value) && !checker.names.readsOf(value).empty();
    });
}

} // namespace

std::shared_ptr<const Report> withFurtherChecks(
    std::shared_ptr<const Report> report, const FurtherChecks& checks, const Progress& progress)
{
    if (checks.targets.empty() && !checks.weights)
        return report;
    // The copy's types point into the original.
    const std::shared_ptr<Report> further(new Report(*report), [report](const Report* copy) { delete copy; });
    Checker checker = report->checker();
    if (checks.weights) {
        const std::size_t unread = checkWeightValues(checker, progress);
        further->verdicts += unread == 0 ? "All weights were read." : "Not read: " + counted(unread, "weight") + u'.';
    }
    if (checks.targets.contains(Target::OnnxRuntime))
        further->verdicts += checkKernels(*report, checker, checks.runtime, progress);
    if (checks.targets.contains(Target::TensorRt)) {
        checkForTensorRt(checker);
        further->verdicts +=
            "Held against TensorRT 10's rules for control flow, and not against its list of operators.";
    }
    if (const std::size_t known = checker.findings.size(); checks.targets.contains(Target::Static)) {
        const std::size_t open = checkForStaticGraphs(*report, checker);
        further->verdicts += checker.findings.size() > known ? "The model is not static."
            : open > 0 ? "No control flow was found, but the sizes of " + counted(open, "value") + " are unknown."
                       : "No control flow and no open size was found.";
    }
    further->findings = std::move(checker.findings);
    return further;
}

} // namespace scopelens
