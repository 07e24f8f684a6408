#pragma once

#include "views/layout/piece.h"

// The phases between ranking and the finished drawing, a file each.
namespace scopelens::layout {

struct LayeredGraph;

/// A piece, and which vertices of the whole graph it stands for.
struct Part {
    Piece piece;
    std::vector<Index> vertices;
    Centres centres; ///< Once it is placed.
};

/// A run of ranks, as its connected parts.
struct Slab {
    int firstRank = 0;
    int endRank = 0;
    std::vector<Part> parts;
};

/// Cuts a graph across, at its waists, because dot's time grows much faster than its input. The cuts and
/// the numbering within a piece follow the graph's shape, so repeated layers give equal pieces.
std::vector<Slab> cut(const LayeredGraph& graph);

/// Places a piece without Graphviz, in n log n time: for chains, for pieces on which dot would be slow,
/// and where it failed.
Centres placePlainly(const Piece& piece);
/// Keeps the order that `centres` gives each rank, and finds new positions.
Centres placeInOrder(const Piece& piece, Centres centres);

/// Sets the placed parts side by side and the slabs below each other. Gives each vertex's centre.
Centres join(const LayeredGraph& graph, const std::vector<Slab>& slabs);

/// Gives each rank its band and each edge its route. Boxes lie only in bands and edges bend only in the
/// channels between them, so no edge can run through a box.
Drawing route(const Graph& graph, const LayeredGraph& layered, const Centres& centres);

} // namespace scopelens::layout
