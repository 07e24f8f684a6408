#pragma once

namespace scopelens {

/// The switches that change the geometry of every cluster.
struct DrawingOptions {
    bool foldConstants = true;
    bool showNames = false; ///< Node names under the operators.
    bool showTypes = false; ///< Result types where the edges leave their nodes.
    bool leftToRight = false;

    bool operator==(const DrawingOptions&) const = default;
};

} // namespace scopelens
