#pragma once

#include "views/diagram/paint/overlay.h"

namespace scopelens {

/// Shows the own errors of two runs in step as heat. A closed cluster has the sum of all that it holds.
class ErrorOverlay : public Overlay {
public:
    ErrorOverlay(const Scene& shown, const TextMetrics& measuring);

    void toneCluster(const Cluster& cluster, Tone& tone) const override;
    void toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const override;
    QString summaryOf(const Cluster& cluster, double room) const override;
    Legend::Entries legend(const QRectF& region) const override;
    void describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const override;

private:
    struct Sum {
        double total = 0;
        double worst = 0;
    };

    Sum sumOf(const ClusterLayout& layout) const;
    Swatch swatchOf(double error) const;

    const Run::Match& m_match = *scene.moment.run->match;
    std::map<Element, Sum> m_sums; ///< By scope, group and call.
};

} // namespace scopelens
