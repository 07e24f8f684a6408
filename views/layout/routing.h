#pragma once

#include "views/layout/piece.h"

namespace scopelens::layout {

struct LayeredGraph;

/// Gives each rank its band and each edge its route. Boxes lie only in bands and edges bend only in the
/// channels between them, so no edge can run through a box.
Drawing route(const Graph& graph, const LayeredGraph& layered, const Centres& centres);

} // namespace scopelens::layout
