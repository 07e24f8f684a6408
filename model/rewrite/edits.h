#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

/// Makes all the repairs in one copy. They must be of one code, so that none undoes another.
/// Its summary has their texts, with the names that were chosen. Throws ReadError and Cancelled.
Copy applyRepairs(
    const std::shared_ptr<const Report>& report, std::span<const Repair* const> repairs, const CopyOptions& options);

} // namespace scopelens
