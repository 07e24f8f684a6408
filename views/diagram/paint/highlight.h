#pragma once

#include "views/diagram/diagram.h"
#include "views/diagram/scene.h"

#include <unordered_map>

namespace scopelens {

/// The items and wires of a diagram that traces fall on.
class Highlight {
public:
    Highlight() = default;
    Highlight(const Diagram& diagram, std::span<const Trace> traces);

    struct Parts {
        std::vector<bool> items;
        std::vector<bool> wires;
        std::vector<Wire> drawnLines; ///< The whole lines of values that are otherwise only tags.
        bool inside = false;          ///< Of a closed cluster: it hides something that is highlighted.
    };

    /// Null where nothing on the layout is highlighted.
    const Parts* on(const ClusterLayout& layout) const;
    /// The highlighted cell that is drawn over the rest of a short grid; null for any other item.
    const Item* cellOver(const Item* rest) const;

private:
    void highlightRests(const ClusterLayout& layout, std::vector<bool>& highlighted);

    std::unordered_map<const ClusterLayout*, Parts> m_byLayout;
    std::unordered_map<const Item*, const Item*> m_cellsOver;
};

// The lines that only a trace draws. The layout has left no room for them, so they take what is free.

/// Beyond this, the lines of tags would only be one thick stripe; the tags themselves are still highlighted.
inline constexpr std::size_t mostDrawnLines = 400;

/// Along the channels between ranks, and through the ranks between by the nearest lane that is free of boxes.
QPolygonF routeOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes);
Wire wireOf(const ClusterLayout& layout, const HiddenLine& line, Axes axes);
/// From a cell, between the columns, to where the grid's bundle leaves.
QPolygonF routeOffGrid(const Item& cell, const Item& grid, Axes axes);

} // namespace scopelens
