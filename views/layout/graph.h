#pragma once

#include <cstdint>
#include <optional>
#include <vector>

// Layout knows nothing of models. The flow runs down, along y; x runs across it.
namespace scopelens::layout {

using Index = std::uint32_t;

struct Point {
    double x = 0;
    double y = 0;
};

struct Box {
    double width = 0;
    double height = 0;
    int rank = 0;
};

/// An end of an edge. A port is a fixed place, measured from the box's left side; an end without one
/// goes wherever suits the edge.
struct End {
    Index box = 0;
    std::optional<double> port;
};

/// Edges of one net leave the same end and share one trunk until they part.
struct Edge {
    End from;
    End to;
    Index net = 0;
};

struct Graph {
    std::vector<Box> boxes;
    std::vector<Edge> edges; ///< Each leads to a higher rank.
};

/// The height that one rank takes. Edges cross a band straight, and bend only between bands.
struct Band {
    double top = 0;
    double bottom = 0;
    double left = 0; ///< Nothing in the band lies further left.
};

struct Drawing {
    double width = 0;
    double height = 0;
    std::vector<Point> corners; ///< The top left of each box.
    std::vector<Band> bands;
    /// For each edge. Where x changes between two points, the line swings over in an S.
    std::vector<std::vector<Point>> routes;
};

} // namespace scopelens::layout
