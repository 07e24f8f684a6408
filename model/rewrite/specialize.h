#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

/// A copy for the report's assumptions alone, without the Ifs that they decide or anything that is then dead.
/// Throws Error and Cancelled.
Copy specializeModel(std::shared_ptr<const Report> original, const CopyOptions& options = {});

/// The same, and then without each If, Loop and Scan that obstacleToFlattening() has nothing against.
Copy flattenModel(std::shared_ptr<const Report> original, const CopyOptions& options = {});

} // namespace scopelens
