#pragma once

#include "model/ir/ids.h"

#include <string>
#include <vector>

namespace scopelens {

struct Model;
class Names;

/// A share of the main graph's nodes that Glow runs as one function.
struct Partition {
    std::string name;
    std::vector<NodeId> nodes;
    std::vector<ValueId> imports; ///< Read here and defined elsewhere, constants included.
    std::vector<ValueId> exports; ///< Defined here and read elsewhere or returned.
};

using Partitions = Table<PartitionId, Partition>;

/// Numbered as in the file's metadata; empty for a model that is not one of Glow's partitioned exports.
Partitions findPartitions(const Model& model, const Names& names);

/// The id that scripts use, such as "partition[1]".
std::string partitionPath(PartitionId partition);

} // namespace scopelens
