#pragma once

#include "views/diagram/paint/surface.h"

#include <QPainterPath>

class QPainter;

namespace scopelens {

/// How finely wires are drawn. Each is several times faster than the one before.
enum class Finish : std::uint8_t { Smooth, Thin, Jagged, Angular };

/// Draws with a QPainter, and leaves out what is too small to see at its scale.
class PainterSurface : public Surface {
public:
    static constexpr double leastTextScale = 0.42;

    /// `visible` is in the painter's coordinates; `scale` is how large one of them appears.
    PainterSurface(QPainter& painter, const TextMetrics& metrics, const QRectF& visible, double scale);

    bool showsText() const;
    void setFinish(Finish finish);

    void box(const QRectF& rect, double radius, const Ink& ink) override;
    void wire(const QPolygonF& points, Axes axes, const Ink& ink) override;
    void line(const QLineF& line, const Ink& ink) override;
    void triangle(QPointF first, QPointF second, QPointF third, const QColor& colour) override;
    void text(QPointF anchor, const QString& text, Face face, const QColor& colour, Align align) override;

private:
    void setPen(const Ink& ink);

    QPainter& m_painter;
    const TextMetrics& m_metrics;
    QRectF m_reach;
    double m_scale;
    bool m_raster;
    Finish m_finish = Finish::Smooth;
    std::array<QFont, faceCount> m_fonts;
    std::optional<std::pair<Face, int>> m_font; ///< The painter's, with its size.
    QPainterPath m_path;
};

} // namespace scopelens
