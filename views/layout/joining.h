#pragma once

#include "views/layout/cutting.h"

namespace scopelens::layout {

/// Sets the placed parts side by side and the slabs below each other. Gives each vertex's centre.
Centres join(const LayeredGraph& graph, const std::vector<Slab>& slabs);

} // namespace scopelens::layout
