#pragma once

#include "views/layout/piece.h"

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

} // namespace scopelens::layout
