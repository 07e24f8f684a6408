#pragma once

#include "model/analysis/grouping/groups.h"
#include "model/analysis/grouping/motifs.h"

namespace scopelens {

/// Adds a scope's groups, each followed by those inside it. They have their parents and nodes, without Constants.
void groupScope(const Model& model, const Names& names, const Arithmetic& arithmetic, const grouping::Motifs& motifs,
    ScopeId scope, Table<GroupId, Group>& groups);

/// In the order of the file's metadata; empty for a model that is not one of Glow's partitioned exports.
std::vector<Group> findPartitions(const Model& model);

} // namespace scopelens
