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

} // namespace scopelens
