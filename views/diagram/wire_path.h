#pragma once

#include "views/diagram/cluster_layout.h"

#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace scopelens {

/// Turns a wire's points into lines and curves, with the calls of QPainterPath: swings become S-curves,
/// and right angles are rounded.
template <class Path> void traceWire(const QPolygonF& points, Axes axes, Path& path)
{
    constexpr double cornerRadius = 7;
    const auto isSwing = [](QPointF step) { return step.x() != 0 && step.y() != 0; };
    path.moveTo(points.front());
    for (qsizetype index = 1; index < points.size(); ++index) {
        const QPointF from = points[index - 1];
        const QPointF to = points[index];
        const QPointF step = to - from;
        const QPointF next = index + 1 < points.size() ? points[index + 1] - to : QPointF();
        if (isSwing(step)) {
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
