#pragma once

#include "views/diagram/cluster_layout.h"

#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace scopelens {

/// Turns a wire's points into lines and curves, with the calls of QPainterPath. A swing becomes an S, and so does a
/// step aside along a lane, with a straight middle. Other right angles are rounded.
template <class Path> void traceWire(const QPolygonF& points, Axes axes, Path& path)
{
    constexpr double cornerRadius = 7;
    constexpr QSizeF bend(44, 12);
    const auto isSwing = [](QPointF step) { return step.x() != 0 && step.y() != 0; };
    path.moveTo(points.front());
    for (qsizetype index = 1; index < points.size(); ++index) {
        const QPointF from = points[index - 1];
        const QPointF to = points[index];
        const QPointF step = to - from;
        const QPointF next = index + 1 < points.size() ? points[index + 1] - to : QPointF();
        const QPointF afterNext = index + 2 < points.size() ? axes(points[index + 2] - points[index + 1]) : QPointF();
        const auto goesOn = [](QPointF leg) { return leg.x() == 0 && leg.y() > 0; };
        if (goesOn(axes(step)) && axes(next).y() == 0 && !next.isNull() && goesOn(afterNext)) {
            const double width = axes(next).x();
            const QPointF aside = axes(QPointF(std::clamp(width / 2, -bend.width(), bend.width()), 0));
            const auto along = [&](double length) { return axes(QPointF(0, std::min(bend.height(), length / 2))); };
            const QPointF end = points[++index];
            path.lineTo(to - along(axes(step).y() * (index == 2 ? 2 : 1)));
            path.quadTo(to, to + aside);
            path.lineTo(end - aside);
            path.quadTo(end, end + along(afterNext.y()));
        } else if (isSwing(step)) {
            const QPointF lead = axes(QPointF(0, axes(step).y() * 0.55));
            path.cubicTo(from + lead, to - lead, to);
        } else if (!step.isNull() && !next.isNull() && !isSwing(next) && QPointF::dotProduct(step, next) == 0) {
            const double radius = std::min({cornerRadius, step.manhattanLength() / 2, next.manhattanLength() / 2});
            path.lineTo(to - step * (radius / step.manhattanLength()));
            path.quadTo(to, to + next * (radius / next.manhattanLength()));
        } else {
            path.lineTo(to);
        }
    }
}

inline double distanceToWire(const QPolygonF& points, Axes axes, QPointF point)
{
    QPainterPath path;
    traceWire(points, axes, path);
    const QPolygonF line = path.toSubpathPolygons().value(0);
    double least = HUGE_VAL;
    for (qsizetype index = 1; index < line.size(); ++index) {
        const QPointF step = line[index] - line[index - 1];
        const QPointF toPoint = point - line[index - 1];
        const double along = step.isNull() ? 0 : QPointF::dotProduct(toPoint, step) / QPointF::dotProduct(step, step);
        const QPointF gap = toPoint - step * std::clamp(along, 0.0, 1.0);
        least = std::min(least, std::hypot(gap.x(), gap.y()));
    }
    return least;
}

} // namespace scopelens
