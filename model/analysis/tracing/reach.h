#pragma once

#include "model/analysis/names/element.h"

#include <span>

namespace scopelens {

struct ResolvedModel;

/// Everything that an element depends on, or that depends on it, through captures, bindings and calls. A node stands
/// for all its outputs, and a read for its definition.
ElementSet reachOf(const ResolvedModel& resolved, const Element& element, bool upstream);

/// What lies at most so many nodes before and after an element. Borders cost no step. A call is one node, and a
/// function is left only at `calls`.
ElementSet neighbourhoodOf(
    const ResolvedModel& resolved, const Element& centre, std::span<const NodeId> calls, int upstream, int downstream);

} // namespace scopelens
