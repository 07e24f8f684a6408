#pragma once

namespace scopelens {

/// The switches that change the geometry of every cluster.
struct DrawingOptions {
    bool foldConstants = true;
    bool showNames = false; ///< Node names under the operators.
    bool showTypes = false; ///< Result types where the edges leave their nodes.
    bool leftToRight = false;
    bool groups = false;     ///< Otherwise every node stands directly in its scope or partition.
    bool foldShapes = false; ///< Shape arithmetic, and the other things of docs/notation.md that are mostly noise.
    bool showAttributes = false;

    bool operator==(const DrawingOptions&) const = default;
};

/// What the window starts with.
inline constexpr DrawingOptions overviewOptions{
    .showTypes = true, .groups = true, .foldShapes = true, .showAttributes = true};

} // namespace scopelens
