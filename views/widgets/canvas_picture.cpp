#include "views/widgets/canvas_picture.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/legend.h"
#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/paint/scene_painter.h"

#include <QPainter>

#include <set>

namespace scopelens {
namespace {

constexpr double legendMargin = 8;
constexpr double nameHeight = 17;
constexpr double namePadding = 4;
constexpr double narrowestNamedCluster = 46;
constexpr double leastNoteZoom = 0.4;
constexpr std::size_t mostNames = 150;
constexpr std::size_t mostMarkTexts = 5;

/// Marks grow with the picture, and stop shrinking where they could no longer be seen.
double markScale(double zoom)
{
    return std::max(zoom, 0.9);
}

/// A name for a cluster that is seen from afar, where its owner's title cannot be read.
QString farName(const Model& model, const Sheet& sheet, const TextMetrics& metrics, double room)
{
    if (const NodeId owner = model[sheet.scope].owner) {
        QString full = plainText(model[owner].opType) + QStringLiteral(" › ") + sheet.title;
        if (metrics.width(full, Face::Name) <= room)
            return full;
    }
    QString name = sheet.title;
    if (metrics.width(name, Face::Name) > room && name.endsWith("_branch"))
        name.truncate(name.lastIndexOf(u'_'));
    return metrics.elided(name, Face::Name, room);
}

} // namespace

CanvasPicture::CanvasPicture(const Scene& scene) : m_artist(scene), m_marks(findingMarks(scene))
{
    std::ranges::move(noteMarks(scene), std::back_inserter(m_marks));
    if (const auto location = scene.diagram->locate(scene.selection); location && location->exact)
        m_selected = location->rect;
}

void CanvasPicture::paint(QPainter& painter, const QRectF& visible, double zoom) const
{
    painter.save();
    painter.scale(zoom, zoom);
    PainterSurface surface(painter, m_artist.metrics(), {QPointF(), visible.size()}, zoom);
    surface.setOrigin(-visible.topLeft());
    paintDiagram(surface, m_artist, visible, zoom, Detail::WhatCanBeSeen);
    painter.restore();

    if (!surface.showsText())
        paintClusterNames(painter, visible, zoom);
    if (m_selected) {
        PainterSurface screen(painter, m_artist.metrics(), {QPointF(), visible.size() * zoom}, 1);
        const QRectF rect((m_selected->topLeft() - visible.topLeft()) * zoom, m_selected->size() * zoom);
        screen.box(rect.marginsAdded(QMarginsF() + 3), 7 * std::min(zoom, 1.0),
            {.line = m_artist.theme().selection(), .width = 2});
    }
    paintMarks(painter, visible, zoom);
}

void CanvasPicture::paintClusterNames(QPainter& painter, const QRectF& visible, double zoom) const
{
    const QRectF screen(QPointF(), visible.size() * zoom);
    PainterSurface surface(painter, m_artist.metrics(), screen, 1);
    const Theme& theme = m_artist.theme();
    std::vector<QRectF> taken;
    for (const Cluster& cluster : m_artist.diagram().clusters) {
        const QRectF rect = QRectF((cluster.corner - visible.topLeft()) * zoom, cluster.sheet->size * zoom) & screen;
        const bool isTall = rect.height() > screen.height() / 4;
        if ((rect.width() < narrowestNamedCluster && !isTall)
            || rect.height() < nameHeight * (cluster.sheet->open ? 2 : 0.5) || taken.size() >= mostNames)
            continue;
        // A long, thin cluster has its name sticking out.
        const double room = rect.width() < narrowestNamedCluster * 2 && isTall ? narrowestNamedCluster * 3
                                                                               : rect.width() - 2 * namePadding;
        const QString name = farName(m_artist.scene().report->model(), *cluster.sheet, m_artist.metrics(), room);
        QRectF label(rect.topLeft().toPoint(),
            QSizeF(std::ceil(m_artist.metrics().width(name, Face::Name)) + 2 * namePadding, nameHeight));
        const auto collides = [&](const QRectF& other) { return other.intersects(label); };
        while (label.bottom() <= rect.bottom() && std::ranges::any_of(taken, collides))
            label.translate(0, nameHeight + 1);
        if (std::ranges::any_of(taken, collides))
            continue;
        taken.push_back(label);
        surface.box(label.translated(0.5, 0.5), namePadding, {theme.owner().fill, theme.cluster(0).line});
        surface.text(label.center(), name, Face::Name, theme.text(), Align::Middle);
    }
}

void CanvasPicture::paintMarks(QPainter& painter, const QRectF& visible, double zoom) const
{
    const double scale = markScale(zoom);
    painter.save();
    painter.scale(scale, scale);
    PainterSurface surface(painter, m_artist.metrics(), {QPointF(), visible.size() * zoom / scale}, scale);
    std::set<std::tuple<int, int, std::optional<Severity>>> covered;
    for (const Mark& mark : m_marks) {
        if (!visible.contains(mark.centre) || (mark.severity == Severity::Note && zoom < leastNoteZoom))
            continue;
        const QPointF centre = (mark.centre - visible.topLeft()) * zoom / scale;
        if (zoom < scale && !covered.emplace(centre.x() / markSize, centre.y() / markSize, mark.severity).second)
            continue;
        QString text = !mark.severity         ? QStringLiteral("✎")
            : mark.severity == Severity::Note ? QStringLiteral("i")
                                              : QStringLiteral("!");
        if (mark.entries.size() > 1)
            text += QString::number(mark.entries.size());
        m_artist.drawMark(surface, {centre, mark.severity}, text);
    }
    painter.restore();
}

void CanvasPicture::paintLegend(QPainter& painter, QSizeF viewport) const
{
    const Legend legend(m_artist.metrics(), viewport.width() - 2 * legendMargin);
    PainterSurface surface(painter, m_artist.metrics(), {QPointF(), viewport}, 1);
    surface.setOrigin({legendMargin + 0.5, viewport.height() - legendMargin - legend.size().height() + 0.5});
    legend.draw(surface, m_artist.theme());
}

QString CanvasPicture::markTextAt(QPointF point, double zoom) const
{
    const Scene& scene = m_artist.scene();
    QStringList texts;
    for (const Mark& mark : m_marks) {
        if (QLineF(mark.centre, point).length() * zoom > markScale(zoom) * markSize / 2)
            continue;
        for (const std::size_t entry : mark.entries | std::views::take(mostMarkTexts))
            texts.append(mark.severity ? scene.report->findings[entry].message : scene.notes[entry].text);
        break;
    }
    return texts.join("\n\n");
}

} // namespace scopelens
