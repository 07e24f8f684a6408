#pragma once

#include "model/rewrite/copy.h"

#include <map>

namespace scopelens {

using InputShapes = std::map<ValueId, std::vector<Dimension>>;

/// Gives inputs of the model other shapes. So do the stored shapes that inference shows to hold an old size, and the
/// summary lists their nodes. Throws Error, which names a node for which that cannot be shown.
Copy withInputShapes(
    const std::shared_ptr<const Report>& original, const InputShapes& shapes, const CopyOptions& options);

/// Throws Error where a node that every run gets to has operands that fit in the original and no longer do.
void requireShapesToFit(const Copy& copy);

} // namespace scopelens
