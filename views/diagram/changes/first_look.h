#pragma once

#include "views/diagram/changes/change_map.h"
#include "views/diagram/diagram_builder.h"

namespace scopelens {

/// The views that tell most of what changed: the places of a few changes, or of the first broken read; else the
/// overviews, with the stacks open whose layers have changed in different ways. As far as there is room, both show
/// the same scopes.
Both<ViewState> firstLook(const Both<std::shared_ptr<DiagramBuilder>>& builders, const DrawingOptions& options,
    const Both<std::shared_ptr<const ChangeMap>>& changes, const Progress& progress = {});

} // namespace scopelens
