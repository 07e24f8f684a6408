#pragma once

#include "model/analysis/tracing/runtime_names.h"
#include "model/explain/error_message.h"
#include "model/explain/explain.h"
#include "model/report/report.h"

#include <QStringList>

// From one message to the places that it may be about.
namespace scopelens {

/// The findings and places that one message may be about, the best first.
std::vector<Match> rankMatches(const Report& report, const RuntimeNames& names, const ErrorMessage& message);

/// How well the node's types and shapes fit what the message states, and how unusual the node is. Only its order
/// among nodes means anything.
int suspicionOf(const Report& report, NodeId node, const ErrorMessage& message);

/// For a message that names no node and no value, but an operator, an element type, an opset or the IR version. The
/// likeliest comes first.
std::vector<Match> candidatesFor(const Report& report, const ErrorMessage& message);

/// The names of nodes and values that stand anywhere in a text, squeezed(), the surest first and then in the order of
/// the text. A name that could be an ordinary word counts only where the text marks it as a name.
QStringList namesIn(const QString& text, const RuntimeNames& names);

} // namespace scopelens
