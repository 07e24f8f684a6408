#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/types/inference.h"
#include "model/profile/profile.h"

#include <unordered_set>

namespace scopelens {

/// What came to light on the way.
struct Attribution {
    std::unordered_set<KernelId> kernels; ///< Of the runs that count.
    std::unordered_set<KernelId>
        fitting; ///< Those that are in the model, if not in one known place, or that the runtime added.
    std::unordered_set<NodeId> undecided; ///< Owners with a pass through one of their bodies, but not known which.
};

/// Walks the nested events beside the model's scopes, and adds each to its node and scope. Throws Cancelled.
Attribution attributeEvents(
    const ResolvedModel& resolved, const Inference& inference, Profile& profile, const Progress& progress);

/// The iteration that each Loop's body is in.
using Iterations = std::map<ScopeId, std::int64_t>;

/// The branch that an If takes, where its condition follows from constants and the counters of the Loops around it.
ScopeId branchInIteration(
    const ResolvedModel& resolved, const Inference& inference, NodeId owner, const Iterations& iterations);

} // namespace scopelens
