#pragma once

#include "model/inference/walk.h"

// Questions that are answered by walking the model again with one belief dropped. Both are rare, and cost nothing
// where they do not arise.
namespace scopelens::inference {

using Rewalk = std::function<Inference(const WalkOptions&)>;

/// Sets Verdict::equalDimensions: which of the names a decided If or Loop would no longer be decided without.
void findEqualDimensions(Inference& inference, const std::set<std::string>& sharedNames, const Rewalk& walk);

/// Sets Inference::retypings, where a declared element type conflicts with an operator's.
void findRetypings(Inference& inference, const ResolvedModel& resolved, const Rewalk& walk);

} // namespace scopelens::inference
