#pragma once

#include "views/layout/graph.h"

#include <compare>

namespace scopelens::layout {

/// A box, or the place where an edge passes through a rank. The width includes the room to its sides.
struct Vertex {
    std::int32_t rank = 0;
    std::int32_t width = 0;

    auto operator<=>(const Vertex&) const = default;
};

/// Joins two vertices of neighbouring ranks. The offsets are from their centres.
struct Segment {
    Index from = 0;
    Index to = 0;
    std::int32_t fromOffset = 0;
    std::int32_t toOffset = 0;
    std::int32_t weight = 1; ///< How much it matters that it is straight.

    auto operator<=>(const Segment&) const = default;
};

/// A connected part of a graph, from rank 0 on. It is whole numbers only, so that equal pieces compare equal.
struct Piece {
    std::vector<Vertex> vertices;
    std::vector<Segment> segments;

    auto operator<=>(const Piece&) const = default;
};

/// The centre of each vertex of a piece.
using Centres = std::vector<double>;

} // namespace scopelens::layout
