#pragma once

#include "model/analysis/grouping/groups.h"

namespace scopelens {

/// In the order of the file's metadata; empty for a model that is not one of Glow's partitioned exports.
std::vector<Group> findPartitions(const Model& model);

} // namespace scopelens
