#pragma once

#include "model/analysis/grouping/unit.h"

namespace scopelens::grouping {

/// Stacks consecutive equal modules with numbered names, and chains of equal calls.
void stackSiblings(const Sequence& sequence, Units& units);
/// Finds layers where no name tells of them: stretches of units that repeat.
void stackRepeats(const Sequence& sequence, Units& units);

} // namespace scopelens::grouping
