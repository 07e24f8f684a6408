#pragma once

#include "model/ir/ids.h"

#include <span>
#include <vector>

namespace scopelens {

struct ResolvedModel;

/// Where a value's data comes from, nearest first.
struct Origins {
    std::vector<ValueId> inputs; ///< Of the model, or of a function that is not seen through a call.
    std::vector<ValueId> weights;
};

/// The nearest few of each, through captures, bindings and `calls`. What lends only its shape does not count.
/// The search is short, so both may be empty.
Origins nearestOrigins(const ResolvedModel& resolved, ValueId value, std::span<const NodeId> calls = {});

} // namespace scopelens
