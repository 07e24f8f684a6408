#pragma once

#include "model/explain/error_message.h"
#include "model/explain/explain.h"

namespace scopelens {

/// How well the node's types and shapes fit what the message states, and how unusual the node is. Only its order
/// among nodes means anything.
int suspicionOf(const Report& report, NodeId node, const ErrorMessage& message);

/// For a message that names no node and no value, but an operator, an element type, an opset or the IR version. The
/// likeliest comes first.
std::vector<Match> candidatesFor(const Report& report, const ErrorMessage& message);

} // namespace scopelens
