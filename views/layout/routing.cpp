#include "views/layout/phases.h"

#include "views/layout/layered_graph.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace scopelens::layout {
namespace {

constexpr double cornerClearance = 12;
constexpr double endPitch = 12;
constexpr double leastChannel = 20;
constexpr double leastBorderChannel = 9;
constexpr double mostSwingChannel = 110;
/// Beyond this, an S is so flat that neighbouring lines merge; they take lanes instead.
constexpr double longestSwing = 280;
constexpr int mostLanes = 40;
constexpr double laneClearance = 15;

struct SegmentPath {
    double fromX = 0;
    double toX = 0;
    std::optional<double> laneY;
};

class Router {
public:
    Router(const Graph& graph, const LayeredGraph& layered, const Centres& centres)
        : m_graph(graph), m_layered(layered), m_centres(centres), m_paths(layered.segments.size())
    {
        double right = std::numeric_limits<double>::lowest();
        for (Index vertex = 0; vertex < centres.size(); ++vertex) {
            m_left = std::min(m_left, centres[vertex] - halfWidthOf(vertex));
            right = std::max(right, centres[vertex] + halfWidthOf(vertex));
        }
        m_drawing.width = right - m_left;
    }

    Drawing run()
    {
        m_drawing.corners.resize(m_graph.boxes.size());
        placeEnds();
        placeBands();
        m_drawing.routes.reserve(m_graph.edges.size());
        for (std::size_t edge = 0; edge < m_graph.edges.size(); ++edge)
            m_drawing.routes.push_back(routeOf(edge));
        return std::move(m_drawing);
    }

private:
    bool isBox(Index vertex) const { return vertex < m_graph.boxes.size(); }
    double halfWidthOf(Index vertex) const { return isBox(vertex) ? std::ceil(m_graph.boxes[vertex].width / 2) : 0; }
    double centreOf(Index vertex) const { return m_centres[vertex] - m_left; }
    double leftOf(Index vertex) const { return centreOf(vertex) - halfWidthOf(vertex); }

    void placeEnds()
    {
        for (std::size_t segment = 0; segment < m_paths.size(); ++segment)
            m_paths[segment] = {centreOf(m_layered.segments[segment].from), centreOf(m_layered.segments[segment].to)};

        std::vector<bool> fixed(m_paths.size());
        for (std::size_t index = 0; index < m_graph.edges.size(); ++index) {
            const Edge& edge = m_graph.edges[index];
            Index segment = m_layered.lastSegments[index];
            if (edge.to.port) {
                m_paths[segment].toX = leftOf(edge.to.box) + *edge.to.port;
                fixed[segment] = true;
            }
            if (edge.from.port) {
                while (!isBox(m_layered.segments[segment].from))
                    segment = m_layered.above[m_layered.segments[segment].from].front();
                m_paths[segment].fromX = leftOf(edge.from.box) + *edge.from.port;
            }
        }

        std::vector<Index> free;
        for (Index box = 0; box < m_graph.boxes.size(); ++box) {
            free.clear();
            std::ranges::copy_if(
                m_layered.above[box], std::back_inserter(free), [&](Index segment) { return !fixed[segment]; });
            if (!free.empty())
                placeArrivals(box, free);
        }
    }

    /// Each edge arrives as near as it can to where it comes from.
    void placeArrivals(Index box, std::vector<Index>& segments)
    {
        const double centre = centreOf(box);
        const double reach = std::max(0.0, halfWidthOf(box) - cornerClearance);
        const auto gaps = static_cast<double>(segments.size() - 1);
        if (segments.size() == 1) {
            SegmentPath& path = m_paths[segments.front()];
            path.toX = std::abs(path.fromX - centre) <= reach ? path.fromX : centre;
            return;
        }
        const double pitch = std::min(endPitch, 2 * reach / gaps);
        std::ranges::sort(segments, {}, [&](Index segment) { return std::pair(m_paths[segment].fromX, segment); });
        m_wishes.clear();
        for (const Index segment : segments)
            m_wishes.push_back({std::clamp(m_paths[segment].fromX, centre - reach, centre + reach), pitch});
        spread(m_wishes);
        for (std::size_t position = 0; position < segments.size(); ++position) {
            const double least = centre - reach + pitch * static_cast<double>(position);
            m_paths[segments[position]].toX =
                std::min(std::max(m_wishes[position].position, least), least + 2 * reach - pitch * gaps);
        }
    }

