#pragma once

#include "views/layout/graph.h"

#include <span>

namespace scopelens::layout {

/// Where a box wants to be along the flow.
enum class Gravity : std::uint8_t {
    TopBorder,    ///< Rank 0, which holds nothing else.
    Early,        ///< As high as it can be.
    Late,         ///< Just above what first needs it.
    Trailing,     ///< Just below what feeds it, without holding that back.
    Last,         ///< Below all of the above.
    BottomBorder, ///< Below those too.
};

struct Link {
    Index from = 0;
    Index to = 0;
    int length = 1; ///< The fewest ranks that it goes down.
};

/// Ranks in which every link leads down, except one link of each cycle. Some ranks may stay empty.
/// Without cycles, the result does not depend on how the boxes are numbered. Takes linear time.
std::vector<int> assignRanks(std::span<const Gravity> boxes, std::span<const Link> links);

} // namespace scopelens::layout
