#pragma once

#include "views/diagram/diagram.h"

#include <unordered_map>

namespace scopelens {

/// The items and wires of a diagram that a spotlight falls on.
class Lighting {
public:
    Lighting() = default;
    Lighting(const Diagram& diagram, const Spotlight& spotlight);

    struct LitParts {
        std::vector<bool> items;
        std::vector<bool> wires;
        std::vector<Wire> drawnLines; ///< The whole lines of values that are otherwise only tags.
    };

    /// Null where nothing on the sheet is lit.
    const LitParts* on(const Sheet& sheet) const;
    /// The lit cell that is drawn over the rest of a short shelf; null for any other item.
    const Item* cellOver(const Item* rest) const;

private:
    void lightRests(const Sheet& sheet, std::vector<bool>& lit);

    std::unordered_map<const Sheet*, LitParts> m_bySheet;
    std::unordered_map<const Item*, const Item*> m_cellsOver;
};

} // namespace scopelens
