#pragma once

#include "views/diagram/measures.h"
#include "views/diagram/paint/surface.h"
#include "views/diagram/theme.h"

// What clusters, items and wires are all drawn with.
namespace scopelens {

inline constexpr double rowRadius = 3;
inline constexpr double highlightWidth = 2.4;
inline constexpr double captureWidth = 1.3;

inline QPointF leftMiddle(const QRectF& rect, double inset)
{
    return {rect.left() + inset, rect.center().y()};
}

inline void drawToggle(Surface& surface, QPointF centre, bool open, const Swatch& swatch)
{
    const auto around = [&](double width, double height) {
        return QRectF(centre - QPointF(width, height) / 2, QSizeF(width, height));
    };
    constexpr double arm = 7;
    constexpr double stroke = 1.4;
    surface.box(around(measures::toggleSize, measures::toggleSize), rowRadius, {swatch.fill, swatch.line});
    surface.box(around(arm, stroke), 0, {swatch.text});
    if (!open)
        surface.box(around(stroke, arm), 0, {swatch.text});
}

} // namespace scopelens
