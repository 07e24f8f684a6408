#pragma once

#include "model/explain/error_message.h"
#include "model/explain/explain.h"

namespace scopelens {

/// The errors and warnings on what the node's operands are computed from, also across captures, state and calls. Those
/// nearest to the node come first.
std::vector<const Finding*> findingsBehind(const Report& report, NodeId node);

/// Fills in its causes, its evidence and its advice.
void addCauses(const Report& report, const ErrorMessage& message, Match& match);

} // namespace scopelens
