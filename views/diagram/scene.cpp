#include "views/diagram/scene.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "model/run/run_text.h"

#include <algorithm>

namespace scopelens {
namespace {

/// The request's traces, and then those of its pins that are not among them. All but the first have a colour, as does
/// every pin.
std::vector<Trace> allTraces(const ResolvedModel& resolved, const SceneRequest& request)
{
    std::vector<Trace> traces = request.traces;
    const std::vector<ValueId>& pins = request.notes.pins;
    for (std::size_t index = 1; index < traces.size(); ++index)
        traces[index].colour = traces[index].colour.value_or(pins.size() + index - 1);
    for (std::size_t index = 0; index < pins.size(); ++index) {
        if (!pins[index])
            continue;
        Trace pin = traceOf(resolved, {pins[index]});
        // The trace of a value's only read is that of the value.
        const auto isSame = [&](const Trace& trace) {
            return trace.calls.empty()
                && (trace.elements == pin.elements
                    || (valueOf(resolved, trace.subject) == pins[index] && trace.caption == pin.caption));
        };
        const auto same = std::ranges::find_if(traces, isSame);
        (same == traces.end() ? traces.emplace_back(std::move(pin)) : *same).colour = index;
    }
    return traces;
}

} // namespace

ElementSet annotatedElements(const ResolvedModel& resolved, const SceneRequest& request)
{
    ElementSet elements;
    for (const Trace& trace : allTraces(resolved, request))
        extend(elements, trace.elements);
    for (const PlacedNotes::Entry& note : request.notes.notes)
        elements.push_back(note.element);
    std::erase(elements, Element());
    return elements;
}

void showRun(SceneRequest& request, std::shared_ptr<const Run> run, const Iteration& iteration)
{
    const Culprit culprit = culpritOf(*run);
    const Moment start{std::move(run)};
    request.moment = iteration.empty() ? start.at(culprit.frame) : start.at(iteration);
    if (culprit && iteration.empty() && request.view.excerpt.empty() && !request.view.root)
        request.view = revealing(*start.run->resolved, request.view, {culprit.place.element}, culprit.place.calls);
}

QString captionOf(const Trace& trace, const Moment& moment)
{
    const bool isOfValue = moment.run && !trace.caption.isEmpty() && trace.kind <= Trace::Kind::Selection;
    const QString held =
        isOfValue ? heldText(moment, valueOf(*moment.run->resolved, trace.subject), trace.calls) : QString();
    return held.isEmpty() ? trace.caption : trace.caption + (trace.caption.endsWith(u'.') ? " " : ". ") + held;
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
        .allCaptureLines = request.allCaptureLines,
        .dims = request.dims,
        .changes = request.changes,
        .hints = request.hints,
        .moment = request.moment};
}

} // namespace scopelens
