#pragma once

#include "model/analysis/grouping/groups.h"

namespace scopelens {

/// A scope's groups, each followed by those inside it, without Constants. `parent` counts within the result.
std::vector<Group> groupScope(const Model& model, const Names& names, const Arithmetic& arithmetic, ScopeId scope);

} // namespace scopelens
