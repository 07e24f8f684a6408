#include "views/widgets/rows/plot.h"

#include "views/widgets/widget_style.h"

#include <QPainter>

namespace scopelens {
namespace {

/// For the numbers on the left.
constexpr int scaleWidth = 54;

QRectF areaIn(const QRect& rect)
{
    return QRectF(rect).adjusted(scaleWidth, 5, -4, -5);
}

double positionOf(const Plot& plot, double iteration, const QRectF& area)
{
    const double first = plot.points.front().iteration;
    return area.left() + area.width() * (iteration - first) / (plot.points.back().iteration - first);
}

} // namespace

std::uint32_t Plot::iterationAt(int x, const QRect& rect) const
{
    return std::ranges::min(points, {}, [&](const Point& point) {
        return std::abs(positionOf(*this, point.iteration, areaIn(rect)) - x);
    }).iteration;
}

void Plot::paint(QPainter& painter, const QRect& rect, const Theme& theme) const
{
    const QRectF area = areaIn(rect);
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Point& point : points) {
        low = std::fmin(low, point.minimum);
        high = std::fmax(high, point.maximum);
    }
    const auto at = [&](const Point& point, double value) {
        return QPointF(positionOf(*this, point.iteration, area),
            low < high ? area.bottom() - area.height() * (value - low) / (high - low) : area.center().y());
    };
    QColor alarm = theme.severity(Severity::Error).line;
    alarm.setAlpha(110);
    QPolygonF band;
    QPolygonF means;
    for (const Point& point : points) {
        if (!point.isFinite)
            painter.fillRect(QRectF(at(point, low).x() - 1.5, area.top(), 3, area.height()), alarm);
        if (std::isnan(point.mean))
            continue;
        band.prepend(at(point, point.minimum));
        band.append(at(point, point.maximum));
        means.append(at(point, point.mean));
    }
    QColor wash = accentOf(theme);
    wash.setAlpha(50);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawPolygon(band);
    painter.setPen(QPen(accentOf(theme), 1.6));
    painter.drawPolyline(means);

    const double now = std::clamp(positionOf(*this, current, area), area.left(), area.right());
    painter.setPen(theme.text());
    painter.drawLine(QLineF(now, rect.top(), now, rect.bottom()));
    painter.setPen(theme.mutedText());
    const QRect scale(rect.left(), rect.top(), scaleWidth - 6, rect.height());
    if (low <= high)
        painter.drawText(
            scale, Qt::AlignRight | (low < high ? Qt::AlignTop : Qt::AlignVCenter), QString::number(high, 'g', 3));
    if (low < high)
        painter.drawText(scale, Qt::AlignRight | Qt::AlignBottom, QString::number(low, 'g', 3));
}

} // namespace scopelens
