#include "views/layout/layered_graph.h"

#include <algorithm>
#include <cmath>

namespace scopelens::layout {
namespace {

constexpr int boxGap = 18;
constexpr int trunkWidth = 12;
constexpr int boxToBoxWeight = 2;
constexpr int branchWeight = 1;
constexpr int trunkWeight = 8;
constexpr int borderWeight = 4;

std::int32_t offsetOf(const Graph& graph, const End& end)
{
    return end.port ? static_cast<std::int32_t>(std::lround(*end.port - std::ceil(graph.boxes[end.box].width / 2))) : 0;
}

} // namespace

LayeredGraph::LayeredGraph(const Graph& graph) : lastSegments(graph.edges.size())
{
    int deepest = 0;
    for (const Box& box : graph.boxes) {
        // An even width keeps centres on whole points.
        vertices.push_back({box.rank, 2 * static_cast<std::int32_t>(std::ceil(box.width / 2)) + boxGap});
        deepest = std::max(deepest, box.rank);
    }

    const Index nets = graph.edges.empty() ? 0 : std::ranges::max(graph.edges, {}, &Edge::net).net + 1;
    const Groups edgesByNet(nets, graph.edges.size(), [&](Index edge) { return graph.edges[edge].net; });
    std::vector<Index> trunk;
    for (Index net = 0; net < nets; ++net) {
        trunk.clear();
        for (const Index index : edgesByNet[net]) {
            const Edge& edge = graph.edges[index];
            if (trunk.empty())
                trunk.push_back(edge.from.box);
            const auto offsetAt = [&](std::size_t step) { return step == 0 ? offsetOf(graph, edge.from) : 0; };
            const Box& from = graph.boxes[edge.from.box];
            const Box& to = graph.boxes[edge.to.box];
            const auto lastStep = static_cast<std::size_t>(to.rank - from.rank - 1);
            while (trunk.size() <= lastStep) {
                const std::size_t step = trunk.size() - 1;
                const auto vertex = static_cast<Index>(vertices.size());
                vertices.push_back({vertices[trunk.back()].rank + 1, trunkWidth});
                const bool straight = step > 0 || from.height == 0;
                segments.push_back({trunk.back(), vertex, offsetAt(step), 0, straight ? trunkWeight : branchWeight});
                trunk.push_back(vertex);
            }
            const int directWeight = lastStep == 0 ? boxToBoxWeight : branchWeight;
            lastSegments[index] = static_cast<Index>(segments.size());
            segments.push_back({trunk[lastStep], edge.to.box, offsetAt(lastStep), offsetOf(graph, edge.to),
                from.height == 0 || to.height == 0 ? borderWeight : directWeight});
        }
    }

    byRank = Groups(
        static_cast<std::size_t>(deepest) + 1, vertices.size(), [&](Index vertex) { return vertices[vertex].rank; });
    above = Groups(vertices.size(), segments.size(), [&](Index segment) { return segments[segment].to; });
    below = Groups(vertices.size(), segments.size(), [&](Index segment) { return segments[segment].from; });
}

} // namespace scopelens::layout
