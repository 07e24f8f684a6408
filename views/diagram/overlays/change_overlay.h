#pragma once

#include "views/diagram/changes/change_map.h"
#include "views/diagram/paint/overlay.h"

namespace scopelens {

/// Shows what a comparison has added, removed and changed.
class ChangeOverlay : public Overlay {
public:
    using Overlay::Overlay;

    void toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const override;
    void drawOverCluster(Surface& surface, const Cluster& cluster) const override;
    void drawOverItem(Surface& surface, const Cluster& cluster, ItemIndex index, const Tone& tone) const override;
    Legend::Entries legend(const QRectF& region) const override;
    void describeCluster(const Cluster& cluster, Attributes& attributes) const override;
    void describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const override;

private:
    const ChangeMap& m_changes = *scene.changes;
};

/// With those of the layers that share its box.
DeltaCounts countsOfCluster(const ChangeMap& changes, const ClusterLayout& layout);

} // namespace scopelens
