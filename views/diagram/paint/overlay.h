#pragma once

#include "views/diagram/diagram.h"
#include "views/diagram/paint/legend.h"
#include "views/diagram/scene.h"
#include "views/diagram/theme.h"

namespace scopelens {

/// How a part of the picture differs from its usual look.
struct Tone {
    bool highlighted = false;
    bool dimmed = false;
    std::optional<Swatch> swatch; ///< In place of the colours of a node or a closed cluster.
    QColor accent;                ///< In place of the colour of a highlight, where it is valid.

    QColor accentOr(const QColor& usual) const { return accent.isValid() ? accent : usual; }
};

/// What scripts read in an SVG or a DOT file, such as {"data-runs", "12"}.
using Attributes = std::vector<std::pair<std::string, QString>>;

/// One kind of knowledge that is laid over a diagram. The screen and every export format ask it the same questions, so
/// it overrides only those that it has an answer to. It never changes the geometry, and coordinates are the cluster's.
class Overlay {
public:
    /// Both outlive it.
    Overlay(const Scene& shown, const TextMetrics& measuring) : scene(shown), metrics(measuring) {}
    virtual ~Overlay() = default;
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    // A later overlay gets the tone that the earlier ones have left.
    virtual void toneCluster(const Cluster&, Tone&) const {}
    virtual void toneItem(const Cluster&, ItemIndex, Tone&) const {}
    virtual void toneWire(const Cluster&, const Wire&, Tone&) const {}
    /// A few words, no wider than `room`: in place of a closed cluster's summary, or on an open one's border.
    virtual QString summaryOf(const Cluster&, double /*room*/) const { return {}; }
    /// In place of a value's type, no wider than `room`.
    virtual QString labelOf(const Cluster&, ValueId, double /*room*/) const { return {}; }
    virtual void drawOverCluster(Surface&, const Cluster&) const {}
    virtual void drawOverItem(Surface&, const Cluster&, ItemIndex, const Tone&) const {}
    /// Badges that keep their size at any zoom, and that an export explains in a callout.
    virtual std::vector<Mark> marks() const { return {}; }
    /// Where a click on this point steps to.
    virtual std::optional<Moment> stepAt(const Cluster&, QPointF) const { return {}; }
    /// For what it shows in this region of the diagram.
    virtual Legend::Entries legend(const QRectF&) const { return {}; }
    virtual void describeCluster(const Cluster&, Attributes&) const {}
    virtual void describeItem(const Cluster&, ItemIndex, Attributes&) const {}

protected:
    const Scene& scene;
    const TextMetrics& metrics;
    const Diagram& diagram = *scene.diagram;
    const Report& report = *scene.report;
    const Theme theme{scene.dark};
};

class Highlight;
using Overlays = std::vector<std::unique_ptr<Overlay>>;
/// Those that the scene calls for, from the bottom up. A new overlay is added there, in overlays/overlays.cpp.
Overlays overlaysOf(const Scene& scene, const TextMetrics& metrics, const Highlight& highlight);

} // namespace scopelens
