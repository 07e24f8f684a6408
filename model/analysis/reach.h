#pragma once

#include "model/analysis/subject.h"

#include <span>

namespace scopelens {

struct Structure;

/// Everything that the values depend on, or that depends on them, through captures, bindings and calls.
Spotlight upstreamOf(const Structure& structure, std::span<const ValueId> values);
Spotlight downstreamOf(const Structure& structure, std::span<const ValueId> values);

} // namespace scopelens
