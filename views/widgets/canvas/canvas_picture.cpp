#include "views/widgets/canvas/canvas_picture.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/paint/scene_painter.h"

#include <QPainter>

#include <set>

namespace scopelens {
namespace {

constexpr double nameHeight = 17;
constexpr double namePadding = 4;
constexpr double narrowestNamedCluster = 46;
constexpr double leastStrayedCluster = 90;
constexpr double slackPixels = 5;
constexpr double mostSlack = 24;
constexpr std::size_t mostNames = 150;
constexpr std::size_t mostMarkTexts = 5;

/// Marks grow with the picture, and stop shrinking where they could no longer be seen.
double markScale(double zoom)
{
    return std::max(zoom, 0.9);
}

/// From afar, harmless findings would hide the picture.
bool isShown(const Mark& mark, double zoom)
{
    return mark.severity != Severity::Note || zoom >= PainterSurface::leastTextScale;
}

/// A name for a cluster that is seen from afar or in part, so that its owner's title cannot be read.
QString farName(const Model& model, const ClusterLayout& layout, const TextMetrics& metrics, double room)
{
    const NodeId owner = layout.group ? NodeId() : model[layout.scope].owner;
    if (!owner)
        return metrics.elided(layout.title, Face::Name, room);
    for (const QString& name : {plainText(model[owner].opType) + " › " + layout.title, layout.title}) {
        if (metrics.width(name, Face::Name) <= room)
            return name;
    }
    return metrics.elided(briefScopeTitle(model, layout.scope), Face::Name, room);
}

QSizeF labelSize(const TextMetrics& metrics, const QString& name)
{
    return {std::ceil(metrics.width(name, Face::Name)) + 2 * namePadding, nameHeight};
}

} // namespace

CanvasPicture::CanvasPicture(const Scene& scene)
    : m_renderer(scene), m_marks(m_renderer.marks()),
      m_selected(scene.traces.empty() ? emphasisOf(*scene.diagram, scene.selection) : Emphasis())
{}

void CanvasPicture::paint(QPainter& painter, const QRectF& visible, double zoom, const Emphasis& pointedAt) const
{
    painter.save();
    painter.scale(zoom, zoom);
    PainterSurface surface(painter, m_renderer.metrics(), {QPointF(), visible.size()}, zoom);
    surface.setOrigin(-visible.topLeft());
    paintDiagram(surface, m_renderer, visible, zoom, Detail::WhatCanBeSeen);
    for (const QRectF& box :
        pointedAt.address == m_renderer.scene().selection ? std::vector<QRectF>() : pointedAt.boxes)
        surface.box(box.marginsAdded(QMarginsF() + 1.5), 7, {.line = m_renderer.theme().edge(), .width = 2});
    for (const Emphasis* emphasis : {&m_selected, &pointedAt}) {
        for (const auto& [id, wire] : emphasis->wires) {
            const Cluster& cluster = m_renderer.diagram().clusters[id];
            surface.setOrigin(cluster.corner - visible.topLeft());
            if (wire.bounds().translated(cluster.corner).intersects(visible))
                m_renderer.drawWire(surface, cluster, wire, true);
        }
    }
    painter.restore();

    PainterSurface screen(painter, m_renderer.metrics(), {QPointF(), visible.size() * zoom}, 1);
    const Theme& theme = m_renderer.theme();
    for (const ClusterName& name : clusterNames(visible, zoom)) {
        screen.box(name.rect.translated(0.5, 0.5), namePadding, {theme.owner().fill, theme.cluster(0).line});
        screen.text(name.rect.center(), name.text, Face::Name, theme.text(), Align::Middle);
    }
    if (const auto& selected = m_renderer.selected()) {
        const QRectF box = m_renderer.diagram().boxAt(*selected);
        const QRectF rect((box.topLeft() - visible.topLeft()) * zoom, box.size() * zoom);
        screen.box(rect.marginsAdded(QMarginsF() + 3), 7 * std::min(zoom, 1.0),
            {.line = m_renderer.theme().selection(), .width = 2});
    }
    paintMarks(painter, visible, zoom);
}

std::vector<CanvasPicture::ClusterName> CanvasPicture::clusterNames(const QRectF& visible, double zoom) const
{
    const QRectF screen(QPointF(), visible.size() * zoom);
    if (zoom >= PainterSurface::leastTextScale)
        return strayedTitles(visible, zoom);
    std::vector<ClusterName> taken;
    for (const ClusterId id : m_renderer.diagram().clusters.ids()) {
        const Cluster& cluster = m_renderer.diagram().clusters[id];
        const QRectF rect = QRectF((cluster.corner - visible.topLeft()) * zoom, cluster.layout->size * zoom) & screen;
        const bool isTall = rect.height() > screen.height() / 4;
        if ((rect.width() < narrowestNamedCluster && !isTall)
            || rect.height() < nameHeight * (cluster.layout->open ? 2 : 0.5) || taken.size() >= mostNames)
            continue;
        // A long, thin cluster has its name sticking out.
        const double room = rect.width() < narrowestNamedCluster * 2 && isTall ? narrowestNamedCluster * 3
                                                                               : rect.width() - 2 * namePadding;
        const QString name = farName(m_renderer.scene().report->model(), *cluster.layout, m_renderer.metrics(), room);
        // It ends where the title does, so that it covers nothing inside an open cluster.
        const double titleEnd = (cluster.corner.y() + cluster.layout->titleRect.bottom() - visible.top()) * zoom;
        const double top = cluster.layout->open ? std::max(titleEnd - nameHeight, 0.0) : rect.top();
        QRectF label(QPointF(rect.left(), top).toPoint(), labelSize(m_renderer.metrics(), name));
        const auto collides = [&](const ClusterName& other) { return other.rect.intersects(label); };
        // Names that start at one corner line up like a path, as far as the cluster reaches.
        for (auto other = std::ranges::find_if(taken, collides); other != taken.end() && label.top() < rect.bottom();
            other = std::ranges::find_if(taken, collides)) {
            label.moveLeft(other->rect.right() + 2);
            if (label.right() > rect.right())
                label.moveTo(std::round(rect.left()), other->rect.bottom() + 1);
        }
        if (label.top() < rect.bottom())
            taken.push_back({id, label, name});
    }
    return taken;
}

std::vector<CanvasPicture::ClusterName> CanvasPicture::strayedTitles(const QRectF& visible, double zoom) const
{
    std::vector<ClusterName> names;
    for (const ClusterId id : m_renderer.diagram().clusters.ids() | std::views::drop(1)) {
        const Cluster& cluster = m_renderer.diagram().clusters[id];
        const QRectF shown = cluster.rect() & visible;
        QRectF title = cluster.layout->titleRect.translated(cluster.corner);
        // A stack's buttons stand beside its title, and a label must not hide them.
        if (cluster.layout->repeat > 1)
            title.setRight(cluster.rect().right());
        if (!cluster.layout->open || std::min(shown.width(), shown.height()) * zoom < leastStrayedCluster
            || title.intersects(visible))
            continue;
        const QString name = farName(m_renderer.scene().report->model(), *cluster.layout, m_renderer.metrics(),
            shown.width() * zoom - 4 * namePadding);
        const QPointF corner = (shown.topLeft() - visible.topLeft()) * zoom + QPointF(namePadding, namePadding);
        const QRectF label(corner.toPoint(), labelSize(m_renderer.metrics(), name));
        // At one corner, the innermost cluster says the most.
        std::erase_if(names, [&](const ClusterName& outer) { return outer.rect.intersects(label); });
        names.push_back({id, label, name});
    }
    return names;
}

void CanvasPicture::paintMarks(QPainter& painter, const QRectF& visible, double zoom) const
{
    const double scale = markScale(zoom);
    painter.save();
    painter.scale(scale, scale);
    PainterSurface surface(painter, m_renderer.metrics(), {QPointF(), visible.size() * zoom / scale}, scale);
    std::set<std::tuple<int, int, std::optional<Severity>>> covered;
    for (const Mark& mark : m_marks) {
        if ((!visible.contains(mark.centre) && mark.words.isEmpty()) || !isShown(mark, zoom))
            continue;
        const QPointF centre = (mark.centreWhenGrown(scale / zoom) - visible.topLeft()) * zoom / scale;
        if (zoom < scale && !covered.emplace(centre.x() / markSize, centre.y() / markSize, mark.severity).second)
            continue;
        m_renderer.drawMark(surface, {.centre = centre, .severity = mark.severity}, textOf(mark, zoom));
    }
    painter.restore();
}

QString CanvasPicture::textOf(const Mark& mark, double zoom) const
{
    constexpr double leastWordZoom = 0.6;
    return markText(mark, *m_renderer.scene().report, zoom < leastWordZoom && mark.words.isEmpty());
}

const Mark* CanvasPicture::markAt(QPointF point, double zoom) const
{
    return findIf(m_marks, [&](const Mark& mark) {
        const QPointF away = (point - mark.centreWhenGrown(markScale(zoom) / zoom)) * zoom / markScale(zoom);
        return isShown(mark, zoom) && std::abs(away.y()) <= markSize / 2
            && m_renderer.rectOfMark({}, textOf(mark, zoom)).contains(away);
    });
}

QString CanvasPicture::markTextAt(QPointF point, double zoom) const
{
    const Scene& scene = m_renderer.scene();
    QStringList texts;
    if (const Mark* mark = markAt(point, zoom)) {
        if (!mark->words.isEmpty())
            return outcomeText(*scene.moment.run).brief().quoted();
        for (const std::size_t entry : mark->entries | std::views::take(mostMarkTexts))
            texts.append(
                mark->severity ? scene.report->findings[entry].message.brief().quoted() : scene.notes[entry].text);
    }
    return texts.join("\n\n");
}

std::optional<Moment> CanvasPicture::stepAt(QPointF point, double zoom) const
{
    const Moment& moment = m_renderer.scene().moment;
    if (const Mark* mark = markAt(point, zoom); mark && !mark->words.isEmpty())
        return moment.at(culpritOf(*moment.run).frame);
    const ClusterId id =
        moment.run && zoom >= PainterSurface::leastTextScale ? m_renderer.diagram().hit(point, 0).cluster : ClusterId();
    for (const auto& overlay : id ? std::span(m_renderer.overlays()) : std::span<const std::unique_ptr<Overlay>>()) {
        const Cluster& cluster = m_renderer.diagram().clusters[id];
        if (std::optional<Moment> next = overlay->stepAt(cluster, point - cluster.corner))
            return next;
    }
    return std::nullopt;
}

Hit CanvasPicture::hit(QPointF point, const QRectF& visible, double zoom) const
{
    const Scene& scene = m_renderer.scene();
    if (const Mark* mark = markAt(point, zoom))
        return {.address = mark->address};
    Hit hit = scene.diagram->hit(point, std::min(mostSlack, slackPixels / zoom));
    if (const Item* cell = m_renderer.highlight().cellOver(hit.item)) {
        hit.item = cell;
        hit.address.element = cell->element;
    }
    for (const ClusterName& name : hit.onToggle ? std::vector<ClusterName>() : clusterNames(visible, zoom)) {
        if (!name.rect.contains((point - visible.topLeft()) * zoom))
            continue;
        const Cluster& cluster = scene.diagram->clusters[name.cluster];
        hit = {.address = {cluster.layout->element(), cluster.key.calls}, .cluster = name.cluster};
        if (name.cluster != ClusterId(0))
            hit.toggle = cluster.key;
    }
    return hit;
}

} // namespace scopelens
