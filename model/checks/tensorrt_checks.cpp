// The limits that TensorRT 10 has for control flow.
#include "model/analysis/names/bindings.h"
#include "model/checks/checker.h"

namespace scopelens {
namespace {

bool givesShapeTo(const Node& node, int slot)
{
    constexpr std::array afterData{"Slice", "Reshape", "Expand", "Tile", "Pad", "Resize", "TopK", "Split"};
    return node.is("Range") || node.is("ConstantOfShape") || (node.is("OneHot") && slot == 1)
        || (slot > 0 && !(node.is("Pad") && slot == 2) && node.domain.empty() && contains(afterData, node.opType));
}

/// The nearest read that takes the value, or something computed from it, as a shape; none where there is none.
ReadId useAsShape(const Checker& checker, ValueId state)
{
    std::vector values{state};
    std::set seen{state};
    for (std::size_t next = 0; next < values.size(); ++next) {
        for (const ReadId id : checker.names.readsOf(values[next])) {
            const Read& read = checker.names[id];
            if (!read.node || checker.model[read.node].has(Trait::ReadsOnlyShape))
                continue;
            if (givesShapeTo(checker.model[read.node], read.slot))
                return id;
            std::ranges::copy_if(checker.model[read.node].outputs, std::back_inserter(values),
                [&](ValueId output) { return output && seen.insert(output).second; });
        }
    }
    return {};
}

void checkLoopForTensorRt(Checker& checker, NodeId id)
{
    const ScopeId body = checker.model[id].bodies.front();
    const Inference::Verdict* verdict = checker.inference.verdictOf(id);
    for (const Binding& row : bindingsOf(checker.resolved, id, body)) {
        const ValueId state = row.kind == Binding::Kind::Carried && row.bodyInput >= 0
            ? checker.model[body].inputs[row.bodyInput]
            : ValueId();
        if (const ReadId use = state ? useAsShape(checker, state) : ReadId()) {
            checker
                .add(code::tensorRtLimit, checker.at(state),
                    Text("The state %1 of %2 reaches input %3 of %4, which takes it as a shape. TensorRT 10 cannot use "
                         "state so.")
                        .arg(Text::name(checker.model[state].name), checker.located(id), checker.names[use].slot,
                            checker.text(checker.names[use].node)),
                    "Pick with a Gather in place of a Slice, or unroll the Loop.", {checker.at(id), checker.at(use)})
                .tools = "TensorRT is reported to say that a recurrence \"can not be used as shape tensor\".";
        } else if (row.kind == Binding::Kind::Stacked && row.bodyOutput >= 0 && checker.model[id].is("Loop") && verdict
            && !verdict->iterations.size) {
            const ReadId read = checker.names.output(body, row.bodyOutput);
            checker.add(code::tensorRtLimit, checker.at(id, checker.model[body].outputs[row.bodyOutput].name),
                Text("%1 stacks %2, and its count is not fixed. TensorRT 10 cannot give a stacked output a length that "
                     "varies.")
                    .arg(checker.located(id), Text::name(checker.model[body].outputs[row.bodyOutput].name)),
                "Carry a tensor of the largest length as state, and write into it.", {checker.at(read)});
        }
    }
}

bool branchesDifferInRank(const Checker& checker, const Finding& finding)
{
    std::set<std::size_t> ranks;
    for (const Place& place : finding.related) {
        if (const auto& shape = checker.types[checker.names[std::get<ReadId>(place.element)].value].type.shape)
            ranks.insert(shape->size());
    }
    return ranks.size() > 1;
}

} // namespace

void checkForTensorRt(Checker& checker)
{
    for (Finding& finding : checker.findings) {
        if (finding.code == code::stateChangesShape.name) {
            finding.tools = "TensorRT 10 needs state to keep its shape.";
            finding.fix = "Start with the largest size and write into it, or unroll the Loop.";
        } else if (finding.code == code::branchShapeDiffers.name && branchesDifferInRank(checker, finding)) {
            const Inference::Verdict* verdict = checker.inference.verdictOf(finding.place.node);
            finding.tools =
                "TensorRT 10 needs both branches to give one rank. From 11.1 on, a constant condition is exempt.";
            finding.fix = verdict && verdict->taken
                ? "The If is decided, so `scopelens specialize` removes it."
                : "Reshape in one branch, or let `scopelens specialize` decide the If for given shapes.";
        } else {
            continue;
        }
        finding.severity = std::max(finding.severity, Severity::Warning);
    }
    std::vector<Place> containers;
    for (const ValueId value : checker.model.values.ids()) {
        if (const Type::Kind kind = checker.types[value].type.kind;
            kind == Type::Kind::Sequence || kind == Type::Kind::Optional)
            containers.push_back(checker.at(value));
    }
    if (!containers.empty())
        checker.add(code::tensorRtLimit, containers.front(),
            Text("%1 is the first of %2 that are sequences or optionals, and TensorRT 10 has neither.")
                .arg(Text::name(containers.front().name), counted(containers.size(), "value")),
            "Export with tensors in place of lists.", {containers.begin() + 1, containers.end()});
    for (const NodeId id : checker.model.nodes.ids()) {
        if ((checker.model[id].is("Loop") || checker.model[id].is("Scan")) && checker.model[id].bodies.size() == 1)
            checkLoopForTensorRt(checker, id);
    }
}

} // namespace scopelens
