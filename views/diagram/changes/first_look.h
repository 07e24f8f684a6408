#pragma once

#include "views/diagram/changes/change_overlay.h"
#include "views/diagram/diagram_builder.h"

namespace scopelens {

/// The view that tells most of what changed: the places of a few changes, or of the first broken read; else the
/// overview, with the stacks open whose layers have changed in different ways.
ViewState firstLook(DiagramBuilder& builder, const DrawingOptions& options, const ChangeOverlay& changes,
    const Progress& progress = {});

} // namespace scopelens
