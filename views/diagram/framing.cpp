#include "views/diagram/framing.h"

#include "model/analysis/address/resolved_model.h"
#include "views/diagram/paint/highlight.h"

namespace scopelens {
namespace {

/// A trace of more places cannot be legible at once.
constexpr std::size_t mostFramed = 24;
/// A definition with two reads.
constexpr std::size_t alwaysFramed = 3;
/// With its caption and legend, a diagram of this size makes a page of 1800 × 1400.
constexpr QSizeF framedSize(1760, 1150);

QRectF boundsOfLines(const Diagram& diagram, const Trace& trace)
{
    const Highlight highlight(diagram, std::span(&trace, 1));
    QRectF bounds;
    for (const Cluster& cluster : diagram.clusters) {
        const Highlight::Parts* parts = highlight.on(*cluster.layout);
        if (!parts)
            continue;
        const auto add = [&](const Wire& wire) {
            if (wire.kind == Wire::Kind::Capture || wire.kind == Wire::Kind::Data)
                bounds |= wire.points.boundingRect().translated(cluster.corner);
        };
        for (std::size_t wire = 0; wire < parts->wires.size(); ++wire) {
            if (parts->wires[wire])
                add(cluster.layout->wires[wire]);
        }
        std::ranges::for_each(parts->drawnLines, add);
    }
    return bounds;
}

} // namespace

std::optional<QRectF> boundsOf(const Diagram& diagram, const Trace& trace)
{
    ElementSet places = trace.elements;
    for (const Element& element : trace.elements) {
        if (const auto* id = std::get_if<ReadId>(&element)) {
            const Read& read = diagram.resolved->names[*id];
            places.insert(places.end(), {read.node ? read.node : Element(), read.value ? read.value : Element()});
        }
    }
    std::erase(places, Element());
    QRectF bounds;
    for (const Element& place : places) {
        const auto location = diagram.locate({place, trace.calls});
        if (!location || !location->exact)
            return std::nullopt;
        bounds |= location->rect;
    }
    return bounds | boundsOfLines(diagram, trace);
}

ViewState framing(DiagramBuilder& builder, const DrawingOptions& options, const ViewState& view, const Trace& trace,
    QSizeF room, const Progress& progress)
{
    const ResolvedModel& resolved = *builder.resolved();
    if (trace.elements.empty())
        return view;
    ViewState withFirst = revealing(resolved, view, {trace.elements.front()}, trace.calls);
    if (trace.elements.size() > mostFramed)
        return withFirst;
    const auto before = builder.build(view, options, {progress.stop});
    const auto showsWhole = [&](const Diagram& diagram) {
        const auto bounds = boundsOf(diagram, trace);
        const bool wasLarge = before->size != before->size.boundedTo(framedSize);
        return bounds && bounds->size() == bounds->size().boundedTo(room)
            && (wasLarge || diagram.size == diagram.size.boundedTo(framedSize));
    };
    const ViewState opened = revealing(resolved, view, trace.elements, trace.calls);
    if ((before->partial || opened == view) && showsWhole(*before))
        return view;

    ViewState closed = withAllOpen(view, false);
    closed.listsFunctions = false;
    closed.openLists.clear();
    ViewState excerpt = view;
    excerpt.root = opened.root;
    excerpt.excerpt = {trace.elements, trace.calls};
    std::erase(excerpt.excerpt.around, Element());
    for (const ViewState& candidate : {opened, revealing(resolved, closed, trace.elements, trace.calls), excerpt}) {
        if (candidate != view && showsWhole(*builder.build(candidate, options, {progress.stop})))
            return candidate;
    }
    excerpt.excerpt.neighbours = false;
    const bool hasManyReads = std::holds_alternative<ValueId>(trace.subject) && trace.elements.size() > alwaysFramed;
    return hasManyReads && !showsWhole(*builder.build(excerpt, options, {progress.stop})) ? withFirst : excerpt;
}

} // namespace scopelens
