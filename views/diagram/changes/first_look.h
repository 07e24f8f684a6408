#pragma once

#include "views/diagram/changes/change_map.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"

namespace scopelens {

/// The views that tell most of what changed: the places of a few changes, or of the first broken read; else the
/// overviews, with the stacks open whose layers have changed in different ways. Both show the same things open.
Both<ViewState> firstLook(const Both<std::shared_ptr<DiagramBuilder>>& builders, const DrawingOptions& options,
    const Both<std::shared_ptr<const ChangeMap>>& changes, const Progress& progress = {}, QSizeF room = overviewSize);

} // namespace scopelens
