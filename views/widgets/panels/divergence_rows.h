#pragma once

#include "model/divergence/divergence.h"
#include "views/widgets/rows/row.h"

namespace scopelens {

/// The nodes that are off, the largest first, and the errors of the outputs.
Sections divergenceSections(const std::shared_ptr<const RunComparison>& runs,
    const std::function<void(const Divergence&)>& visit, const std::function<void(const Change&)>& showCause);

} // namespace scopelens
