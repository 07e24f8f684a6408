#pragma once

#include "views/diagram/changes/change_overlay.h"
#include "views/diagram/paint/surface.h"

// How changes look. Coordinates are those of the layout.
namespace scopelens {

/// Of the item itself, or of the cells that it hides.
Delta deltaOfItem(const ChangeOverlay& changes, const ClusterLayout& layout, ItemIndex index);
/// With those of the layers that share its box.
DeltaCounts countsOfCluster(const ChangeOverlay& changes, const ClusterLayout& layout);

void drawItemChange(Surface& surface, const Item& item, Delta delta, const Theme& theme);
void drawClusterOutline(
    Surface& surface, const ChangeOverlay& changes, const ClusterLayout& layout, const Theme& theme);
/// On its upper border: the cluster's own mark, and the counts of a closed one.
void drawClusterBadges(Surface& surface, const ChangeOverlay& changes, const ClusterLayout& layout, const Theme& theme,
    const TextMetrics& metrics);

} // namespace scopelens
