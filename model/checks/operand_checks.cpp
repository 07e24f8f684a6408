// What an operator asks of its operands' shapes, and ONNX's own inference lets pass.
#include "model/checks/checker.h"

namespace scopelens {
namespace {

struct ScalarOperands {
    std::string_view opType;
    std::size_t first;
    std::size_t last;
};

constexpr auto scalarOperands = std::to_array<ScalarOperands>({{"Range", 0, 2}, {"Clip", 1, 2}, {"Pad", 2, 2},
    {"CumSum", 1, 1}, {"Trilu", 1, 1}, {"OneHot", 1, 1}, {"Dropout", 1, 2}, {"TopK", 1, 1}, {"NonMaxSuppression", 2, 4},
    {"SequenceAt", 1, 1}, {"SequenceErase", 1, 1}, {"SequenceInsert", 2, 2}, {"QLinearConv", 1, 2},
    {"QLinearConv", 6, 7}, {"ConvInteger", 2, 2}, {"DFT", 1, 2}, {"STFT", 1, 1}, {"STFT", 3, 3}, {"HannWindow", 0, 0},
    {"HammingWindow", 0, 0}, {"BlackmanWindow", 0, 0}, {"MelWeightMatrix", 0, 4}});

Type operandType(const Checker& checker, NodeId node, std::size_t slot)
{
    const ValueId value = checker.names.operand(node, slot);
    return value ? checker.inference.at(value).provenType() : Type();
}

void checkScalars(Checker& checker, NodeId id, const ScalarOperands& operands)
{
    const Node& node = checker.model[id];
    for (std::size_t slot = operands.first; slot <= operands.last; ++slot) {
        const Type type = operandType(checker, id, slot);
        // Exporters hand a list of one to all of these, and only for a Range do runtimes mind.
        const auto isWrong = [&](const Dimension& dimension) { return node.is("Range") || dimension.size > 1; };
        if (!type.shape || std::ranges::none_of(*type.shape, isWrong))
            continue;
        const ReadId read = checker.names.input(id, slot);
        const Text name = Text::name(node.inputs[slot]);
        checker.add(code::nonScalarOperand, checker.at(id, node.inputs[slot]),
            Text("%1 takes %2 %3%4 as input %5, which must be a scalar.")
                .arg(checker.located(id), name, typeName(type), Text::aside(checker.origin(checker.names[read].value)),
                    slot),
            "Make " + name + " a scalar, with a Squeeze or with a Gather of one index.",
            {checker.at(read), checker.at(checker.names[read].value)});
    }
}

void checkScale(Checker& checker, NodeId id)
{
    const Node& node = checker.model[id];
    const Type data = operandType(checker, id, 0);
    const Type scale = operandType(checker, id, 1);
    const Attribute* written = node.attribute("axis");
    if (!data.shape || !scale.shape || scale.shape->size() != 1 || scale.shape->front().size <= 1
        || node.integer("block_size", 0) != 0 || (written && !written->reference.empty()))
        return;
    const auto rank = std::ssize(*data.shape);
    const std::int64_t given = node.integer("axis", 1);
    const auto axis = axisIndex(given, data.shape->size());
    const Dimension& count = scale.shape->front();
    if (axis && (!(*data.shape)[*axis].size || (*data.shape)[*axis] == count))
        return;
    Finding& finding = checker.add(code::perAxisScale, checker.at(id, node.inputs[1]),
        Text("%1 has %2 for %3axis %4 of %5 %6, which does not have that size.")
            .arg(checker.located(id), counted(count.size.value_or(0), "scale"), written ? "" : "the default ", given,
                Text::name(node.inputs[0]), typeName(data)),
        "Set the attribute axis to the one that was quantized, or quantize again.",
        {checker.at(checker.names.input(id, 1))});
    for (std::int64_t other = 0; other < rank; ++other) {
        if ((*data.shape)[other] != count)
            continue;
        const bool isOnly = std::ranges::count(*data.shape, count) == 1;
        finding.repairs.push_back({Text("Set axis=%1 on %2").arg(other, checker.text(id)),
            edit::SetAttribute{id, Attribute::integer("axis", other)}, isOnly && !written});
        if (isOnly)
            finding.fix = "Set axis=" + QString::number(other) + ", which fits.";
    }
}

void checkSqueeze(Checker& checker, NodeId id)
{
    const Node& node = checker.model[id];
    const Type type = operandType(checker, id, 0);
    if (node.attribute("axes") || (node.inputs.size() > 1 && !node.inputs[1].empty()) || !type.shape
        || node.outputs.empty() || !node.outputs.front()
        || checker.inference.at(node.outputs.front()).provenType().shape)
        return;
    checker.add(code::unrankedSqueeze, checker.at(id, checker.model[node.outputs.front()].name),
        Text("%1 has no axes, so its rank depends on whether an open size of %2 %3 is 1.")
            .arg(checker.located(id), Text::name(node.inputs[0]), typeName(type)),
        "Name the axes to squeeze, as in x.squeeze(0).", {checker.at(node.outputs.front())});
}

} // namespace

void checkOperands(Checker& checker)
{
    const auto reported = transformed<std::set<NodeId>>(
        shapeFailures(checker.findings), [](const Finding* finding) { return finding->place.node; });
    for (const NodeId id : checker.model.nodes.ids()) {
        const Node& node = checker.model[id];
        if (!node.domain.empty() || node.callee || checker.model.isGlow() || reported.contains(id)
            || !checker.inference.isReachable(node.scope))
            continue;
        for (const ScalarOperands& operands : scalarOperands) {
            if (node.opType == operands.opType)
                checkScalars(checker, id, operands);
        }
        if (node.is("QuantizeLinear") || node.is("DequantizeLinear"))
            checkScale(checker, id);
        else if (node.is("Squeeze"))
            checkSqueeze(checker, id);
    }
}

} // namespace scopelens
