#include "model/analysis/names/components.h"

#include <algorithm>
#include <unordered_map>

namespace scopelens {

// Tarjan's algorithm, with a stack of its own because a path can be as long as the model.
std::vector<std::uint32_t> strongComponents(const Successors& graph)
{
    constexpr std::uint32_t none = UINT32_MAX;
    struct Frame {
        std::uint32_t vertex;
        std::uint32_t order;
        std::size_t nextEdge = 0;
    };
    std::vector<std::uint32_t> components(graph.size(), none);
    std::vector<std::uint32_t> lowest(graph.size(), none);
    std::vector<std::uint32_t> open;
    std::vector<Frame> path;
    std::uint32_t visited = 0;
    std::uint32_t finished = 0;
    const auto enter = [&](std::uint32_t vertex) {
        lowest[vertex] = visited;
        path.push_back({vertex, visited++});
        open.push_back(vertex);
    };

    for (std::uint32_t root = 0; root < graph.size(); ++root) {
        if (lowest[root] == none)
            enter(root);
        while (!path.empty()) {
            auto& [vertex, order, nextEdge] = path.back();
            if (nextEdge < graph[vertex].size()) {
                const std::uint32_t next = graph[vertex][nextEdge];
                if (lowest[next] == none) {
                    enter(next);
                    continue;
                }
                if (components[next] == none)
                    lowest[vertex] = std::min(lowest[vertex], lowest[next]);
                ++nextEdge;
                continue;
            }
            if (lowest[vertex] == order) {
                for (; components[vertex] == none; open.pop_back())
                    components[open.back()] = finished;
                ++finished;
            }
            path.pop_back();
        }
    }
    return components;
}

std::vector<std::uint32_t> cycleThrough(
    const Successors& graph, const std::vector<std::uint32_t>& components, std::uint32_t start)
{
    std::unordered_map<std::uint32_t, std::uint32_t> cameFrom;
    std::vector<std::uint32_t> queue{start};
    for (std::size_t head = 0; head < queue.size() && !cameFrom.contains(start); ++head) {
        const std::uint32_t vertex = queue[head];
        for (const std::uint32_t next : graph[vertex]) {
            if (components[next] == components[start] && cameFrom.emplace(next, vertex).second)
                queue.push_back(next);
        }
    }
    if (!cameFrom.contains(start))
        return {};
    std::vector<std::uint32_t> cycle{cameFrom[start]};
    while (cycle.back() != start)
        cycle.push_back(cameFrom[cycle.back()]);
    std::ranges::reverse(cycle);
    return cycle;
}

} // namespace scopelens
