#pragma once

#include "model/rewrite/copy.h"
#include "views/widgets/copy_request.h"

namespace scopelens {

/// A copy with the words that present it.
struct PreparedCopy {
    Copy copy;
    QString title;     ///< Such as "repaired copy".
    QString nameTag;   ///< Tells its file from the original's.
    ClusterKey source; ///< What it was made of.
};

/// The ids in the request are those of `resolved`. Throws Error and Cancelled.
PreparedCopy prepareCopy(const CopyRequest& request, const std::shared_ptr<const ResolvedModel>& resolved,
    const Assumptions& assumptions, const Progress& progress);

} // namespace scopelens
