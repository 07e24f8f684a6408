#pragma once

#include "views/diagram/paint/highlight.h"
#include "views/diagram/paint/marks.h"
#include "views/diagram/paint/overlay.h"
#include "views/diagram/paint/surface.h"
#include "views/diagram/scene.h"
#include "views/diagram/theme.h"

namespace scopelens {

/// Knows what each part of a scene looks like. Coordinates are those of the part's layout.
class SceneRenderer {
public:
    /// The scene needs a diagram and a report.
    explicit SceneRenderer(Scene scene);
    SceneRenderer(const SceneRenderer&) = delete;
    SceneRenderer& operator=(const SceneRenderer&) = delete;

    const Scene& scene() const { return m_scene; }
    const Diagram& diagram() const { return *m_scene.diagram; }
    const Theme& theme() const { return m_theme; }
    const TextMetrics& metrics() const { return m_metrics; }
    const Highlight& highlight() const { return m_highlight; }
    /// Absent where the selection is not drawn itself.
    const std::optional<Location>& selected() const { return m_selected; }

    const Overlays& overlays() const { return m_overlays; }

    // What all the overlays together say.
    Tone toneOf(const Cluster& cluster) const;
    Tone toneOf(const Cluster& cluster, ItemIndex index) const;
    Tone toneOf(const Cluster& cluster, const Wire& wire, bool highlighted) const;
    QString summaryOf(const Cluster& cluster, double room) const;
    QString labelOf(const Cluster& cluster, ValueId value, double room) const;
    Attributes attributesOf(const Cluster& cluster) const;
    Attributes attributesOf(const Cluster& cluster, ItemIndex index) const;
    std::vector<Mark> marks() const;

    /// Of the node that the item is, or is a part of.
    Swatch swatchOfNode(const Item& item, const Tone& tone) const;
    /// Empty where nothing but float32 is known.
    QString typeLabel(const Cluster& cluster, const Item& item) const;

    void drawCluster(Surface& surface, const Cluster& cluster) const;
    /// After the cluster's items, whose ports share its border.
    void drawBadges(Surface& surface, const Cluster& cluster) const;
    void drawItem(Surface& surface, const Cluster& cluster, ItemIndex index) const;
    bool showsWire(const Wire& wire, bool highlighted) const;
    void drawWire(Surface& surface, const Cluster& cluster, const Wire& wire, bool highlighted) const;
    /// In the diagram's coordinates.
    void drawMark(Surface& surface, const Mark& mark, const QString& text) const;
    QRectF rectOfMark(QPointF centre, const QString& text) const;

private:
    bool isSelected(const ClusterLayout& layout, const Item* item) const;
    QColor faded(const QColor& colour) const;
    QColor textColour(const QColor& colour, const Tone& tone) const;
    Swatch toned(const Swatch& swatch, const Tone& tone) const;
    void drawScope(Surface& surface, const Cluster& cluster) const;
    void drawClosedGroup(Surface& surface, const Cluster& cluster) const;
    void drawNode(Surface& surface, const Item& item, const Tone& tone) const;
    void drawPill(Surface& surface, const Cluster& cluster, const Item& item, const Tone& tone) const;
    void drawRow(Surface& surface, const ClusterLayout& layout, const Item& item, const Tone& tone) const;
    void drawArithmeticRow(Surface& surface, const Cluster& cluster, const Item& item, const Tone& tone) const;
    void drawCondition(Surface& surface, const Item& item, const Tone& tone) const;
    void drawPort(Surface& surface, const Item& item, const Tone& tone) const;

    Scene m_scene;
    Theme m_theme;
    TextMetrics m_metrics;
    Highlight m_highlight;

    std::optional<Location> m_selected;
    Overlays m_overlays;
};

void drawArrowhead(Surface& surface, QPointF tip, QPointF direction, const Ink& ink);

} // namespace scopelens
