#pragma once

#include "model/ir/edit.h"
#include "model/rewrite/graph_editor.h"

// The edits that take a file each.
namespace scopelens {

/// Carries out edit::Extract. Throws Error.
void extractInto(Draft& draft, const Report& report, const edit::Extract& part);

/// Carries out edit::FoldIfs. Throws Error.
void foldIfsInto(Draft& draft, const Report& report);

/// Carries out edit::Flatten, for a node that obstacleToFlattening() has nothing against.
void flattenNode(GraphEditor& editor, NodeId node);

/// A Scan around the value that must become a Loop first, since the items may differ in number or shape; else none.
NodeId scanInTheWay(const Report& report, const edit::Expose& edit);

/// Carries out edit::Expose, and returns the name of the new output. Throws Error.
std::string expose(GraphEditor& editor, const edit::Expose& edit);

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

/// The type that a value gets as an input or output of a model of its own: what is computed, and where that has no
/// rank, what the file declares for it or for a value that it is handed on as. `calls` lead into its function.
Type borderType(const Report& report, ValueId value, std::span<const NodeId> calls);

} // namespace scopelens
