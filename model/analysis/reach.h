#pragma once

#include "model/analysis/element.h"

#include <span>

namespace scopelens {

struct ResolvedModel;

/// Everything that the values depend on, or that depends on them, through captures, bindings and calls.
ElementSet upstreamOf(const ResolvedModel& resolved, std::span<const ValueId> values);
ElementSet downstreamOf(const ResolvedModel& resolved, std::span<const ValueId> values);

} // namespace scopelens
