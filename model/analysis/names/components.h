#pragma once

#include <cstdint>
#include <vector>

namespace scopelens {

/// For each vertex, the vertices that its edges lead to.
using Successors = std::vector<std::vector<std::uint32_t>>;

/// Numbers each vertex's strongly connected component, so that no edge leads to a higher number.
std::vector<std::uint32_t> strongComponents(const Successors& graph);
/// A shortest way from `start` back to it, without the repeated end; empty where it is on no cycle.
std::vector<std::uint32_t> cycleThrough(
    const Successors& graph, const std::vector<std::uint32_t>& components, std::uint32_t start);

} // namespace scopelens
