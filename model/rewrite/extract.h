#pragma once

#include "model/rewrite/copy.h"
#include "model/rewrite/part.h"

namespace scopelens {

/// The part as a model of its own. Stored values come along, and all else that it reads becomes an input.
/// Throws Error and Cancelled.
Copy extractPart(const std::shared_ptr<const Report>& original, Part part, const CopyOptions& options = {});

} // namespace scopelens
