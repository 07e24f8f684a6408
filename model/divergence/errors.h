#pragma once

#include "model/diff/comparison.h"
#include "model/diff/pairing.h"
#include "model/run/run.h"

namespace scopelens {

/// For an output that the helper cannot measure, which is a sequence or strings: the largest error among its items.
/// Absent where the runs have not kept them.
std::optional<double> errorOfOutput(Both<const Run*> runs, Both<ValueId> values);

struct Tolerance {
    double error = 0;
    const char* basis = "";
};

/// The own error that a sound conversion stays under, for what seems to have been done to the model. The comparison
/// needs its reports.
Tolerance toleranceFor(const Comparison& comparison);

} // namespace scopelens
