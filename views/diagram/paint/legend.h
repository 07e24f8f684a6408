#pragma once

#include "views/diagram/paint/marks.h"
#include "views/diagram/paint/surface.h"
#include "views/diagram/scene.h"

#include <algorithm>

namespace scopelens {

class SceneRenderer;

/// What the colours and lines of one picture mean, in rows that fit a given width.
class Legend {
public:
    struct Entry {
        enum class Shape : std::uint8_t { Pill, Box, Line, Badge, None };

        Shape sample = Shape::Pill;
        Ink ink;
        QString glyph; ///< On the sample.
        QString text;
    };
    using Entries = std::vector<Entry>;
    /// For entries that are named by the model.
    static constexpr std::size_t mostKeys = 8;
    static constexpr qsizetype longestKey = 32;

    Legend(Entries entries, const TextMetrics& metrics, double room);

    const Entries& entries() const { return m_entries; }
    /// Empty without entries.
    QSizeF size() const { return m_size; }
    /// How many of the entries stand in the first row.
    std::size_t firstRow() const { return static_cast<std::size_t>(std::ranges::count(m_corners, 0.0, &QPointF::y)); }
    /// From the surface's origin.
    void draw(Surface& surface, const QColor& text) const;

private:
    Entries m_entries;
    std::vector<QPointF> m_corners;
    QSizeF m_size{0, 0};
};

/// For what is drawn in a region of the scene's diagram, and for nothing else.
Legend::Entries legendEntries(const SceneRenderer& renderer, const QRectF& region);
/// The names of the traces that have colours of their own.
Legend::Entries traceKey(const Scene& scene);

} // namespace scopelens
