#pragma once

#include "views/diagram/view_state.h"

#include <QString>

#include <memory>
#include <vector>

namespace scopelens {

struct Diagram;
struct Report;

/// A path that is highlighted, with what it says in words.
struct Trace {
    ElementSet elements;
    QString caption;
    CallPath calls;
};

struct NoteMark {
    Element element;
    QString text;
};

/// A diagram with all that is laid over it: what the screen and every export draw.
struct Scene {
    std::shared_ptr<const Diagram> diagram; ///< Null before the first layout.
    std::shared_ptr<const Report> report;   ///< Of the same model.
    ElementInstance selection;              ///< Outlined.
    std::vector<Trace> traces;              ///< The current one and those pinned. Everything else is dimmed.
    std::vector<NoteMark> notes;
    bool dark = false;
    bool allCaptureLines = true; ///< Otherwise only those of the traces.
};

} // namespace scopelens
