#include "views/export/callout_placer.h"

#include <cmath>

namespace scopelens {
namespace {

constexpr double clearance = 6;
constexpr double gutter = 14;
/// The search covers this many steps each way from the anchor, and a step is this share of a callout's width.
constexpr int stepsEachWay = 36;
constexpr double stepShare = 0.05;
constexpr std::size_t mostCompared = 60;
constexpr double leaderStep = 2;
// What a unit of each is worth, in units of distance from the anchor.
constexpr double growthCost = 0.5;
constexpr double heightCost = 0.8; ///< Narrow columns of long names are hard to read.
constexpr double askewCost = 0.15;
constexpr double interruptionCost = 2;

QPointF nearestPoint(const QRectF& rect, QPointF point)
{
    return {std::clamp(point.x(), rect.left(), rect.right()), std::clamp(point.y(), rect.top(), rect.bottom())};
}

QRectF grown(const QRectF& rect, double by)
{
    return rect.marginsAdded(QMarginsF() + by);
}

void addBorder(const QRectF& rect, std::vector<QRectF>& lines)
{
    for (const QRectF& side : {QRectF(rect.topLeft(), rect.topRight()), QRectF(rect.topLeft(), rect.bottomLeft()),
             QRectF(rect.topRight(), rect.bottomRight()), QRectF(rect.bottomLeft(), rect.bottomRight())})
        lines.push_back(grown(side, 1));
}

/// A swing stays within the rectangle of its ends.
void addWire(const Wire& wire, QPointF corner, std::vector<QRectF>& lines)
{
    for (qsizetype point = 1; point < wire.points.size(); ++point)
        lines.push_back(grown(QRectF(wire.points[point - 1], wire.points[point]).normalized().translated(corner), 1));
}

/// The parts of a line that lie in none of the boxes.
std::vector<QLineF> clearParts(const QLineF& line, const RectIndex& boxes)
{
    std::vector<QLineF> parts;
    const int steps = std::clamp(static_cast<int>(line.length() / leaderStep), 1, 2000);
    bool wasClear = false;
    for (int step = 0; step <= steps; ++step) {
        const QPointF point = line.pointAt(static_cast<double>(step) / steps);
        const bool isClear = boxes.find(grown({point, point}, 1)).indices.empty();
        if (isClear && wasClear)
            parts.back().setP2(point);
        else if (isClear)
            parts.emplace_back(point, point);
        wasClear = isClear;
    }
    std::erase_if(parts, [](const QLineF& part) { return part.length() < leaderStep; });
    return parts;
}

} // namespace

struct CalloutPlacer::Obstacles {
    RectIndex boxes;
    RectIndex lines; ///< A leader may cross these.

