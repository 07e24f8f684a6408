#pragma once

#include "model/analysis/types/assumptions.h"
#include "model/analysis/types/inference.h"

namespace scopelens {

struct ResolvedModel;
class Types;

/// Finds the types, shapes, small values and decided branches of a model. `declared` is what the file itself says.
/// A failure of the helper becomes a notice. Throws only Cancelled.
Inference infer(const ResolvedModel& resolved, const Types& declared, const AssumedInputs& assumed = {},
    const RuleOptions& options = {}, const Progress& progress = {});

} // namespace scopelens
