#pragma once

#include "model/ir/ids.h"

#include <optional>
#include <span>
#include <vector>

namespace scopelens {

struct Model;
class Arithmetic;
class Names;

namespace grouping {

class Motifs;

using Vertex = std::uint32_t;

/// One scope's nodes, Constants aside, with an owner's captures as its inputs.
///
/// Vertices are numbered in an order that follows from the structure alone: depth first from the deepest output,
/// the deepest operand first. So equal layers come out as equal runs, however the file names and sorts them.
/// Every link leads to a higher number; one link of each cycle is left out.
class FlowGraph {
public:
    FlowGraph(
        const Model& model, const Names& names, const Arithmetic& arithmetic, const Motifs& motifs, ScopeId scope);

    struct Facts {
        NodeId node;
        std::uint64_t likeness = 0;       ///< Of its operator, attributes, constant operands and bodies.
        bool folded = false;              ///< Arithmetic that a picture shows as a row of its reader.
        bool opens = false;               ///< An owner or a call.
        bool isLayer = false;             ///< A block of a network begins with it.
        bool isSum = false;               ///< It may close a skip connection.
        std::uint32_t inner = 0;          ///< The nodes in its bodies.
        int height = 0;                   ///< Roughly, in a picture.
        std::optional<Vertex> motifStart; ///< Where it is the end of a motif, which should not be cut.
    };
    struct Link {
        Vertex vertex = 0;
        std::uint32_t joint = 0; ///< Tells apart the operands and results that it joins.
    };

    Vertex size() const { return static_cast<Vertex>(m_facts.size()); }
    const Facts& operator[](Vertex vertex) const { return m_facts[vertex]; }
    std::span<const Link> producers(Vertex vertex) const { return m_producers[vertex]; }
    std::span<const Link> readers(Vertex vertex) const { return m_readers[vertex]; }

private:
    struct Adjacency {
        std::vector<std::uint32_t> starts{0};
        std::vector<Link> links;

        std::span<const Link> operator[](Vertex vertex) const
        {
            return std::span(links).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]);
        }
    };

    static std::vector<Vertex> canonicalOrder(Adjacency producers, std::vector<Vertex> sinks);

    std::vector<Facts> m_facts;
    Adjacency m_producers;
    Adjacency m_readers;
};

} // namespace grouping
} // namespace scopelens
