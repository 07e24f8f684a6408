#include "model/analysis/grouping/unit.h"

#include "model/support/digest.h"

#include <algorithm>
#include <numeric>

namespace scopelens::grouping {
namespace {

constexpr int groupHeight = 66;

} // namespace

Sequence::Sequence(const FlowGraph& graph) : m_graph(graph), m_order(graph.size())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    m_positions = m_order;
}

void Sequence::reorder(std::uint32_t begin, std::span<const Vertex> vertices)
{
    for (const Vertex vertex : vertices) {
        m_order[begin] = vertex;
        m_positions[vertex] = begin++;
    }
}

Unit Sequence::nodeAt(std::uint32_t position) const
{
    const FlowGraph::Facts& facts = m_graph[at(position)];
    return {.begin = position,
        .end = position + 1,
        .boxes = facts.folded ? 0U : 1U,
        .inner = facts.inner,
        .opens = facts.opens,
        .height = facts.height};
}

std::uint64_t Sequence::signatureOf(std::uint32_t begin, std::uint32_t end) const
{
    if (end - begin == 1)
        return m_graph[at(begin)].likeness;
    // Sums, so that the order within the range does not count.
    std::vector<std::uint64_t> hashes(end - begin);
    for (std::uint32_t position = begin; position < end; ++position) {
        std::uint64_t operands = 0;
        for (const FlowGraph::Link& link : m_graph.producers(at(position))) {
            if (positionOf(link.vertex) >= begin)
                operands += digestOf(hashes[positionOf(link.vertex) - begin], link.joint);
        }
        hashes[position - begin] = digestOf(m_graph[at(position)].likeness, operands);
    }
    return std::reduce(hashes.begin(), hashes.end());
}

std::vector<int> Sequence::widthsBefore(std::span<const Unit> units) const
{
    const std::uint32_t begin = units.front().begin;
    const std::uint32_t end = units.back().end;
    std::vector<int> live(end - begin + 1);
    for (std::uint32_t position = begin; position < end; ++position) {
        std::uint32_t last = position;
        for (const FlowGraph::Link& link : m_graph.readers(at(position))) {
            if (!m_graph[at(position)].folded && !m_graph[link.vertex].folded && positionOf(link.vertex) < end)
                last = std::max(last, positionOf(link.vertex));
        }
        ++live[position + 1 - begin];
        --live[last + 1 - begin];
        constexpr int motifWidth = 3;
        if (const auto start = m_graph[at(position)].motifStart;
            start && positionOf(*start) >= begin && positionOf(*start) < position) {
            live[positionOf(*start) + 1 - begin] += motifWidth;
            live[position + 1 - begin] -= motifWidth;
        }
    }
    std::partial_sum(live.begin(), live.end(), live.begin());
    return transformed(units, [&](const Unit& unit) {
        // Arithmetic stands before the node that it is folded into, and should stay with it.
        const bool partsArithmetic = unit.begin > begin && m_graph[at(unit.begin - 1)].folded;
        return live[unit.begin - begin] + (partsArithmetic ? 2 : 0);
    });
}

Unit groupOf(GroupKind kind, std::span<Unit> parts, std::string name)
{
    Unit group{.begin = parts.front().begin, .end = parts.back().end, .kind = kind, .name = std::move(name)};
    group.parts.reserve(parts.size());
    for (Unit& part : parts) {
        group.boxes += part.boxes;
        group.inner += part.inner;
        group.opens = group.opens || part.opens;
        group.parts.push_back(std::move(part));
    }
    group.height = group.boxes > 0 ? groupHeight : 0;
    return group;
}

} // namespace scopelens::grouping
