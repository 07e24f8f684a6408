#pragma once

#include "views/diagram/paint/surface.h"
#include "views/diagram/theme.h"

namespace scopelens {

/// What the colours and lines mean, in rows that fit a given width.
class Legend {
public:
    Legend(const TextMetrics& metrics, double room);

    QSizeF size() const { return m_size; }
    /// From the surface's origin.
    void draw(Surface& surface, const Theme& theme) const;

private:
    std::vector<QRectF> m_rects;
    QSizeF m_size;
};

} // namespace scopelens
