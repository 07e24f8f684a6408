#pragma once

#include "model/analysis/address/resolved_model.h"

namespace scopelens::test {

/// The same model with meaningless names, no metadata on its nodes, and each scope's nodes in another valid order.
std::shared_ptr<const ResolvedModel> scrambled(const ResolvedModel& resolved, unsigned seed);

} // namespace scopelens::test
