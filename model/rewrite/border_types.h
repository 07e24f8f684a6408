#pragma once

#include "model/report/report.h"

namespace scopelens {

/// The type that a value gets as an input or output of a model of its own: what is computed, and where that has no
/// rank, what the file declares for it or for a value that it is handed on as. `calls` lead into its function.
Type borderType(const Report& report, ValueId value, std::span<const NodeId> calls);

} // namespace scopelens
