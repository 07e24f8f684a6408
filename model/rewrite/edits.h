#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

struct Edited {
    std::shared_ptr<const Report> report;
    QStringList texts; ///< Those of the repairs, with the names that were chosen.
};

/// Makes all the repairs in one copy. They must be of one code, so that none undoes another.
/// Throws ReadError and Cancelled.
Edited applyRepairs(const Report& report, std::span<const Repair* const> repairs, const CopyOptions& options);

} // namespace scopelens
