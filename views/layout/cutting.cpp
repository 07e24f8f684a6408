#include "views/layout/cutting.h"

#include "views/layout/layered_graph.h"
#include "views/layout/spread.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scopelens::layout {
namespace {

constexpr std::size_t uncutVertices = 420;
constexpr std::size_t leastSlabVertices = 110;
constexpr std::size_t mostSlabVertices = 380;
constexpr std::size_t leastSlabRanks = 12;
/// How far a slab may lie from the middle. Without a limit, layers that lean would form a staircase.
constexpr double mostDrift = 160;
constexpr Index unnumbered = std::numeric_limits<Index>::max();

/// The rank at which the slab that starts at `first` ends.
std::size_t nextCut(const LayeredGraph& graph, std::size_t first, std::size_t remaining)
{
    const std::size_t ranks = graph.byRank.size();
    if (remaining <= uncutVertices)
        return ranks;
    std::size_t best = ranks;
    std::size_t narrowest = std::numeric_limits<std::size_t>::max();
    std::size_t taken = 0;
    for (std::size_t rank = first; rank + leastSlabRanks / 2 < ranks; ++rank) {
        if (taken >= leastSlabVertices && rank >= first + leastSlabRanks) {
            std::size_t crossing = 0;
            for (const Index vertex : graph.byRank[rank])
                crossing += graph.above[vertex].size();
            if (crossing < narrowest) {
                narrowest = crossing;
                best = rank;
            }
            // Where the graph has no waist, a cut would be seen and would not make the piece small.
            if (taken >= mostSlabVertices && narrowest * leastSlabRanks <= mostSlabVertices)
                break;
            if (narrowest * leastSlabRanks > mostSlabVertices)
                best = ranks;
        }
        taken += graph.byRank[rank].size();
    }
    return best;
}

/// Numbers the vertices as a walk from `start` meets them, along inputs in their order.
Part partAround(const LayeredGraph& graph, const Slab& slab, Index start, std::vector<Index>& numbers)
{
    Part part;
    const auto meet = [&](Index vertex) {
        const int rank = graph.vertices[vertex].rank;
        if (rank < slab.firstRank || rank >= slab.endRank)
            return false;
        if (numbers[vertex] == unnumbered) {
            numbers[vertex] = static_cast<Index>(part.vertices.size());
            part.vertices.push_back(vertex);
        }
        return true;
    };
    meet(start);
    for (std::size_t next = 0; next < part.vertices.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Index vertex = part.vertices[next];
        part.piece.vertices.push_back(
            {graph.vertices[vertex].rank - graph.vertices[start].rank, graph.vertices[vertex].width});
        for (const Index index : graph.above[vertex]) {
            Segment segment = graph.segments[index];
            if (meet(segment.from)) {
                segment.from = numbers[segment.from];
                segment.to = numbers[segment.to];
                part.piece.segments.push_back(segment);
            }
        }
        for (const Index index : graph.below[vertex])
            meet(graph.segments[index].to);
    }
    return part;
}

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
        std::round(std::clamp(largest->shift.value_or(centred), centred - mostDrift, centred + mostDrift));

    const auto ranks = static_cast<std::size_t>(slab.endRank - slab.firstRank);
    const auto stack = [&](auto entries, double side) {
        std::vector<double> outline(ranks, std::numeric_limits<double>::lowest());
        double previous = side * anchor;
        for (const Placement& entry : entries) {
            const Part& part = *entry.part;
            const auto outlineAt = [&](std::size_t local) -> double& {
                return outline[static_cast<std::size_t>(graph.vertices[part.vertices[local]].rank - slab.firstRank)];
            };
            double shift = entry.shift ? side * *entry.shift : previous;
            for (std::size_t local = 0; local < part.vertices.size(); ++local)
                shift = std::max(
                    shift, outlineAt(local) - side * part.centres[local] + part.piece.vertices[local].width / 2.0);
            shift = &part == largest->part ? side * anchor : std::ceil(shift);
            previous = shift;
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

} // namespace

std::vector<Slab> cut(const LayeredGraph& graph)
{
    std::vector<Slab> slabs;
    std::vector<Index> numbers(graph.vertices.size(), unnumbered);
    std::size_t remaining = graph.vertices.size();
    for (std::size_t first = 0; remaining > 0;) {
        const std::size_t end = nextCut(graph, first, remaining);
        Slab& slab = slabs.emplace_back(Slab{static_cast<int>(first), static_cast<int>(end), {}});
        for (; first < end; ++first) {
            for (const Index vertex : graph.byRank[first]) {
                if (numbers[vertex] == unnumbered)
                    slab.parts.push_back(partAround(graph, slab, vertex, numbers));
            }
            remaining -= graph.byRank[first].size();
        }
    }
    return slabs;
}

Centres join(const LayeredGraph& graph, const std::vector<Slab>& slabs)
{
    Centres placed(graph.vertices.size());
    for (const Slab& slab : slabs)
        joinSlab(graph, slab, placed);

    // Whatever placed the parts, boxes never overlap.
    std::vector<Index> order;
    std::vector<Wish> wishes;
    for (std::size_t rank = 0; rank < graph.byRank.size(); ++rank) {
        order.assign(graph.byRank[rank].begin(), graph.byRank[rank].end());
        std::ranges::sort(order, {}, [&](Index vertex) { return std::pair(placed[vertex], vertex); });
        wishes.clear();
        constexpr double rounding = 3;
        for (const Index vertex : order)
            wishes.push_back({placed[vertex], graph.vertices[vertex].width - rounding});
        spread(wishes);
        for (std::size_t position = 0; position < order.size(); ++position)
            placed[order[position]] = std::round(wishes[position].position);
    }
    return placed;
}

} // namespace scopelens::layout
