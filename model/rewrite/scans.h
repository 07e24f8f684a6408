#pragma once

#include "model/rewrite/graph_editor.h"

namespace scopelens {

/// How a Scan goes through one of its scanned inputs or outputs.
struct ScanDirection {
    std::int64_t axis = 0;
    bool isReversed = false;
};

/// `index` counts the scanned ones. A Loop's outputs have the defaults.
ScanDirection inputDirection(const Node& node, std::size_t index);
ScanDirection outputDirection(const Node& node, std::size_t index);

/// Carries out edit::ScanToLoop. Throws Error.
void turnScanIntoLoop(GraphEditor& editor, NodeId scan);

} // namespace scopelens
