#pragma once

#include "model/analysis/grouping/module_paths.h"
#include "model/analysis/grouping/unit.h"

namespace scopelens::grouping {

/// Reorders the sequence so that each module is one range, and gives the tree of them. A module that lies on a cycle
/// with its siblings is cut into parts.
Units gatherModules(Sequence& sequence, const ModulePaths& paths);

} // namespace scopelens::grouping
