#include "views/layout/phases.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace scopelens::layout {

Lanes assignLanes(std::span<const Run> runs)
{
    // Of lines that go right, the one that starts furthest right turns first; and the mirror of that.
    std::vector<std::size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const Run& run = runs[index];
        const bool goesRight = run.right - run.origin > run.origin - run.left;
        return std::pair(goesRight, goesRight ? -run.origin : run.origin);
    });

    // Each run drops onto those before it. The skyline holds the first free lane from each x on.
    Lanes lanes{std::vector<int>(runs.size())};
    std::map<double, int> skyline{{std::numeric_limits<double>::lowest(), 0}};
    for (const std::size_t index : order) {
        const double left = runs[index].left - laneGap / 2;
        const double right = runs[index].right + laneGap / 2;
        const auto first = skyline.upper_bound(left);
        const auto last = skyline.upper_bound(right);
        int lane = 0;
        for (auto step = std::prev(first); step != last; ++step)
            lane = std::max(lane, step->second);
        const int beyond = std::prev(last)->second;
        skyline.erase(first, last);
        skyline[left] = lane + 1;
        skyline[right] = beyond;
        lanes.laneOf[index] = lane;
        lanes.count = std::max(lanes.count, lane + 1);
    }
    return lanes;
}

} // namespace scopelens::layout
