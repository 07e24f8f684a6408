#pragma once

#include "views/diagram/paint/surface.h"

namespace scopelens {

/// Draws on another surface, from a corner on it and larger by a factor.
class MagnifiedSurface : public Surface {
public:
    MagnifiedSurface(Surface& target, QPointF corner, double factor) : m_target(target), m_factor(factor)
    {
        m_target.setOrigin(corner);
        m_target.setTextScale(factor);
    }
    ~MagnifiedSurface() override { m_target.setTextScale(1); }
    MagnifiedSurface(const MagnifiedSurface&) = delete;
    MagnifiedSurface& operator=(const MagnifiedSurface&) = delete;

    void box(const QRectF& rect, double radius, const Ink& ink) override
    {
        m_target.box({map(rect.topLeft()), rect.size() * m_factor}, radius * m_factor, map(ink));
    }
    void wire(const QPolygonF& points, Axes axes, const Ink& ink) override
    {
        QPolygonF mapped;
        for (const QPointF point : points)
            mapped << map(point);
        m_target.wire(mapped, axes, map(ink));
    }
    void line(const QLineF& line, const Ink& ink) override
    {
        m_target.line({map(line.p1()), map(line.p2())}, map(ink));
    }
    void triangle(QPointF first, QPointF second, QPointF third, const QColor& colour) override
    {
        m_target.triangle(map(first), map(second), map(third), colour);
    }
    void text(QPointF anchor, const QString& text, Face face, const QColor& colour, Align align) override
    {
        m_target.text(map(anchor), text, face, colour, align);
    }

private:
    QPointF map(QPointF point) const { return (origin() + point) * m_factor; }
    Ink map(Ink ink) const
    {
        ink.width *= m_factor;
        return ink;
    }

    Surface& m_target;
    double m_factor;
};

} // namespace scopelens
