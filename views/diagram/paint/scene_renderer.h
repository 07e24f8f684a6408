#pragma once

#include "views/diagram/paint/highlight.h"
#include "views/diagram/paint/marks.h"
#include "views/diagram/paint/run_marks.h"
#include "views/diagram/paint/surface.h"
#include "views/diagram/scene.h"
#include "views/diagram/theme.h"

#include <unordered_map>
#include <unordered_set>

namespace scopelens {

/// Knows what each part of a scene looks like. Coordinates are those of the part's layout.
class SceneRenderer {
public:
    /// The scene needs a diagram and a report.
    explicit SceneRenderer(Scene scene);

    const Scene& scene() const { return m_scene; }
    const Diagram& diagram() const { return *m_scene.diagram; }
    const Theme& theme() const { return m_theme; }
    const TextMetrics& metrics() const { return m_metrics; }
    const Highlight& highlight() const { return m_highlight; }
    /// Absent where the selection is not drawn itself.
    const std::optional<Location>& selected() const { return m_selected; }

    /// False in a branch that no run takes, or took.
    bool canRun(const ClusterLayout& layout) const { return !m_unreachable.contains(&layout); }
    Delta deltaOf(const ClusterLayout& layout, ItemIndex index) const;
    /// Empty where nothing but float32 is known, or a pill says it already.
    QString typeLabel(const ClusterLayout& layout, const Item& item) const;

    void drawCluster(Surface& surface, const Cluster& cluster) const;
    /// After the cluster's items, whose ports share its border.
    void drawBadges(Surface& surface, const ClusterLayout& layout) const;
    void drawItem(Surface& surface, const ClusterLayout& layout, ItemIndex index) const;
    bool showsWire(const Wire& wire, bool highlighted) const;
    void drawWire(Surface& surface, const ClusterLayout& layout, const Wire& wire, bool highlighted) const;
    /// In the diagram's coordinates.
    void drawMark(Surface& surface, const Mark& mark, const QString& text) const;
    QRectF rectOfMark(QPointF centre, const QString& text) const;

private:
    /// How an item stands to the traces.
    struct Tone {
        bool highlighted = false;
        bool dimmed = false;
        Delta delta = Delta::None;
    };

    /// In an excerpt, the little that surrounds a trace is there to be read.
    bool dimsTheRest() const { return m_scene.dims && !m_scene.traces.empty() && !diagram().partial; }
    RunMarks runMarks() const { return {*m_scene.report, m_theme, m_metrics}; }
    /// Of the node that the item is, or is a part of.
    Swatch swatchOfNode(const Item& item, Tone tone) const;
    std::span<const NodeId> callsOf(const ClusterLayout& layout) const;
    bool isSelected(const ClusterLayout& layout, const Item* item) const;
    /// The colour of the trace that follows this value, where it has its own.
    QColor colourOf(ValueId value, const QColor& otherwise) const;
    QColor faded(const QColor& colour) const;
    QColor textColour(const QColor& colour, Tone tone) const;
    Swatch toned(const Swatch& swatch, Tone tone) const;
    void drawScope(Surface& surface, const Cluster& cluster) const;
    void drawClosedGroup(Surface& surface, const ClusterLayout& layout) const;
    void drawNode(Surface& surface, const Item& item, Tone tone) const;
    void drawPill(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const;
    void drawRow(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const;
    void drawArithmeticRow(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const;
    void drawCondition(Surface& surface, const Item& item, Tone tone) const;
    void drawPort(Surface& surface, const Item& item, Tone tone) const;

    Scene m_scene;
    Theme m_theme;
    TextMetrics m_metrics;
    Highlight m_highlight;
    std::unordered_map<ValueId, QColor> m_traceColours;
    std::optional<Location> m_selected;
    std::unordered_map<const ClusterLayout*, const CallPath*> m_calls; ///< Of the clusters in opened calls.
    std::unordered_set<const ClusterLayout*> m_unreachable;
};

/// Whether wires are drawn over it, and not under it.
bool isBackdrop(const Item& item);
void drawArrowhead(Surface& surface, QPointF tip, QPointF direction, const Ink& ink);

} // namespace scopelens
