#include "views/layout/phases.h"

#include "views/layout/groups.h"

#include <algorithm>
#include <climits>

namespace scopelens::layout {
namespace {

/// Each box after the boxes that feed it, as far as cycles allow.
std::vector<Index> feedersFirst(const Groups& incoming, std::span<const Link> links)
{
    std::vector<Index> order;
    std::vector<bool> seen(incoming.size());
    std::vector<std::pair<Index, std::size_t>> stack;
    // From the end, so that the link left out of a cycle is the one that runs against the file's order.
    for (auto start = static_cast<Index>(incoming.size()); start-- > 0;) {
        if (seen[start])
            continue;
        seen[start] = true;
        stack.emplace_back(start, 0);
        while (!stack.empty()) {
            auto& [box, next] = stack.back();
            if (next == incoming[box].size()) {
                order.push_back(box);
                stack.pop_back();
            } else if (const Index feeder = links[incoming[box][next++]].from; !seen[feeder]) {
                seen[feeder] = true;
                stack.emplace_back(feeder, 0);
            }
        }
    }
    return order;
}

} // namespace

std::vector<int> assignRanks(std::span<const Gravity> boxes, std::span<const Link> links)
{
    const Groups incoming(boxes.size(), links.size(), [&](Index link) { return links[link].to; });
    const std::vector<Index> order = feedersFirst(incoming, links);
    std::vector<std::size_t> turn(boxes.size());
    for (std::size_t position = 0; position < order.size(); ++position)
        turn[order[position]] = position;

    std::vector<int> ranks(boxes.size());
    const auto forEachFeeder = [&](Index box, const auto& visit) {
        for (const Index link : incoming[box]) {
            if (turn[links[link].from] < turn[box])
                visit(links[link].from, links[link].length);
        }
    };
    const auto earliest = [&](Index box) {
        int rank = boxes[box] == Gravity::TopBorder ? 0 : 1;
        forEachFeeder(box, [&](Index feeder, int length) { rank = std::max(rank, ranks[feeder] + length); });
        return rank;
    };
    for (const Index box : order)
        ranks[box] = earliest(box);

    // Sinking makes side branches short: their long edge is then the one that shares a trunk with others.
    std::vector<int> latest(boxes.size(), INT_MAX);
    for (const Index box : order | std::views::reverse) {
        if (boxes[box] == Gravity::Late && latest[box] != INT_MAX)
            ranks[box] = latest[box];
        if (boxes[box] < Gravity::Trailing)
            forEachFeeder(
                box, [&](Index feeder, int length) { latest[feeder] = std::min(latest[feeder], ranks[box] - length); });
    }

    int deepest = 0;
    for (const Index box : order) {
        if (boxes[box] == Gravity::Trailing)
            ranks[box] = earliest(box);
        if (boxes[box] < Gravity::Last)
            deepest = std::max(deepest, ranks[box]);
    }
    for (const Index box : order) {
        if (boxes[box] >= Gravity::Last)
            ranks[box] = deepest + (boxes[box] == Gravity::Last ? 1 : 2);
    }
    return ranks;
}

} // namespace scopelens::layout
