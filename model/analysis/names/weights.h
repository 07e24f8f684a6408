#pragma once

#include "model/ir/ids.h"

#include <vector>

namespace scopelens {

struct Model;
struct ResolvedModel;

/// A stored tensor that is too large to be a shape, an axis or a scale.
bool isWeight(const Model& model, ValueId value);

/// Exporters slice, join and reshape a weight before its operator reads it. Where a few nodes make the value from
/// stored tensors alone, these are their reads of the weights, one for each, in file order.
std::vector<ReadId> weightsBehind(const ResolvedModel& resolved, ValueId value);

} // namespace scopelens
