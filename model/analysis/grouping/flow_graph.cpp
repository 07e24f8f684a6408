#include "model/analysis/grouping/flow_graph.h"

#include "model/analysis/grouping/likeness.h"
#include "model/analysis/grouping/motifs.h"
#include "model/analysis/names/arithmetic.h"
#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <algorithm>
#include <numeric>

namespace scopelens::grouping {
namespace {

constexpr Vertex noVertex = UINT32_MAX;
constexpr int nodeHeight = 48;
constexpr int heightPerRow = 16;
constexpr int mostRows = 6;
constexpr int ownerHeight = 140;

/// Calls `leave` for each vertex that `start` reaches and that is not yet `seen`, producers first.
template <class Links, class Leave>
void walk(const Links& producers, Vertex start, std::vector<bool>& seen, Leave leave)
{
    if (seen[start])
        return;
    seen[start] = true;
    std::vector<std::pair<Vertex, std::size_t>> stack{{start, 0}};
    while (!stack.empty()) {
        auto& [vertex, next] = stack.back();
        if (next == producers[vertex].size()) {
            leave(vertex);
            stack.pop_back();
        } else if (const Vertex producer = producers[vertex][next++].vertex; !seen[producer]) {
            seen[producer] = true;
            stack.emplace_back(producer, 0);
        }
    }
}

} // namespace

FlowGraph::FlowGraph(
    const Model& model, const Names& names, const Arithmetic& arithmetic, const Motifs& motifs, ScopeId scope)
{
    std::vector<Facts> facts;
    std::vector<Vertex> byPosition;
    for (const NodeId node : model[scope].nodes) {
        byPosition.push_back(isConstantNode(model, node) ? noVertex : static_cast<Vertex>(facts.size()));
        if (byPosition.back() != noVertex)
            facts.push_back({.node = node});
    }
    const auto producerOf = [&](ValueId value) {
        const bool isHere = value && model[value].node && model[value].scope == scope;
        return isHere ? byPosition[model[model[value].node].position] : noVertex;
    };

    Adjacency producers;
    for (Facts& own : facts) {
        const Node& node = model[own.node];
        int rows = static_cast<int>(node.attributes.size());
        const auto link = [&](ValueId value, std::size_t slot) {
            if (const Vertex producer = producerOf(value); producer != noVertex)
                producers.links.push_back({producer, static_cast<std::uint32_t>(slot << 16U) + model[value].slot});
            rows += value && (model[value].tensor || arithmetic.rowOf(model[value].node)) ? 1 : 0;
        };
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot)
            link(names.operand(own.node, slot), slot);
        for (const ScopeId body : node.bodies) {
            for (const ValueId value : names.captures(body))
                link(value, node.inputs.size());
            own.inner += static_cast<std::uint32_t>(nodesWithin(model, body));
        }
        producers.starts.push_back(static_cast<std::uint32_t>(producers.links.size()));
        own.likeness = likenessOf(model, names, own.node);
        own.folded = static_cast<bool>(arithmetic.rowOf(own.node));
        own.opens = !node.bodies.empty() || node.callee;
        own.isLayer = node.info.isLayer();
        own.isSum = node.is("Add");
        own.height = own.folded   ? 0
            : node.bodies.empty() ? nodeHeight + heightPerRow * std::min(rows, mostRows)
                                  : ownerHeight;
    }

    std::vector<Vertex> sinks = transformed(names.results(scope), producerOf);
    std::erase(sinks, noVertex);
    const std::vector<Vertex> order = canonicalOrder(producers, std::move(sinks));

    std::vector<Vertex> numbers(order.size());
    for (Vertex number = 0; number < order.size(); ++number)
        numbers[order[number]] = number;
    m_readers.starts.assign(order.size() + 2, 0);
    for (const Vertex old : order) {
        m_facts.push_back(facts[old]);
        if (const NodeId start = motifs.startOf(facts[old].node);
            start && byPosition[model[start].position] != noVertex)
            m_facts.back().motifStart = numbers[byPosition[model[start].position]];
        for (const Link& link : producers[old]) {
            if (numbers[link.vertex] < numbers[old]) {
                m_producers.links.push_back({numbers[link.vertex], link.joint});
                ++m_readers.starts[numbers[link.vertex] + 2];
            }
        }
        m_producers.starts.push_back(static_cast<std::uint32_t>(m_producers.links.size()));
    }
    std::partial_sum(m_readers.starts.begin(), m_readers.starts.end(), m_readers.starts.begin());
    m_readers.links.resize(m_producers.links.size());
    for (Vertex vertex = 0; vertex < size(); ++vertex) {
        for (const Link& link : m_producers[vertex])
            m_readers.links[m_readers.starts[link.vertex + 1]++] = {vertex, link.joint};
    }
}

std::vector<Vertex> FlowGraph::canonicalOrder(Adjacency producers, std::vector<Vertex> sinks)
{
    const auto count = static_cast<Vertex>(producers.starts.size() - 1);
    std::vector<std::uint32_t> depths(count);
    std::vector<bool> seen(count);
    for (Vertex start = 0; start < count; ++start) {
        walk(producers, start, seen, [&](Vertex vertex) {
            for (const Link& link : producers[vertex])
                depths[vertex] = std::max(depths[vertex], depths[link.vertex] + 1);
        });
    }
    for (Vertex vertex = 0; vertex < count; ++vertex) {
        const auto first = producers.links.begin();
        std::sort(first + producers.starts[vertex], first + producers.starts[vertex + 1],
            [&](const Link& left, const Link& right) {
                return std::tuple(depths[right.vertex], left.joint, left.vertex)
                    < std::tuple(depths[left.vertex], right.joint, right.vertex);
            });
    }
    const auto deepestFirst = [&](std::span<Vertex> vertices) {
        std::ranges::stable_sort(vertices, std::greater(), [&](Vertex vertex) { return depths[vertex]; });
    };
    deepestFirst(sinks);
    std::vector<bool> isRead(count);
    for (const Link& link : producers.links)
        isRead[link.vertex] = true;
    const std::size_t outputs = sinks.size();
    std::ranges::copy_if(
        std::views::iota(Vertex{0}, count), std::back_inserter(sinks), [&](Vertex vertex) { return !isRead[vertex]; });
    deepestFirst(std::span(sinks).subspan(outputs));
    std::ranges::copy(std::views::iota(Vertex{0}, count), std::back_inserter(sinks)); // For cycles that nothing reads.

    // What only a lesser output needs stands behind the last vertex that feeds it, and so stays in its layer.
    std::vector<Vertex> order;
    std::vector<std::uint32_t> places(count);
    seen.assign(count, false);
    for (const Vertex sink : sinks) {
        const std::size_t first = order.size();
        std::uint32_t place = 0;
        walk(producers, sink, seen, [&](Vertex vertex) {
            order.push_back(vertex);
            for (const Link& link : producers[vertex])
                place = std::max(place, places[link.vertex]);
        });
        for (std::size_t index = first; index < order.size(); ++index)
            places[order[index]] = place > 0 ? place : static_cast<std::uint32_t>(index + 1);
    }
    std::ranges::stable_sort(order, {}, [&](Vertex vertex) { return places[vertex]; });
    return order;
}

} // namespace scopelens::grouping
