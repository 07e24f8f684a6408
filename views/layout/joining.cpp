#include "views/layout/phases.h"

#include "views/layout/layered_graph.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scopelens::layout {
namespace {

/// How far a slab may lie from the middle. Without a limit, layers that lean would form a staircase.
constexpr double mostOffset = 160;
/// What rounding may take from the room between two vertices.
constexpr double rounding = 3;

/// Where a part would lie so that the edges from the slab above are straight.
std::optional<double> wishedShift(const LayeredGraph& graph, const Slab& slab, const Part& part, const Centres& placed)
{
    double sum = 0;
    double weight = 0;
    for (std::size_t local = 0; local < part.vertices.size(); ++local) {
        if (graph.vertices[part.vertices[local]].rank != slab.firstRank)
            continue;
        for (const Index index : graph.above[part.vertices[local]]) {
            const Segment& segment = graph.segments[index];
            sum +=
                segment.weight * (placed[segment.from] + segment.fromOffset - segment.toOffset - part.centres[local]);
            weight += segment.weight;
        }
    }
    return weight > 0 ? std::optional(sum / weight) : std::nullopt;
}

void joinSlab(const LayeredGraph& graph, const Slab& slab, Centres& placed)
{
    struct Placement {
        const Part* part;
        std::optional<double> shift;
        double order;
    };
    std::vector<Placement> row;
    for (const Part& part : slab.parts) {
        const auto shift = wishedShift(graph, slab, part, placed);
        row.push_back({&part, shift, shift ? *shift + part.centres.front() : std::numeric_limits<double>::max()});
    }
    std::ranges::stable_sort(row, {}, &Placement::order);

    // The largest part goes where it wishes, and the others make way on both sides.
    const auto largest =
        std::ranges::max_element(row, {}, [](const Placement& entry) { return entry.part->vertices.size(); });
    const auto [leftmost, rightmost] = std::ranges::minmax(largest->part->centres);
    const double centred = -(leftmost + rightmost) / 2;
    const double anchor =
        std::round(std::clamp(largest->shift.value_or(centred), centred - mostOffset, centred + mostOffset));

    const auto ranks = static_cast<std::size_t>(slab.endRank - slab.firstRank);
    const auto stack = [&](const auto& entries, double side) {
        std::vector<double> outline(ranks, std::numeric_limits<double>::lowest());

        for (const Placement& entry : entries) {
            const Part& part = *entry.part;
            const auto outlineAt = [&](std::size_t local) -> double& {
                return outline[static_cast<std::size_t>(graph.vertices[part.vertices[local]].rank - slab.firstRank)];
            };
            // A part that nothing leads to starts beside the beginning of the largest.
            double shift = side * entry.shift.value_or(anchor + largest->part->centres.front() - part.centres.front());
            for (std::size_t local = 0; local < part.vertices.size(); ++local)
                shift = std::max(
                    shift, outlineAt(local) - side * part.centres[local] + part.piece.vertices[local].width / 2.0);
            shift = &part == largest->part ? side * anchor : std::ceil(shift);

            for (std::size_t local = 0; local < part.vertices.size(); ++local) {
                const double centre = side * shift + part.centres[local];
                placed[part.vertices[local]] = centre;
                outlineAt(local) = std::max(outlineAt(local), side * centre + part.piece.vertices[local].width / 2.0);
            }
        }
    };
    stack(std::ranges::subrange(largest, row.end()), 1);
    stack(std::ranges::subrange(std::make_reverse_iterator(largest + 1), row.rend()), -1);
}

/// Whatever placed the parts, boxes never overlap. Leaves each rank sorted from left to right.
void separate(const LayeredGraph& graph, Groups& ranks, Centres& placed)
{
    std::vector<Wish> wishes;
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        const std::span<Index> order = ranks[rank];
        std::ranges::sort(order, {}, [&](Index vertex) { return std::pair(placed[vertex], vertex); });
        wishes.clear();
        for (const Index vertex : order)
            wishes.push_back({placed[vertex], graph.vertices[vertex].width - rounding});
        spread(wishes);
        for (std::size_t position = 0; position < order.size(); ++position)
            placed[order[position]] = std::round(wishes[position].position);
    }
}

/// Takes out kinks of a point or two, and the stairs that dot makes of a chain between two columns.
void straighten(const LayeredGraph& graph, const Groups& ranks, Centres& placed, bool down)
{
    const auto lean = [&](Index index) {
        const Segment& segment = graph.segments[index];
        return placed[segment.from] + segment.fromOffset - placed[segment.to] - segment.toOffset;
    };
    const auto isStraight = [&](Index segment) { return lean(segment) == 0; };
    for (std::size_t step = 0; step < ranks.size(); ++step) {
        const std::span<const Index> order = ranks[down ? step : ranks.size() - 1 - step];
        for (std::size_t position = 0; position < order.size(); ++position) {
            const Index vertex = order[position];
            const auto behind = down ? graph.above[vertex] : graph.below[vertex];
            const auto ahead = down ? graph.below[vertex] : graph.above[vertex];
            if (behind.empty())
                continue;
            const double nearest =
                lean(std::ranges::min(behind, {}, [&](Index segment) { return std::abs(lean(segment)); }));
            const bool isLink = behind.size() == 1 && ahead.size() == 1 && !isStraight(ahead.front());
            if (std::abs(nearest) > rounding && !isLink)
                continue;
            const double wanted = placed[vertex] + (down ? nearest : -nearest);
            const auto keepsClear = [&](std::size_t other, double side) {
                const double needed =
                    (graph.vertices[order[other]].width + graph.vertices[vertex].width) / 2.0 - 2 * rounding;
                return side * (placed[order[other]] - wanted) >= needed;
            };
            if ((position == 0 || keepsClear(position - 1, -1))
                && (position + 1 == order.size() || keepsClear(position + 1, 1)))
                placed[vertex] = wanted;
        }
    }
}

} // namespace

Centres join(const LayeredGraph& graph, const std::vector<Slab>& slabs)
{
    Centres placed(graph.vertices.size());
    for (const Slab& slab : slabs)
        joinSlab(graph, slab, placed);
    Groups ranks = graph.byRank;
    separate(graph, ranks, placed);
    straighten(graph, ranks, placed, true);
    straighten(graph, ranks, placed, false);
    return placed;
}

} // namespace scopelens::layout
