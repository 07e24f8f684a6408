#pragma once

#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"

#include <QRectF>

namespace scopelens {

/// What a window of 1600 × 1000 shows legibly beside its panel.
inline constexpr QSizeF usualRoom(1600, 1100);

/// Around a trace's places and the lines between them. Absent where one of its places is not drawn.
std::optional<QRectF> boundsOf(const Diagram& diagram, const Trace& trace);

/// The view nearest to `view` in which all of a trace fits `room`. It opens what hides the trace; failing that it
/// closes all else; failing that it leaves out all nodes but the trace's neighbours, and at last those too. Of a name
/// with too many reads for that, it shows the definition.
ViewState framing(DiagramBuilder& builder, const DrawingOptions& options, const ViewState& view, const Trace& trace,
    QSizeF room, const Progress& progress = {});

} // namespace scopelens
