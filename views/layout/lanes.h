#pragma once

#include <span>
#include <vector>

namespace scopelens::layout {

inline constexpr double laneGap = 7;

/// A stretch that a line runs across the flow, from where it comes down to as far as it reaches.
struct Run {
    double origin = 0;
    double left = 0;
    double right = 0;
};

struct Lanes {
    std::vector<int> laneOf; ///< For each run, counted from the top.
    int count = 0;
};

/// Gives overlapping runs different lanes, in an order that lets lines which go the same way not cross.
Lanes assignLanes(std::span<const Run> runs);

} // namespace scopelens::layout
