#include "views/layout/phases.h"

#include "views/layout/layered_graph.h"

#include <limits>

namespace scopelens::layout {
namespace {

constexpr std::size_t uncutVertices = 420;
constexpr std::size_t leastSlabVertices = 110;
constexpr std::size_t usualSlabVertices = 300;
/// A slab grows this far to reach a waist.
constexpr std::size_t mostSlabVertices = 800;
constexpr std::size_t waistEdges = 2;
/// Where a graph is wider than this everywhere, a cut would be seen and would not make the piece small.
constexpr std::size_t mostCutEdges = 32;
constexpr std::size_t leastSlabRanks = 12;
constexpr Index unnumbered = std::numeric_limits<Index>::max();

/// The rank at which the slab that starts at `first` ends.
std::size_t nextCut(const LayeredGraph& graph, std::size_t first, std::size_t remaining)
{
    const std::size_t ranks = graph.byRank.size();
    if (remaining <= uncutVertices)
        return ranks;
    std::size_t best = ranks;
    std::size_t narrowest = mostCutEdges + 1;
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
            if (best != ranks && taken >= (narrowest <= waistEdges ? usualSlabVertices : mostSlabVertices))
                break;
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

} // namespace scopelens::layout
