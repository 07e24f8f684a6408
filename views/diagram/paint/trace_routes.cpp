#include "views/diagram/paint/highlight.h"

#include "views/diagram/measures.h"

#include <algorithm>
#include <cmath>

namespace scopelens {
namespace {

constexpr double besideBand = 7;
constexpr double besideNode = 9;
constexpr double besideWire = 5;
/// A longer line, or one among more things, passes by the side of the ranks.
constexpr int mostRanksSearched = 40;
constexpr std::size_t mostObstacles = 300;

/// The stretches across the flow that a line through `region` must keep out of.
std::optional<std::vector<std::pair<double, double>>> obstaclesIn(
    const ClusterLayout& layout, const QRectF& region, Axes axes)
{
    const std::vector<std::uint32_t> items = layout.itemIndex.find(axes(region)).indices;
    if (items.size() > mostObstacles)
        return std::nullopt;
    std::vector<std::pair<double, double>> taken;
    for (const ItemIndex item : items) {
        const QRectF rect = axes(layout.items[item].rect);
        taken.emplace_back(rect.left() - besideBand, rect.right() + besideBand);
    }
    // It may cross a wire, but not run along one.
    for (const std::uint32_t wire : layout.wireIndex.find(axes(region)).indices) {
        const QPolygonF& points = layout.wires[wire].points;
        for (qsizetype index = 1; index < points.size(); ++index) {
            const QPointF from = axes(points[index - 1]);
            const QPointF to = axes(points[index]);
            if (from.x() == to.x() && std::max(from.y(), to.y()) > region.top()
                && std::min(from.y(), to.y()) < region.bottom())
                taken.emplace_back(from.x() - besideWire, from.x() + besideWire);
        }
    }
    return taken;
}

/// Where a line from `startX` to `endX` passes the ranks from `first` to `last`.
double laneThrough(const ClusterLayout& layout, int first, int last, double startX, double endX, Axes axes)
{
    double best = std::min(startX, endX);
    for (int rank = first; rank <= last; ++rank)
        best = std::min(best, layout.bands[rank].left() - besideBand);
    const QRectF region(
        QPointF(0, layout.bands[first].top()), QPointF(axes(layout.size).width(), layout.bands[last].bottom()));
    auto taken = last - first < mostRanksSearched ? obstaclesIn(layout, region, axes) : std::nullopt;
    if (!taken)
        return best;

    // A lane at either end saves two bends.
    const auto cost = [&](double lane) {
        return std::abs(lane - startX) + std::abs(lane - endX) - (lane == startX || lane == endX ? besideNode : 0);
    };
    taken->emplace_back(region.right() - besideBand, HUGE_VAL);
    std::ranges::sort(*taken);
    double freeFrom = besideBand;
    for (const auto& [left, right] : *taken) {
        if (freeFrom <= left) {
            best = std::ranges::min(
                {best, std::clamp(startX, freeFrom, left), std::clamp(endX, freeFrom, left)}, {}, cost);
        }
        freeFrom = std::max(freeFrom, right);
    }
    return best;
}

} // namespace

QPolygonF routeOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes)
{
    const Item& from = layout.items[line.from];
    const Item& to = layout.items[line.to];
    const QRectF source = axes(from.rect);
    const QRectF target = axes(to.rect);
    const double startX = line.fromAcross ? source.left() + *line.fromAcross : source.center().x();
    const bool fromSide = to.isRow() && !axes.swapped;
    const bool fromRight = startX > target.center().x();
    const double besideRow = fromRight ? target.right() + besideNode : target.left() - besideNode;
    const double endX = fromSide ? besideRow : line.toAcross ? target.left() + *line.toAcross : target.center().x();
    const double below = layout.bands[from.rank].bottom() + besideBand;

    QPolygonF points({QPointF(startX, source.bottom()), QPointF(startX, below)});
    if (to.rank != from.rank + 1) {
        const auto [first, last] =
            to.rank > from.rank ? std::pair(from.rank + 1, to.rank - 1) : std::pair(to.rank, from.rank);
        const double lane = laneThrough(layout, first, last, startX, endX, axes);
        const double above = layout.bands[to.rank].top() - besideBand;
        points << QPointF(lane, below) << QPointF(lane, above) << QPointF(endX, above);
    } else {
        points << QPointF(endX, below);
    }
    if (fromSide)
        points << QPointF(endX, target.center().y())
               << QPointF(fromRight ? target.right() : target.left(), target.center().y());
    else
        points << QPointF(endX, target.top());
    points.erase(std::ranges::unique(points).begin(), points.end());
    return axes(std::move(points));
}

Wire wireOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes)
{
    const bool captured = layout.items[line.to].captured
        || (!std::holds_alternative<ReadId>(line.target) && line.target != layout.element());
    return {.kind = captured ? Wire::Kind::Capture : Wire::Kind::Data,
        .arrow = true,
        .value = line.value,
        .target = line.target,
        .points = routeOf(layout, line, axes)};
}

QPolygonF routeOffGrid(const Item& cell, const Item& grid, Axes axes)
{
    const QRectF from = axes(cell.rect);
    const QRectF bounds = axes(grid.rect);
    const double aisle = from.right() + measures::cellGap / 2;
    const double floor = bounds.bottom() - measures::cellGap / 2;
    return axes(QPolygonF({QPointF(from.right(), from.center().y()), QPointF(aisle, from.center().y()),
        QPointF(aisle, floor), QPointF(bounds.center().x(), floor), QPointF(bounds.center().x(), bounds.bottom())}));
}

} // namespace scopelens
