#pragma once

#include "views/diagram/paint/overlay.h"

namespace scopelens {

/// Shows one moment of a run: real shapes and small values, what ran how often, a stepper on each Loop, and the
/// culprit.
class RunOverlay : public Overlay {
public:
    using Overlay::Overlay;

    void toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const override;
    QString summaryOf(const Cluster& cluster, double room) const override;
    QString labelOf(const Cluster& cluster, ValueId value, double room) const override;
    void drawOverCluster(Surface& surface, const Cluster& cluster) const override;
    std::vector<Mark> marks() const override;
    std::optional<Moment> stepAt(const Cluster& cluster, QPointF point) const override;
    Legend::Entries legend(const QRectF& region) const override;
    void describeCluster(const Cluster& cluster, Attributes& attributes) const override;
    void describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const override;

    struct Stepper {
        Moment::Place place;
        QString text;
        QRectF rect;

        QRectF button(int direction) const;
    };
    /// Absent where the cluster has no iterations to step through.
    std::optional<Stepper> stepperOf(const Cluster& cluster) const;

private:
    const Moment::Place& placeOf(const Cluster& cluster) const;

    const Moment& m_moment = scene.moment;
    const Run& m_run = *scene.moment.run;
    const Culprit m_culprit = culpritOf(m_run);
    mutable std::unordered_map<const Cluster*, Moment::Place> m_places;
};

} // namespace scopelens
