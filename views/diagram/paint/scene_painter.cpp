#include "views/diagram/paint/scene_painter.h"

#include "views/diagram/paint/painter_surface.h"

namespace scopelens {
namespace {

/// In pixels: groups of items thinner than this are one blot.
constexpr double itemGrain = 3;
constexpr double wireGrain = 6;
constexpr double smallestCluster = 3;
constexpr double leastCaptureScale = 0.06;
constexpr std::size_t mostShapes = 2500;
constexpr std::size_t mostSmoothWires = 700;
/// A line that slants across the whole view costs as much as a hundred short ones.
constexpr std::size_t mostSmoothCrossings = 8;
constexpr std::size_t mostPassingCrossings = 60;
/// Strokes, ports and arrowheads reach beyond the rectangles that are indexed.
constexpr double overhang = 8;

bool isDetail(const Item& item, double scale)
{
    return !item.isBox() && (!item.captured || scale < leastCaptureScale);
}

/// What is in view, with ever larger groups taken as crowds until few enough are left.
RectIndex::Found findFew(const RectIndex& index, const QRectF& visible, double grain)
{
    RectIndex::Found found = index.find(visible, grain);
    while (grain > 0 && found.indices.size() > mostShapes)
        found = index.find(visible, grain *= 2);
    return found;
}

/// Many lines that cross the view side by side are a band, and thin ones look the same. Of those that only pass,
/// a sample will do.
void paintCrossings(PainterSurface& surface, const SceneRenderer& renderer, const Cluster& cluster,
    const std::vector<const Wire*>& wires, const QRectF& visible, bool highlighted)
{
    const std::size_t stride = wires.size() / mostPassingCrossings + 1;
    surface.setFinish(wires.size() <= mostSmoothCrossings ? Finish::Smooth
            : stride == 1                                 ? Finish::Thin
                                                          : Finish::Jagged);
    std::size_t ending = 0;
    for (std::size_t position = 0; position < wires.size(); ++position) {
        const Wire& wire = *wires[position];
        const bool ends = visible.contains(wire.points.front()) || visible.contains(wire.points.back());
        if (position % stride == 0 || (ends && ++ending <= mostPassingCrossings))
            renderer.drawWire(surface, cluster, wire, highlighted);
    }
}

/// Thousands of lines in one view are a solid band, and a sample of them drawn roughly looks the same.
void paintWires(PainterSurface& surface, const SceneRenderer& renderer, const Cluster& cluster,
    const std::vector<std::uint32_t>& indices, const QRectF& visible, bool highlighted)
{
    const Axes axes = renderer.diagram().axes;
    const QSizeF room = axes(visible.size());
    const std::size_t stride = indices.size() / mostSmoothWires + 1;
    std::vector<const Wire*> crossings;
    surface.setFinish(stride > 1 ? Finish::Angular : Finish::Smooth);
    for (std::size_t position = 0; position < indices.size(); ++position) {
        const Wire& wire = cluster.layout->wires[indices[position]];
        if (!renderer.showsWire(wire, highlighted))
            continue;
        const QSizeF size = axes(wire.points.boundingRect().size());
        if (size.width() >= room.width())
            crossings.push_back(&wire);
        else if (size.height() < room.height() || position % stride == 0)
            renderer.drawWire(surface, cluster, wire, highlighted);
    }
    paintCrossings(surface, renderer, cluster, crossings, visible, highlighted);
    surface.setFinish(Finish::Smooth);
}

void paintLayout(PainterSurface& surface, const SceneRenderer& renderer, const Cluster& cluster, const QRectF& visible,
    double scale, Detail detail)
{
    const ClusterLayout& layout = *cluster.layout;
    const bool simplifies = detail == Detail::WhatCanBeSeen && !surface.showsText();
    const RectIndex::Found items = findFew(layout.itemIndex, visible, simplifies ? itemGrain / scale : 0);
    for (const ItemIndex item : items.indices) {
        if (layout.items[item].isBackdrop())
            renderer.drawItem(surface, cluster, item);
    }
    for (const QRectF& crowd : items.crowds)
        surface.box(
            {crowd.topLeft(), crowd.size().expandedTo(QSizeF(1, 1) / scale)}, 0, {renderer.theme().cluster(0).line});

    const Highlight::Parts* highlighted = renderer.highlight().on(layout);
    const auto paint = [&](const std::vector<std::uint32_t>& wires, bool areHighlighted) {
        if (detail == Detail::WhatCanBeSeen) {
            paintWires(surface, renderer, cluster, wires, visible, areHighlighted);
            return;
        }
        for (const auto wire : wires) {
            if (renderer.showsWire(layout.wires[wire], areHighlighted))
                renderer.drawWire(surface, cluster, layout.wires[wire], areHighlighted);
        }
    };
    std::vector<std::uint32_t> wires = findFew(layout.wireIndex, visible, simplifies ? wireGrain / scale : 0).indices;
    std::erase_if(wires, [&](auto wire) { return highlighted && highlighted->wires[wire]; });
    paint(wires, false);
    if (highlighted) {
        // However far out, the few lines of a trace still count.
        wires = layout.wireIndex.find(visible).indices;
        std::erase_if(wires, [&](auto wire) { return !highlighted->wires[wire]; });
        if (simplifies && wires.size() > mostSmoothWires)
            std::erase_if(
                wires, [stride = wires.size() / mostSmoothWires + 1](auto wire) { return wire % stride != 0; });
        paint(wires, true);
    }

    for (const ItemIndex item : items.indices) {
        if (!layout.items[item].isBackdrop() && (surface.showsText() || !isDetail(layout.items[item], scale)))
            renderer.drawItem(surface, cluster, item);
    }
    if (!highlighted)
        return;
    for (const Wire& line : highlighted->drawnLines) {
        if (line.bounds().intersects(visible))
            renderer.drawWire(surface, cluster, line, true);
    }
}

} // namespace

void paintDiagram(
    PainterSurface& surface, const SceneRenderer& renderer, const QRectF& visible, double scale, Detail detail)
{
    const QPointF origin = surface.origin();
    const QRectF reach = visible.marginsAdded(QMarginsF() + overhang);
    for (const Cluster& cluster : renderer.diagram().clusters) {
        const QRectF rect = cluster.rect();
        if (!rect.intersects(reach) || std::max(rect.width(), rect.height()) * scale < smallestCluster)
            continue;
        surface.setOrigin(origin + cluster.corner);
        renderer.drawCluster(surface, cluster);
        paintLayout(surface, renderer, cluster, reach.translated(-cluster.corner), scale, detail);
        renderer.drawBadges(surface, cluster);
    }
    surface.setOrigin(origin);
}

} // namespace scopelens
