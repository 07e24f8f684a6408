#pragma once

#include "views/diagram/paint/scene_renderer.h"
#include "views/widgets/canvas/emphasis.h"

class QPainter;

namespace scopelens {

/// Paints a scene for the screen: the diagram, and over it what keeps its size at any zoom.
class CanvasPicture {
public:
    explicit CanvasPicture(const Scene& scene);

    const SceneRenderer& renderer() const { return m_renderer; }
    const std::vector<Mark>& marks() const { return m_marks; }

    /// `visible` is the part of the diagram that fills the painter's device.
    void paint(QPainter& painter, const QRectF& visible, double zoom, const Emphasis& pointedAt = {}) const;
    /// The words of the findings and notes whose mark is at a point of the diagram.
    QString markTextAt(QPointF point, double zoom) const;

    /// What is at a point of the diagram, marks and the names of far clusters included.
    Hit hit(QPointF point, const QRectF& visible, double zoom) const;

    /// Where a click on a stepper, or on the culprit's mark, leads.
    std::optional<Moment> stepAt(QPointF point, double zoom) const;

private:
    struct ClusterName {
        ClusterId cluster;
        QRectF rect; ///< In the viewport.
        QString text;
    };

    /// For the clusters whose own titles cannot be read.
    std::vector<ClusterName> clusterNames(const QRectF& visible, double zoom) const;
    /// Those that have scrolled out of view.
    std::vector<ClusterName> strayedTitles(const QRectF& visible, double zoom) const;

    QString textOf(const Mark& mark, double zoom) const;
    const Mark* markAt(QPointF point, double zoom) const;

    void paintMarks(QPainter& painter, const QRectF& visible, double zoom) const;

    SceneRenderer m_renderer;
    std::vector<Mark> m_marks;
    Emphasis m_selected; ///< Of a box, which has no trace to show its lines.
};

} // namespace scopelens
