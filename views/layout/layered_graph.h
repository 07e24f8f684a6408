#pragma once

#include "views/layout/groups.h"
#include "views/layout/piece.h"

namespace scopelens::layout {

/// A graph in which every segment joins neighbouring ranks. The first vertices are the boxes; the
/// others are the trunks of long edges.
struct LayeredGraph {
    explicit LayeredGraph(const Graph& graph);

    std::vector<Vertex> vertices;
    std::vector<Segment> segments;
    std::vector<Index> lastSegments; ///< For each edge, the one that reaches its box.
    Groups byRank;
    Groups above; ///< The segments that end at each vertex. A trunk's vertex has exactly one.
    Groups below;
};

} // namespace scopelens::layout
