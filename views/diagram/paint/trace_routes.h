#pragma once

#include "views/diagram/cluster_layout.h"

// The lines that only a trace draws. The layout has left no room for them, so they take what is free.
namespace scopelens {

/// Along the channels between ranks, and through the ranks between by the nearest lane that is free of boxes.
QPolygonF routeOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes);
/// From a cell, between the columns, to where the grid's bundle leaves.
QPolygonF routeOffGrid(const Item& cell, const Item& grid, Axes axes);

} // namespace scopelens
