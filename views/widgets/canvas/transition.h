#pragma once

#include "views/diagram/diagram.h"

#include <QPixmap>
#include <QVariantAnimation>

class QPainter;

namespace scopelens {

class CanvasPicture;

/// The moment in which one picture turns into the next. It is only painted: clicks already meet the new picture.
class Transition : public QVariantAnimation {
public:
    /// How a diagram lies in the viewport.
    struct Placement {
        QPointF origin;
        double zoom = 1;

        QPointF map(QPointF point) const { return origin + point * zoom; }
        QRectF map(const QRectF& rect) const { return {map(rect.topLeft()), rect.size() * zoom}; }
        bool operator==(const Placement&) const = default;
    };
    struct Still {
        std::shared_ptr<const Diagram> diagram;
        Placement placement;
    };

    /// `shift` takes a point of the new diagram to where the same thing was in the old one; absent where they share
    /// nothing.
    Transition(const Still& before, QPixmap image, const Still& after, std::optional<QPointF> shift);

    void paint(QPainter& painter, const CanvasPicture& picture, QSizeF viewport) const;

private:
    Placement m_start;
    Placement m_end;
    QPixmap m_image;                                  ///< Of the old diagram; null where only the camera moves.
    std::vector<std::pair<QRectF, QRectF>> m_resized; ///< The clusters that shrink or grow, before and after.
};

} // namespace scopelens
