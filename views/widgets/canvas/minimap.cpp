#include "views/widgets/canvas/minimap.h"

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
    setCursor(Qt::PointingHandCursor);
    connect(&canvas, &Canvas::sceneChanged, this, &Minimap::discardImage);
    connect(&canvas, &Canvas::cameraMoved, this, qOverload<>(&QWidget::update));
}

void Minimap::discardImage()
{
    m_image = {};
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
    m_image = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
    m_image.setDevicePixelRatio(devicePixelRatio());
    m_image.fill(theme.background());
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

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_canvas.picture())
        return;
    if (m_image.isNull())
        drawImage();
    QPainter painter(this);
    painter.drawImage(QPoint(), m_image);
    painter.fillRect(width() > height() ? QRect(0, 0, width(), 1) : QRect(0, 0, 1, height()), palette().midlight());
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
    if (m_canvas.picture() && event->buttons().testFlag(Qt::LeftButton))
        m_canvas.setCamera({fromDiagram().inverted().map(event->position()), m_canvas.camera().zoom});
    else
        event->ignore();
}

} // namespace scopelens
