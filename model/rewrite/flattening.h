#pragma once

#include "model/rewrite/graph_editor.h"

namespace scopelens {

/// Carries out edit::Flatten, for a node that obstacleToFlattening() has nothing against.
void flattenNode(GraphEditor& editor, NodeId node);

} // namespace scopelens
