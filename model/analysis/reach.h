#pragma once

#include "model/analysis/subject.h"

namespace scopelens {

struct Structure;

/// Everything that the value depends on, or that depends on it, through captures, bindings and calls.
Spotlight upstreamOf(const Structure& structure, ValueId value);
Spotlight downstreamOf(const Structure& structure, ValueId value);

} // namespace scopelens
