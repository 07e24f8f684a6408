#pragma once

#include "model/analysis/grouping/groups.h"
#include "model/analysis/grouping/motifs.h"

namespace scopelens {

/// A scope's groups, each followed by those inside it, without Constants. `parent` counts within the result.
std::vector<Group> groupScope(const Model& model, const Names& names, const Arithmetic& arithmetic,
    const grouping::Motifs& motifs, ScopeId scope);

/// In the order of the file's metadata; empty for a model that is not one of Glow's partitioned exports.
std::vector<Group> findPartitions(const Model& model);

} // namespace scopelens
