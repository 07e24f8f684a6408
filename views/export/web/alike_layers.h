#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/element.h"

#include <map>

namespace scopelens {

/// For all that lies in a layer of a stack, and the layer itself, its counterpart in the first layer of that stack
/// with the same nodes, order and wiring. A layer that has none before it is not listed.
std::map<Element, Element> counterpartsInAlikeLayers(const ResolvedModel& resolved);

} // namespace scopelens
