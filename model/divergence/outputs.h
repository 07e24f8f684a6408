#pragma once

#include "model/diff/pairing.h"
#include "model/run/run.h"

namespace scopelens {

/// For an output that the helper cannot measure, which is a sequence or strings: the largest error among its items.
/// Absent where the runs have not kept them.
std::optional<double> errorOfOutput(Both<const Run*> runs, Both<ValueId> values);

} // namespace scopelens
