#include "model/rewrite/edit_steps.h"

#include "model/analysis/tracing/trace.h"
#include "model/rewrite/copy.h"

namespace scopelens {

ScanDirection inputDirection(const Node& node, std::size_t index)
{
    return {node.integer("scan_input_axes", 0, index), node.integer("scan_input_directions", 0, index) != 0};
}

ScanDirection outputDirection(const Node& node, std::size_t index)
{
    return {node.integer("scan_output_axes", 0, index), node.integer("scan_output_directions", 0, index) != 0};
}

void turnScanIntoLoop(GraphEditor& editor, NodeId id)
{
    const Model& model = editor.model;
    const Node& scan = model[id];
    const auto inputs = static_cast<int>(scan.inputs.size());
    const int states = inputs - static_cast<int>(scan.integer("num_scan_inputs", 0));
    const auto isPlain = [&](std::size_t index) {
        return outputDirection(scan, index).axis == 0 && !outputDirection(scan, index).isReversed;
    };
    const ScopeId body = scan.bodies.front();
    if (editor.opsetIn(body) < 11 || states < 0 || states == inputs || std::ssize(model[body].inputs) != inputs
        || !std::ranges::all_of(std::views::iota(std::size_t{0}, scan.outputs.size()), isPlain)
        || std::ranges::any_of(
            scan.attributes, [](const Attribute& attribute) { return !attribute.reference.empty(); }))
        throw noCopy(model,
            nodeText(model, id)
                + " would have to become a Loop. That takes opset 11, and outputs that are stacked forwards on axis "
                  "0.");

    const GraphEditor::Position outside = editor.before(id);
    const GraphEditor::Position start = editor.startOf(body);
    const std::string counter = editor.fresh.like("iteration");
    const std::string condition = editor.fresh.like("condition");
    const std::string shape = editor.compute(outside, "Shape", {std::string(scan.inputs[states])});
    const std::string count =
        editor.compute(outside, "Gather", {shape, editor.integer(outside, inputDirection(scan, 0).axis)});
    for (int slot = inputs - 1; slot >= states; --slot) {
        const auto [axis, isReversed] = inputDirection(scan, slot - states);
        const std::string index =
            isReversed ? editor.compute(start, "Sub", {editor.integer(start, -1), counter}) : counter;
        // The body may have a value of the scanned input's name.
        const std::string whole = editor.compute(outside, "Identity", {std::string(scan.inputs[slot])});
        editor.compute(start, "Gather", {whole, index}, {Attribute::integer("axis", axis)},
            std::string(model[model[body].inputs[slot]].name));
        editor.draft.eraseScopeInput(body, slot);
    }
    editor.draft.setOperator(id, "Loop");
    editor.draft.resizeSlots(id, states, static_cast<int>(scan.outputs.size()));
    editor.draft.insertNodeInput(id, 0, count);
    editor.draft.insertNodeInput(id, 1, "");
    editor.draft.insertScopeInput(body, 0, {counter, tensorType(ElementType::Int64, {})});
    editor.draft.insertScopeInput(body, 1, {condition, tensorType(ElementType::Bool, {})});
    editor.draft.insertScopeOutput(
        body, 0, {editor.compute({body}, "Identity", {condition}), tensorType(ElementType::Bool, {})});
}

} // namespace scopelens
