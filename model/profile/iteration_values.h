#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/types/inference.h"

namespace scopelens {

/// The iteration that each Loop's body is in.
using Iterations = std::map<ScopeId, std::int64_t>;

/// The branch that an If takes, where its condition follows from constants and the counters of the Loops around it.
ScopeId branchInIteration(
    const ResolvedModel& resolved, const Inference& inference, NodeId owner, const Iterations& iterations);

} // namespace scopelens
