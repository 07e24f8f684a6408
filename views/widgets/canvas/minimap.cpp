#include "views/widgets/canvas/minimap.h"

#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/paint/scene_painter.h"
#include "views/widgets/canvas/canvas.h"
#include "views/widgets/canvas/canvas_picture.h"

#include <QMouseEvent>
#include <QPainter>

namespace scopelens {
namespace {

constexpr double minimapMargin = 6;
/// The share of the widget that even the thinnest diagram fills.
constexpr double leastShare = 0.6;
constexpr double leastMarker = 5;
constexpr std::size_t mostItemsPerCluster = 4000;

QRectF atLeast(const QRectF& rect, double side)
{
    QRectF larger(QPointF(), rect.size().expandedTo({side, side}));
    larger.moveCenter(rect.center());
    return larger;
}

} // namespace

Minimap::Minimap(Canvas& canvas) : QWidget(&canvas), m_canvas(canvas)
{
    setAccessibleName(tr("Minimap"));
    connect(&canvas, &Canvas::sceneChanged, this, &Minimap::discardImage);
    connect(&canvas, &Canvas::cameraMoved, this, qOverload<>(&QWidget::update));
}

void Minimap::discardImage()
{
    m_image = {};
    setCursor(m_canvas.surroundings() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

QTransform Minimap::fromDiagram() const
{
    const QSizeF size = m_canvas.scene().diagram->size;
    const QRectF room = QRectF(rect()).marginsRemoved(QMarginsF() + minimapMargin);
    QRectF shown(QPointF(), size.scaled(room.size(), Qt::KeepAspectRatio).expandedTo(room.size() * leastShare));
    shown.moveCenter(room.center());
    return QTransform::fromTranslate(shown.x(), shown.y())
        .scale(shown.width() / size.width(), shown.height() / size.height());
}

void Minimap::drawImage()
{
    const SceneRenderer& renderer = m_canvas.picture()->renderer();
    const Theme& theme = renderer.theme();
    const QTransform transform = fromDiagram();
    QPainter painter(&m_image);
    const auto colourOf = [&](bool captured) { return captured ? theme.capture() : theme.selection(); };
    std::vector<std::pair<QRectF, QColor>> highlighted;
    std::vector<std::pair<QPolygonF, QColor>> highlightedLines;
    for (const Cluster& cluster : renderer.diagram().clusters) {
        const ClusterLayout& layout = *cluster.layout;
        const auto shown = [&](const Item& item) { return transform.mapRect(item.rect.translated(cluster.corner)); };
        if (const Highlight::Parts* parts = renderer.highlight().on(layout)) {
            for (std::size_t item = 0; item < layout.items.size() && highlighted.size() < mostItemsPerCluster; ++item) {
                if (parts->items[item] && !layout.items[item].isBackdrop())
                    highlighted.emplace_back(
                        atLeast(shown(layout.items[item]), 3), colourOf(layout.items[item].captured));
            }
            const auto addLine = [&](const Wire& wire) {
                if (highlightedLines.size() < mostItemsPerCluster)
                    highlightedLines.emplace_back(transform.map(wire.points.translated(cluster.corner)),
                        colourOf(wire.kind == Wire::Kind::Capture));
            };
            for (std::size_t wire = 0; wire < layout.wires.size(); ++wire) {
                if (parts->wires[wire])
                    addLine(layout.wires[wire]);
            }
            std::ranges::for_each(parts->drawnLines, addLine);
        }
        const QRectF rect = transform.mapRect(cluster.rect());
        if (rect.width() < 2 || rect.height() < 2)
            continue;
        painter.setPen(QPen(theme.cluster(0).line, 0));
        painter.setBrush(cluster.shade % 2 == 0 && layout.open ? theme.background() : theme.owner().fill);
        painter.drawRect(rect);
        for (std::size_t item = 0; item < layout.items.size(); item += layout.items.size() / mostItemsPerCluster + 1) {
            if (layout.items[item].isBox())
                painter.fillRect(atLeast(shown(layout.items[item]), 1), theme.cluster(0).line);
        }
    }
    for (const auto& [line, colour] : highlightedLines) {
        painter.setPen(QPen(colour, 0));
        painter.drawPolyline(line);
    }
    for (const auto& [rect, colour] : highlighted)
        painter.fillRect(rect, colour);
}

/// The picture that an excerpt was taken from, with all but the trace dimmed.
void Minimap::drawSurroundings()
{
    Scene scene = m_canvas.scene();
    scene.diagram = m_canvas.surroundings();
    const SceneRenderer renderer(scene);
    QPainter painter(&m_image);
    const QRectF room = QRectF(rect()).marginsRemoved(QMarginsF() + minimapMargin);
    painter.setPen(renderer.theme().mutedText());
    painter.drawText(room, Qt::AlignHCenter, "Where this lies");
    const QRectF whole(QPointF(), scene.diagram->size);
    const double top = room.top() + 1.5 * fontMetrics().height();
    const double zoom = std::min(room.width() / whole.width(), (room.bottom() - top) / whole.height());
    painter.translate(room.center().x() - whole.width() * zoom / 2, top);
    painter.scale(zoom, zoom);
    PainterSurface surface(painter, renderer.metrics(), whole, zoom);
    paintDiagram(surface, renderer, whole, zoom, Detail::WhatCanBeSeen);
    const ExcerptChoice& excerpt = m_canvas.scene().diagram->view.excerpt;
    ElementSet places = excerpt.focus ? ElementSet{excerpt.focus->centre.element} : excerpt.around;
    for (const Element& element : excerpt.around) {
        if (const ValueId value = valueOf(*scene.diagram->resolved, element))
            places.emplace_back(value);
    }
    for (const Element& element : places) {
        if (const auto location = scene.diagram->locate({element, excerpt.calls}))
            painter.fillRect(atLeast(location->rect, leastMarker / zoom), renderer.theme().selection());
    }
}

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_canvas.picture())
        return;
    if (m_image.isNull()) {
        m_image = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_image.setDevicePixelRatio(devicePixelRatio());
        m_image.fill(m_canvas.picture()->renderer().theme().background());
        m_canvas.surroundings() ? drawSurroundings() : drawImage();
    }
    QPainter painter(this);
    painter.drawImage(QPoint(), m_image);
    painter.fillRect(width() > height() ? QRect(0, 0, width(), 1) : QRect(0, 0, 1, height()), palette().midlight());
    if (m_canvas.surroundings())
        return;
    QColor colour = m_canvas.picture()->renderer().theme().selection();
    painter.setPen(QPen(colour, 1));
    colour.setAlpha(24);
    painter.setBrush(colour);
    painter.drawRect(
        atLeast(fromDiagram().mapRect(m_canvas.visibleRect()), leastMarker) & QRectF(rect()).adjusted(0, 0, -1, -1));
}

void Minimap::resizeEvent(QResizeEvent* /*event*/)
{
    discardImage();
}

void Minimap::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    if (m_canvas.picture() && !m_canvas.surroundings() && event->buttons().testFlag(Qt::LeftButton))
        m_canvas.setCamera({fromDiagram().inverted().map(event->position()), m_canvas.camera().zoom});
    else
        event->ignore();
}

} // namespace scopelens