    void placeBands()
    {
        double y = 0;
        bool started = false;
        bool afterBorder = false;
        for (std::size_t rank = 0; rank < m_layered.byRank.size(); ++rank) {
            const auto vertices = m_layered.byRank[rank];
            double height = 0;
            double left = m_drawing.width;
            for (const Index vertex : vertices) {
                height = std::max(height, isBox(vertex) ? m_graph.boxes[vertex].height : 0);
                left = std::min(left, leftOf(vertex));
            }
            if (!vertices.empty()) {
                if (started)
                    y += placeChannel(vertices, y, afterBorder || height == 0 ? leastBorderChannel : leastChannel);
                started = true;
                afterBorder = height == 0;
            }
            for (const Index vertex : vertices) {
                if (isBox(vertex))
                    m_drawing.corners[vertex] = {leftOf(vertex), y};
            }
            m_drawing.bands.push_back({y, y + height, left});
            y += height;
        }
        m_drawing.height = y;
    }

    /// Lays the lanes of the channel that starts at `top` and leads to `vertices`, and gives its height.
    double placeChannel(std::span<const Index> vertices, double top, double least)
    {
        std::vector<Run> runs;
        std::vector<std::pair<Index, std::size_t>> runOfSegment;
        std::map<double, std::size_t> runByOrigin;
        double widest = 0;
        for (const Index vertex : vertices) {
            for (const Index segment : m_layered.above[vertex]) {
                const SegmentPath& path = m_paths[segment];
                const double distance = std::abs(path.toX - path.fromX);
                if (distance <= longestSwing) {
                    widest = std::max(widest, distance);
                    continue;
                }
                const auto [found, isNew] = runByOrigin.try_emplace(path.fromX, runs.size());
                if (isNew)
                    runs.push_back({path.fromX, path.fromX, path.fromX});
                Run& run = runs[found->second];
                run.left = std::min(run.left, path.toX);
                run.right = std::max(run.right, path.toX);
                runOfSegment.emplace_back(segment, found->second);
            }
        }
        const double swingHeight =
            std::round(widest < 1 ? least : std::max(leastChannel, 13 + 1.4 * std::sqrt(widest)));
        if (runs.empty())
            return swingHeight;
        const Lanes lanes = assignLanes(runs);
        if (lanes.count > mostLanes)
            return mostSwingChannel;
        const double lanesHeight = (lanes.count - 1) * laneGap;
        const double height = std::max(swingHeight, lanesHeight + 2 * laneClearance);
        for (const auto& [segment, run] : runOfSegment)
            m_paths[segment].laneY = top + std::floor((height - lanesHeight) / 2) + lanes.laneOf[run] * laneGap;
        return height;
    }

    std::vector<Point> routeOf(std::size_t edge)
    {
        m_points.clear();
        const auto add = [&](double x, double y) {
            const std::size_t count = m_points.size();
            if (count > 0 && m_points.back().x == x && m_points.back().y == y)
                return;
            if (count > 1 && m_points[count - 2].x == x && m_points.back().x == x)
                m_points.pop_back();
            m_points.push_back({x, y});
        };
        // From the reader upwards, because a trunk branches only on the way down.
        for (Index index = m_layered.lastSegments[edge];;) {
            const Segment& segment = m_layered.segments[index];
            const SegmentPath& path = m_paths[index];
            const auto rank = static_cast<std::size_t>(m_layered.vertices[segment.to].rank);
            add(path.toX, m_drawing.bands[rank].top);
            if (path.laneY) {
                add(path.toX, *path.laneY);
                add(path.fromX, *path.laneY);
            }
            add(path.fromX, m_drawing.bands[rank - 1].bottom);
            if (isBox(segment.from)) {
                add(path.fromX, m_drawing.bands[rank - 1].top + m_graph.boxes[segment.from].height);
                return {m_points.rbegin(), m_points.rend()};
            }
            index = m_layered.above[segment.from].front();
        }
    }

    const Graph& m_graph;
    const LayeredGraph& m_layered;
    const Centres& m_centres;
    double m_left = std::numeric_limits<double>::max();
    std::vector<SegmentPath> m_paths;
    std::vector<Wish> m_wishes;
    std::vector<Point> m_points;
    Drawing m_drawing;
};

} // namespace

Drawing route(const Graph& graph, const LayeredGraph& layered, const Centres& centres)
{
    return graph.boxes.empty() ? Drawing() : Router(graph, layered, centres).run();
}

} // namespace scopelens::layout
