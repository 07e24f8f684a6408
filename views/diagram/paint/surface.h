#pragma once

#include "views/diagram/cluster_layout.h"
#include "views/diagram/text_metrics.h"

#include <QColor>
#include <QLineF>

namespace scopelens {

/// An invalid colour draws nothing.
struct Ink {
    QColor fill;
    QColor line;
    double width = 1;
    bool dashed = false;
};

enum class Align : std::uint8_t { Start, Middle, End };

/// The few shapes that every picture is made of. The screen, PNG and PDF draw them with a QPainter and
/// SVG writes them, so all show the same.
class Surface {
public:
    Surface() = default;
    virtual ~Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    /// Added to all coordinates that follow.
    void setOrigin(QPointF origin) { m_origin = origin; }
    QPointF origin() const { return m_origin; }
    /// For the text that follows.
    void setTextScale(double scale) { m_textScale = scale; }

    /// On a web page the reader steps into things and back, and closes nothing.
    virtual bool offersClosing() const { return true; }

    virtual void box(const QRectF& rect, double radius, const Ink& ink) = 0;
    virtual void wire(const QPolygonF& points, Axes axes, const Ink& ink) = 0;
    virtual void line(const QLineF& line, const Ink& ink) = 0;
    virtual void triangle(QPointF first, QPointF second, QPointF third, const QColor& colour) = 0;
    /// `anchor` is halfway up the line of text.
    virtual void text(
        QPointF anchor, const QString& text, Face face, const QColor& colour, Align align = Align::Start) = 0;

protected:
    double textScale() const { return m_textScale; }
    int sizeOf(Face face) const { return static_cast<int>(pixelSizeOf(face) * m_textScale); }
    QPointF baselineOf(QPointF anchor, Face face) const { return m_origin + anchor + QPointF(0, sizeOf(face) * 0.36); }

private:
    QPointF m_origin;
    double m_textScale = 1;
};

} // namespace scopelens
