#pragma once

#include "views/diagram/paint/scene_renderer.h"

#include <QLineF>

namespace scopelens {

struct Callout {
    QRectF rect;
    std::vector<QLineF> leader; ///< To what it is about, interrupted where it would cross a box.
};

/// Finds empty room for boxes of text in and around a region of a diagram.
class CalloutPlacer {
public:
    CalloutPlacer(const SceneRenderer& renderer, const QRectF& region);

    void avoid(const QRectF& rect) { m_taken.push_back(rect); }
    /// In one of the `sizes`, as near to the anchor as it can be. Absent where bounds() would outgrow `largest`.
    std::optional<Callout> place(QPointF anchor, std::span<const QSizeF> sizes, QSizeF largest);
    /// Of the region and all callouts.
    QRectF bounds() const { return m_bounds; }

private:
    struct Obstacles;

    Obstacles obstaclesIn(const QRectF& window) const;
    std::vector<QRectF> candidates(QPointF anchor, QSizeF size) const;

    const SceneRenderer& m_renderer;
    QRectF m_region;
    QRectF m_bounds;
    std::vector<QRectF> m_taken;
    std::vector<QRectF> m_leaders;
};

} // namespace scopelens
