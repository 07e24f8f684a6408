#pragma once

#include "model/report/report.h"
#include "views/diagram/paint/overlay.h"

#include <algorithm>
#include <unordered_set>

namespace scopelens {

/// Greys the branches that no run takes, or took.
class UnreachableOverlay : public Overlay {
public:
    UnreachableOverlay(const Scene& shown, const TextMetrics& measuring) : Overlay(shown, measuring)
    {
        for (const Cluster& cluster : diagram.clusters) {
            const Moment::Place place =
                hasRun() ? scene.moment.placeOf(cluster.key.scope, cluster.key.calls) : Moment::Place();
            if (place.instance ? !place.frame : !report.mayHaveRun(cluster.key.scope, cluster.key.calls))
                m_clusters.insert(&cluster);
        }
    }

    void toneCluster(const Cluster& cluster, Tone& tone) const override
    {
        if (m_clusters.contains(&cluster))
            tone = {.dimmed = true,
                .swatch = Swatch{theme.role(Role::Unused).fill, theme.cluster(0).line, theme.mutedText()}};
    }

    void toneItem(const Cluster& cluster, ItemIndex, Tone& tone) const override
    {
        tone.dimmed |= m_clusters.contains(&cluster);
    }

    void toneWire(const Cluster& cluster, const Wire&, Tone& tone) const override
    {
        tone.dimmed |= m_clusters.contains(&cluster);
    }

    QString summaryOf(const Cluster& cluster, double room) const override
    {
        const bool isOutermost = m_clusters.contains(&cluster)
            && (!cluster.parent || !m_clusters.contains(&diagram.clusters[cluster.parent]));
        return isOutermost && (!cluster.layout->open || metrics.width(words(), Face::Detail) <= room) ? words()
                                                                                                      : QString();
    }

    Legend::Entries legend(const QRectF& region) const override
    {
        if (std::ranges::none_of(
                m_clusters, [&](const Cluster* cluster) { return cluster->rect().intersects(region); }))
            return {};
        return {
            {Legend::Entry::Shape::Box, {theme.role(Role::Unused).fill, theme.cluster(0).line, 1, true}, {}, words()}};
    }

    void describeCluster(const Cluster& cluster, Attributes& attributes) const override
    {
        if (!report.inference.isReachable(cluster.key.scope, cluster.key.calls))
            attributes.emplace_back("data-reachable", "false");
    }

private:
    bool hasRun() const { return scene.moment.run && scene.moment.run->end != Run::End::Refused; }
    QString words() const { return hasRun() ? "did not run" : report.profile ? "never ran" : "never runs"; }

    std::unordered_set<const Cluster*> m_clusters;
};

} // namespace scopelens