    bool leave(const QRectF& rect) const
    {
        return boxes.find(rect).indices.empty() && lines.find(rect).indices.empty();
    }
};

CalloutPlacer::CalloutPlacer(const SceneRenderer& renderer, const QRectF& region)
    : m_renderer(renderer), m_region(region), m_bounds(region)
{}

CalloutPlacer::Obstacles CalloutPlacer::obstaclesIn(const QRectF& window) const
{
    std::vector<QRectF> boxes;
    std::vector<QRectF> lines;
    for (const Cluster& cluster : m_renderer.diagram().clusters) {
        if (!cluster.rect().intersects(window))
            continue;
        const ClusterLayout& layout = *cluster.layout;
        const QRectF local = window.translated(-cluster.corner);
        boxes.push_back(layout.open ? layout.titleRect.translated(cluster.corner) : cluster.rect());
        addBorder(cluster.rect(), lines);
        for (const ItemIndex index : layout.itemIndex.find(local).indices) {
            const QRectF rect = layout.items[index].rect.translated(cluster.corner);
            if (layout.items[index].kind == Item::Kind::Frame)
                addBorder(rect, lines);
            else
                boxes.push_back(rect);
        }
        const Highlight::Parts* highlighted = m_renderer.highlight().on(layout);
        for (const auto index : layout.wireIndex.find(local).indices) {
            if (m_renderer.showsWire(layout.wires[index], highlighted && highlighted->wires[index]))
                addWire(layout.wires[index], cluster.corner, lines);
        }
        for (const Wire& line : highlighted ? std::span(highlighted->drawnLines) : std::span<const Wire>())
            addWire(line, cluster.corner, lines);
    }
    for (std::vector<QRectF>* rects : {&boxes, &lines}) {
        for (QRectF& rect : *rects)
            rect &= m_region;
        std::erase_if(*rects, [](const QRectF& rect) { return rect.isEmpty(); });
    }
    extend(boxes, m_taken);
    extend(lines, m_leaders);
    return {RectIndex(boxes), RectIndex(lines)};
}

/// A grid around the anchor, and its rows and columns once more along the outside of the region.
std::vector<QRectF> CalloutPlacer::candidates(QPointF anchor, QSizeF size) const
{
    std::vector<double> lefts{m_region.left() - gutter - size.width(), m_region.right() + gutter};
    std::vector<double> tops{m_region.top() - gutter - size.height(), m_region.bottom() + gutter};
    for (int step = -stepsEachWay; step <= stepsEachWay; ++step) {
        const double offset = step * stepShare * size.width();
        lefts.push_back(anchor.x() - size.width() / 2 + offset);
        tops.push_back(anchor.y() - size.height() / 2 + offset);
    }
    std::vector<QRectF> rects;
    for (const double left : lefts) {
        for (const double top : tops)
            rects.emplace_back(QPointF(std::round(left), std::round(top)), size);
    }
    return rects;
}

std::optional<Callout> CalloutPlacer::place(QPointF anchor, std::span<const QSizeF> sizes, QSizeF largest)
{
    std::vector<std::pair<double, QRectF>> costed;
    QRectF window;
    for (const QSizeF size : sizes) {
        for (const QRectF& rect : candidates(anchor, size)) {
            const QSizeF whole = (m_bounds | rect).size();
            const QSizeF growth = whole - m_bounds.size();
            if (whole != whole.boundedTo(largest.expandedTo(m_bounds.size())))
                continue;
            costed.emplace_back(QLineF(nearestPoint(rect, anchor), anchor).length()
                    + growthCost * (growth.width() + growth.height()) + heightCost * size.height()
                    + askewCost * QLineF(rect.center(), anchor).length(),
                rect);
            if (rect.intersects(m_region))
                window |= rect;
        }
    }
    std::ranges::stable_sort(costed, {}, [](const auto& candidate) { return candidate.first; });

    const Obstacles near = obstaclesIn(grown(window, clearance));
    const auto isFree = [&](const auto& candidate) { return near.leave(grown(candidate.second, clearance)); };
    std::optional<Callout> best;
    double least = HUGE_VAL;
    for (const auto& [cost, rect] : costed | std::views::filter(isFree) | std::views::take(mostCompared)) {
        const QLineF line(nearestPoint(rect, anchor), anchor);
        double hidden = line.length();
        for (const QLineF& part : clearParts(line, near.boxes))
            hidden -= part.length();
        if (const double total = cost + interruptionCost * hidden; total < least) {
            least = total;
            best = Callout{rect};
        }
    }
    if (!best)
        return std::nullopt;
    const QLineF line(nearestPoint(best->rect, anchor), anchor);
    best->leader = clearParts(line, obstaclesIn(grown(QRectF(line.p1(), line.p2()).normalized(), clearance)).boxes);
    m_taken.push_back(best->rect);
    m_bounds |= best->rect;
    const int pieces = static_cast<int>(line.length() / gutter) + 1;
    for (int piece = 0; piece < pieces; ++piece) {
        const QPointF point = line.pointAt(static_cast<double>(piece) / pieces);
        m_leaders.push_back(grown({point, point}, 1));
    }
    return best;
}

} // namespace scopelens
