#pragma once

#include "views/diagram/cluster_layout.h"

// The lines that only a trace draws. The layout has left no room for them, so they take what is free.
namespace scopelens {

/// Beyond this, the lines of tags would only be one thick stripe; the tags themselves are still highlighted.
inline constexpr std::size_t mostDrawnLines = 400;

/// Along the channels between ranks, and through the ranks between by the nearest lane that is free of boxes.
QPolygonF routeOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes);
Wire wireOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes);
/// From a cell, between the columns, to where the grid's bundle leaves.
QPolygonF routeOffGrid(const Item& cell, const Item& grid, Axes axes);

} // namespace scopelens
