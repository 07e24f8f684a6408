#pragma once

#include "model/report/report.h"
#include "views/diagram/paint/surface.h"
#include "views/diagram/theme.h"

namespace scopelens {

/// The least share of a profile's time for each level of heat.
inline constexpr std::array<double, Theme::heatLevels> heatShares{0, 0.003, 0.02, 0.08, 0.25};

/// With the layers that share its box. It needs a profile.
Microseconds timeOfCluster(const Report& report, const ClusterLayout& layout);

/// How a report's profile and providers look. Coordinates are those of the layout.
struct RunMarks {
    const Report& report;
    const Theme& theme;
    const TextMetrics& metrics;

    /// Its heat, or without a profile the colour of its provider, where there are several.
    std::optional<Swatch> swatchOf(NodeId node) const;
    /// The same for a closed cluster.
    std::optional<Swatch> swatchOf(const ClusterLayout& layout) const;
    /// Whether a closed cluster has one of the two strongest fills. It needs a profile.
    bool isHot(const ClusterLayout& layout) const;
    /// Such as "12× · 4.1 ms · 63%", or as much of it as fits; empty where the profile says nothing.
    QString summaryOf(const ClusterLayout& layout, double room) const;

    void drawOnNode(Surface& surface, NodeId node, const QRectF& rect) const;
    void drawOnCluster(Surface& surface, const ClusterLayout& layout) const;

private:
    Swatch heatOf(Microseconds time) const;
    void drawShare(Surface& surface, const Providers::Share& share, const QRectF& rect) const;
};

} // namespace scopelens
