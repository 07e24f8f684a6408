#pragma once

#include "views/diagram/diagram.h"

namespace scopelens {

class SceneRenderer;
class SvgSurface;

/// One number for each element of a model, by which a web page's pictures and facts refer to each other.
int pageNumberOf(const ResolvedModel& resolved, const Element& element);

/// Writes what a web page's viewer needs to know about the parts of one cluster in an SVG:
///   data-element  what a click picks
///   data-shows    all that is drawn by the part or hidden in it
///   data-values   what a line carries, and in data-target where it leads
class SvgLinks {
public:
    SvgLinks(const SceneRenderer& renderer, const Cluster& cluster, SvgSurface& svg);

    // These add attributes to the group that is being opened.
    void describeCluster() const;
    void describeItem(ItemIndex index) const;

    /// A `latent` line is whole, and shows only while it is traced.
    void writeWire(const Wire& wire, bool highlighted, bool latent) const;
    void writeHiddenLines() const;

private:
    void writeNumbers(std::string_view attribute, const ElementSet& elements) const;

    const SceneRenderer& m_renderer;
    const ResolvedModel& m_resolved;
    const Cluster& m_cluster;
    SvgSurface& m_svg;
    std::vector<ElementSet> m_shown; ///< By item.
};

} // namespace scopelens
