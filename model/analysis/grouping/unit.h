#pragma once

#include "model/analysis/grouping/flow_graph.h"
#include "model/analysis/grouping/groups.h"

#include <optional>

namespace scopelens::grouping {

/// A node, or a group of units. It covers a range of the scope's order. That order is topological and siblings never
/// overlap, which is why closed groups cannot form a cycle.
struct Unit {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t boxes = 0;       ///< Its nodes that are not folded.
    std::uint32_t inner = 0;       ///< The nodes in the bodies of its owners.
    bool opens = false;            ///< It holds an owner or a call.
    int height = 0;                ///< Roughly, of its box.
    std::optional<GroupKind> kind; ///< Absent for a node.
    std::string name;              ///< Empty where it is named after what it holds.
    std::vector<Unit> parts;
};

using Units = std::vector<Unit>;

/// A scope's vertices in the order that units refer to.
class Sequence {
public:
    explicit Sequence(const FlowGraph& graph);

    const FlowGraph& graph() const { return m_graph; }
    Vertex at(std::uint32_t position) const { return m_order[position]; }
    std::uint32_t positionOf(Vertex vertex) const { return m_positions[vertex]; }
    /// Puts the vertices that stand from `begin` on into another topological order.
    void reorder(std::uint32_t begin, std::span<const Vertex> vertices);

    Unit nodeAt(std::uint32_t position) const;
    /// Equal for ranges with alike nodes that are wired alike.
    std::uint64_t signatureOf(std::uint32_t begin, std::uint32_t end) const;
    /// For each of the units, how many boxes before it feed a box from it on. A waist is where that is low.
    std::vector<int> widthsBefore(std::span<const Unit> units) const;

private:
    const FlowGraph& m_graph;
    std::vector<Vertex> m_order;
    std::vector<std::uint32_t> m_positions;
};

/// Takes the parts, which are consecutive.
Unit groupOf(GroupKind kind, std::span<Unit> parts, std::string name = {});

} // namespace scopelens::grouping
