#include "views/diagram/paint/scene_painter.h"

#include "views/diagram/paint/painter_surface.h"

namespace scopelens {
namespace {

/// In pixels: groups of items thinner than this are one blot.
constexpr double itemGrain = 5;
constexpr double wireGrain = 24;
constexpr double smallestCluster = 3;
constexpr double leastDetailScale = 0.12;
/// Strokes, ports and arrowheads reach beyond the rectangles that are indexed.
constexpr double overhang = 8;

bool isDetail(const Item& item)
{
    return item.kind >= Item::Kind::Folded && !item.captured;
}

void paintSheet(PainterSurface& surface, const Artist& artist, const Sheet& sheet, const QRectF& visible, double scale)
{
    const bool farOut = scale < leastDetailScale;
    const RectIndex::Found items = sheet.itemIndex.find(visible, farOut ? itemGrain / scale : 0);
    const Lighting::LitParts* lit = artist.lighting().on(sheet);
    for (const ItemIndex item : items.indices) {
        if (isBackdrop(sheet.items[item]))
            artist.drawItem(surface, sheet, item);
    }
    for (const QRectF& crowd : items.crowds)
        surface.box(
            {crowd.topLeft(), crowd.size().expandedTo(QSizeF(1, 1) / scale)}, 0, {artist.theme().cluster(0).line});

    for (const auto index : sheet.wireIndex.find(visible, farOut ? wireGrain / scale : 0).indices) {
        const Wire& wire = sheet.wires[index];
        if (!(lit && lit->wires[index]) && artist.showsWire(wire, false))
            artist.drawWire(surface, wire, false);
    }
    if (lit) {
        // Far out, the few lines of a trace still count, and the thousands of a whole cone do not.
        constexpr std::size_t mostFarLines = 300;
        const bool few = std::cmp_less(std::ranges::count(lit->wires, true), mostFarLines);
        for (const auto index : sheet.wireIndex.find(visible, farOut && !few ? wireGrain / scale : 0).indices) {
            if (lit->wires[index])
                artist.drawWire(surface, sheet.wires[index], true);
        }
    }

    for (const ItemIndex item : items.indices) {
        if (!isBackdrop(sheet.items[item]) && (surface.showsText() || !isDetail(sheet.items[item])))
            artist.drawItem(surface, sheet, item);
    }
    if (!lit)
        return;
    for (const Wire& line : lit->drawnLines) {
        if (line.points.boundingRect().intersects(visible))
            artist.drawWire(surface, line, true);
    }
}

} // namespace

void paintDiagram(PainterSurface& surface, const Artist& artist, const QRectF& visible, double scale)
{
    const QPointF origin = surface.origin();
    const QRectF reach = visible.marginsAdded(QMarginsF() + overhang);
    for (const Cluster& cluster : artist.diagram().clusters) {
        const QRectF rect = cluster.rect();
        if (!rect.intersects(reach) || std::max(rect.width(), rect.height()) * scale < smallestCluster)
            continue;
        surface.setOrigin(origin + cluster.corner);
        artist.drawCluster(surface, cluster);
        paintSheet(surface, artist, *cluster.sheet, reach.translated(-cluster.corner), scale);
    }
    surface.setOrigin(origin);
}

} // namespace scopelens
