#include "views/widgets/canvas/emphasis.h"

#include "views/diagram/paint/highlight.h"

namespace scopelens {
namespace {

/// More would be a band, and slow to draw at each move of the mouse.
constexpr std::size_t mostLit = 64;

void addWay(const Diagram& diagram, const Trace& trace, Emphasis& emphasis)
{
    const Highlight highlight(diagram, std::span(&trace, 1));
    for (const ClusterId id : diagram.clusters.ids()) {
        const ClusterLayout& layout = *diagram.clusters[id].layout;
        const Highlight::Parts* parts = highlight.on(layout);
        if (!parts)
            continue;
        for (std::size_t wire = 0; wire < layout.wires.size() && emphasis.wires.size() < mostLit; ++wire) {
            if (parts->wires[wire])
                emphasis.wires.emplace_back(id, layout.wires[wire]);
        }
        for (const Wire& line :
            parts->drawnLines | std::views::take(mostLit - std::min(mostLit, emphasis.wires.size())))
            emphasis.wires.emplace_back(id, line);
    }
}

void addLinesAt(const Diagram& diagram, ClusterId id, const QRectF& box, Emphasis& emphasis)
{
    const ClusterLayout& layout = *diagram.clusters[id].layout;
    const QRectF reach = box.translated(-diagram.clusters[id].corner).marginsAdded(QMarginsF() + 1);
    for (const std::uint32_t index : layout.wireIndex.find(reach).indices) {
        const Wire& wire = layout.wires[index];
        if (!wire.hidden && reach.contains(wire.points.front()) != reach.contains(wire.points.back())
            && emphasis.wires.size() < mostLit)
            emphasis.wires.emplace_back(id, wire);
    }
}

} // namespace

Emphasis emphasisOf(const Diagram& diagram, const Address& address)
{
    Emphasis emphasis{address};
    const std::optional<Location> location = diagram.locate(address);
    if (!location)
        return emphasis;
    const Cluster& cluster = diagram.clusters[location->cluster];
    const Item* item = location->item ? &cluster.layout->items[*location->item] : nullptr;
    if (location->exact && (item ? !item->isTitle() : !cluster.layout->open))
        emphasis.boxes.push_back(location->rect);
    if (const Trace trace = traceOf(*diagram.resolved, address); !trace.elements.empty())
        addWay(diagram, trace, emphasis);
    else if (!emphasis.boxes.empty() && (item || cluster.parent))
        addLinesAt(diagram, item ? location->cluster : cluster.parent, location->rect, emphasis);
    return emphasis;
}

} // namespace scopelens
