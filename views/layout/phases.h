#pragma once

#include "views/layout/piece.h"

// The phases from ranking to the finished drawing, and the steps that they share, a file each.
namespace scopelens::layout {

struct LayeredGraph;

/// A piece, and which vertices of the whole graph it stands for.
struct Part {
    Piece piece;
    std::vector<Index> vertices;
    Centres centres; ///< Once it is placed.
};

/// A run of ranks, as its connected parts.
struct Slab {
    int firstRank = 0;
    int endRank = 0;
    std::vector<Part> parts;
};

/// Cuts a graph across, at its waists, because dot's time grows much faster than its input. The cuts and
/// the numbering within a piece follow the graph's shape, so repeated layers give equal pieces.
std::vector<Slab> cut(const LayeredGraph& graph);

/// Places a piece without Graphviz, in n log n time: for chains, for pieces on which dot would be slow,
/// and where it failed.
Centres placePlainly(const Piece& piece);
/// Keeps the order that `centres` gives each rank, and finds new positions.
Centres placeInOrder(const Piece& piece, Centres centres);

/// Sets the placed parts side by side and the slabs below each other. Gives each vertex's centre.
Centres join(const LayeredGraph& graph, const std::vector<Slab>& slabs);

/// Gives each rank its band and each edge its route. Boxes lie only in bands and edges bend only in the
/// channels between them, so no edge can run through a box.
Drawing route(const Graph& graph, const LayeredGraph& layered, const Centres& centres);

/// Something that wants its centre at `position`.
struct Wish {
    double position = 0;
    double width = 0;
    double weight = 1;
};

/// Moves the wishes as little as possible so that they keep their order and do not overlap.
void spread(std::span<Wish> wishes);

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
