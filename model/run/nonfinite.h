#pragma once

#include "model/run/run.h"

namespace scopelens {

/// Where a NaN or an Inf that matters begins. An Inf matters only if it leads to a NaN or to an output, and one that is
/// stored, as in a mask, is never the cause.
std::optional<Sample> originOfNonfinite(const Run& run);

} // namespace scopelens
