#pragma once

#include "views/diagram/view_state.h"

#include <QString>

#include <memory>
#include <vector>

namespace scopelens {

struct Diagram;
struct Report;

/// A path that is lit, with what it says in words.
struct LitTrace {
    Spotlight spotlight;
    QString caption;
    CallPath calls;
};

struct NoteMark {
    Subject subject;
    QString text;
};

/// A diagram with all that is laid over it: what the screen and every export draw.
struct Scene {
    std::shared_ptr<const Diagram> diagram; ///< Null before the first layout.
    std::shared_ptr<const Report> report;   ///< Of the same structure.
    Spot selection;                         ///< Outlined.
    std::vector<LitTrace> traces;           ///< The current one and those pinned. Everything else is dimmed.
    std::vector<NoteMark> notes;
    bool dark = false;
    bool allCaptureLines = true; ///< Otherwise only those of the traces.
};

} // namespace scopelens
