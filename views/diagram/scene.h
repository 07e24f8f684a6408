#pragma once

#include "model/notes/notes.h"
#include "model/run/moment.h"
#include "views/diagram/drawing_options.h"
#include "views/diagram/traces.h"
#include "views/diagram/view_state.h"

#include <QString>

#include <memory>
#include <vector>

namespace scopelens {

class ChangeMap;
struct Diagram;
struct Report;

/// A diagram with all that is laid over it: what the screen and every export draw.
struct Scene {
    std::shared_ptr<const Diagram> diagram; ///< Null before the first layout.
    std::shared_ptr<const Report> report;   ///< Of the same model.
    Address selection;                      ///< Outlined.
    std::vector<Trace> traces;              ///< The current one and those pinned.
    std::vector<PlacedNotes::Entry> notes;
    bool dark = false;
    bool allCaptureLines = true;              ///< Otherwise only those of the traces.
    bool dims = true;                         ///< Whatever no trace falls on.
    std::shared_ptr<const ChangeMap> changes; ///< Null where the model is not compared with another.
    bool hints = true;                        ///< Otherwise a harmless finding is marked only while it is traced.
    Moment moment;
};

/// All that a picture is asked to show, by the window, the export dialog or the command line.
struct SceneRequest {
    ViewState view;
    DrawingOptions options;
    Address selection;
    std::vector<Trace> traces;
    PlacedNotes notes; ///< With the pins.
    bool dark = false;
    bool allCaptureLines = true;
    bool dims = true;
    std::shared_ptr<const ChangeMap> changes;
    bool hints = true;
    Moment moment;
};

/// Lays a run over the request, at this iteration. Without one it goes to the run's culprit, and opens what hides that.
void showRun(SceneRequest& request, std::shared_ptr<const Run> run, const Iteration& iteration);

/// The trace's caption, and what its value held.
QString captionOf(const Trace& trace, const Moment& moment);

/// What an excerpt must hold to show all the request's traces, pins and notes.
ElementSet annotatedElements(const ResolvedModel& resolved, const SceneRequest& request);
/// `diagram` is made from the request's view and options; in the window it may still be the one before.
Scene makeScene(
    const SceneRequest& request, std::shared_ptr<const Diagram> diagram, std::shared_ptr<const Report> report);

} // namespace scopelens
