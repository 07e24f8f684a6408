#include "views/diagram/scene.h"

#include "model/report/report.h"
#include "views/diagram/instances.h"

#include <algorithm>

namespace scopelens {

std::vector<Trace> allTraces(const ResolvedModel& resolved, const SceneRequest& request)
{
    std::vector<Trace> traces = request.traces;
    for (const ValueId value : request.notes.pins) {
        Trace pin = value ? traceOf(resolved, {value}) : Trace();
        const auto isSame = [&](const Trace& trace) { return trace.calls.empty() && trace.elements == pin.elements; };
        if (value && std::ranges::none_of(traces, isSame))
            traces.push_back(std::move(pin));
    }
    return traces;
}

Scene makeScene(
    const SceneRequest& request, std::shared_ptr<const Diagram> diagram, std::shared_ptr<const Report> report)
{
    std::vector<Trace> traces = allTraces(*report->resolved, request);
    return {.diagram = std::move(diagram),
        .report = std::move(report),
        .selection = request.selection,
        .traces = std::move(traces),
        .notes = request.notes.notes,
        .dark = request.dark,
        .allCaptureLines = request.allCaptureLines};
}

} // namespace scopelens
