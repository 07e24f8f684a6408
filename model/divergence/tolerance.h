#pragma once

#include "model/diff/comparison.h"

namespace scopelens {

struct Tolerance {
    double error = 0;
    const char* basis = "";
};

/// The own error that a sound conversion stays under, for what seems to have been done to the model. The comparison
/// needs its reports.
Tolerance toleranceFor(const Comparison& comparison);

} // namespace scopelens
