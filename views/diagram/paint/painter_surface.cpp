#include "views/diagram/paint/painter_surface.h"

#include "views/diagram/wire_path.h"

#include <QPaintEngine>
#include <QPainter>

namespace scopelens {
namespace {

constexpr double leastRoundScale = 0.42;
constexpr double leastCurveScale = 0.2;
constexpr double leastOutlineScale = 0.12;
constexpr double beyondView = 40;
constexpr double emphasisWidth = 2.4;

} // namespace

PainterSurface::PainterSurface(QPainter& painter, const TextMetrics& metrics, const QRectF& visible, double scale)
    : m_painter(painter), m_metrics(metrics),
      m_reach(visible.marginsAdded(QMarginsF() + beyondView / std::min(scale, 1.0))), m_scale(scale),
      m_raster(painter.paintEngine()->type() == QPaintEngine::Raster)
{
    for (std::size_t face = 0; face < faceCount; ++face)
        m_fonts.at(face) = fontOf(static_cast<Face>(face));
    painter.setRenderHint(QPainter::Antialiasing);
}

bool PainterSurface::showsText() const
{
    return m_scale * textScale() >= leastTextScale;
}

void PainterSurface::setFinish(Finish finish)
{
    m_finish = finish;
    m_painter.setRenderHint(QPainter::Antialiasing, finish < Finish::Jagged);
}

void PainterSurface::setPen(const Ink& ink)
{
    if (!ink.line.isValid()) {
        m_painter.setPen(Qt::NoPen);
        return;
    }
    QPen pen(ink.line, ink.width, ink.dashed && showsText() ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap);
    // A hairline is drawn many times faster than any other width, and a trace stays visible from afar.
    if (const double pixels = ink.width * m_scale; m_raster && ink.width >= emphasisWidth && pixels < 2)
        pen.setWidthF(2 / m_scale);
    else if (m_raster && (m_finish != Finish::Smooth || pixels * m_painter.device()->devicePixelRatio() <= 1.25))
        pen.setWidth(0);
    m_painter.setPen(pen);
}

void PainterSurface::box(const QRectF& rect, double radius, const Ink& ink)
{
    // A cluster can be a million pixels long.
    const QRectF shown = rect.translated(origin()) & m_reach;
    if (shown.isEmpty())
        return;
    if (shown == m_reach && ink.fill.isValid()) {
        m_painter.fillRect(shown, ink.fill);
        return;
    }
    if (m_scale >= leastRoundScale) {
        setPen(ink);
        m_painter.setBrush(ink.fill.isValid() ? QBrush(ink.fill) : QBrush());
        m_painter.drawRoundedRect(shown, radius, radius);
        return;
    }

    m_painter.setRenderHint(QPainter::Antialiasing, false);
    const bool tiny = m_scale < leastOutlineScale && shown.height() * m_scale < 4 && ink.width < emphasisWidth;
    if (tiny && ink.line.isValid()) {
        m_painter.fillRect(QRectF(shown.topLeft(), shown.size().expandedTo(QSizeF(1, 1) / m_scale)), ink.line);
    } else {
        if (ink.fill.isValid())
            m_painter.fillRect(shown, ink.fill);
        setPen(ink);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(shown);
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
}

void PainterSurface::wire(const QPolygonF& points, Axes axes, const Ink& ink)
{
    setPen(ink);
    if (m_finish == Finish::Angular || m_scale < leastCurveScale
        || (points.size() == 2 && axes(points[0]).x() == axes(points[1]).x())) {
        m_painter.drawPolyline(points.translated(origin()));
        return;
    }
    m_path.clear();
    traceWire(points, axes, m_path);
    m_path.translate(origin());
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawPath(m_path);
}

void PainterSurface::line(const QLineF& line, const Ink& ink)
{
    setPen(ink);
    m_painter.drawLine(line.translated(origin()));
}

void PainterSurface::triangle(QPointF first, QPointF second, QPointF third, const QColor& colour)
{
    if (!showsText())
        return;
    const std::array corners{first + origin(), second + origin(), third + origin()};
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawConvexPolygon(corners.data(), corners.size());
}

void PainterSurface::text(QPointF anchor, const QString& text, Face face, const QColor& colour, Align align)
{
    if (!showsText() || text.isEmpty())
        return;
    if (const std::pair wanted(face, sizeOf(face)); std::exchange(m_font, wanted) != wanted) {
        QFont& font = m_fonts.at(static_cast<std::size_t>(face));
        font.setPixelSize(wanted.second);
        m_painter.setFont(font);
    }
    if (align != Align::Start)
        anchor.rx() -=
            m_metrics.width(text, face) * sizeOf(face) / pixelSizeOf(face) / (align == Align::Middle ? 2 : 1);
    m_painter.setPen(colour);
    m_painter.drawText(baselineOf(anchor, face), text);
}

} // namespace scopelens
