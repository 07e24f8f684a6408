#pragma once

#include "model/checks/finding.h"
#include "views/diagram/diagram.h"

namespace scopelens {

struct Scene;

inline constexpr double markSize = 15;

/// A badge on the corner of an item, or of the closed cluster that hides it.
struct Mark {
    QPointF centre;
    QRectF target;                    ///< What it is a corner of.
    std::optional<Severity> severity; ///< The worst of its findings; absent for notes.
    std::size_t leader = 0;           ///< The first of its worst entries.
    std::vector<std::size_t> entries; ///< Among the report's findings or the scene's notes.
    ElementInstance instance;         ///< What the leader is about, at this place.
};

/// What a badge shows in the window; an export numbers its badges.
QString markGlyph(std::optional<Severity> severity);

/// At each finding's place and, unless it is harmless, its related places, wherever they are in the diagram.
std::vector<Mark> findingMarks(const Scene& scene);
std::vector<Mark> noteMarks(const Scene& scene);

} // namespace scopelens
