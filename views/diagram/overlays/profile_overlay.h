#pragma once

#include "model/report/report.h"
#include "views/diagram/paint/overlay.h"

namespace scopelens {

/// Shows a profile's times as heat, and the providers where there are several.
class ProfileOverlay : public Overlay {
public:
    using Overlay::Overlay;

    void toneCluster(const Cluster& cluster, Tone& tone) const override;
    void toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const override;
    /// Such as "12× · 4.1 ms · 63%".
    QString summaryOf(const Cluster& cluster, double room) const override;
    void drawOverCluster(Surface& surface, const Cluster& cluster) const override;
    void drawOverItem(Surface& surface, const Cluster& cluster, ItemIndex index, const Tone& tone) const override;
    Legend::Entries legend(const QRectF& region) const override;
    void describeCluster(const Cluster& cluster, Attributes& attributes) const override;
    void describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const override;

private:
    Swatch heatOf(Microseconds time) const;
    void drawShare(Surface& surface, const Providers::Share& share, const QRectF& rect) const;
};

} // namespace scopelens
