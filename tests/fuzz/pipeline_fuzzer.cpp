// Read, resolve, infer, check, lay out and write. ONNX's rules may crash, which ends only their own process.
#include "model/report/report.h"
#include "tests/fuzz/fuzzer.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto model = fuzz::tryToRead(fuzz::bytesOf(data, size));
    if (!model)
        return -1;
    const auto resolved = std::make_shared<ResolvedModel>(model);
    const auto report = makeReport(resolved, {.infer = size % 3 != 1});
    // The size stands in for the user's choices, so that a seed is an ordinary model.
    ViewState view{.openDepth = size % 5 == 0 ? 1 : ViewState::allLevels,
        .shortLists = size % 2 != 0,
        .groupsOpen = size % 17 > 5};
    const DrawingOptions options{.foldConstants = size % 3 != 0,
        .showTypes = size % 7 == 0,
        .leftToRight = size % 4 == 0,
        .groups = size % 11 > 3,
        .foldShapes = size % 13 > 4,
        .showAttributes = true};
    for (const NodeId node : model->nodes.ids()) {
        if (const FunctionId callee = (*model)[node].callee; callee && size % 2 == 0)
            view.chosen[{.scope = (*model)[callee].body, .calls = {node}}] = true;
    }
    sceneAsSvg({.diagram = DiagramBuilder(resolved).build(view, options), .report = report});
    return 0;
}
