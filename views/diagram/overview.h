#pragma once

#include "views/diagram/diagram_builder.h"

#include <QSizeF>

namespace scopelens {

/// With a legend and margins, a diagram of this size makes a page of 1600 × 1200.
inline constexpr QSizeF overviewSize(1560, 1070);

/// The first view of the builder's model, or of `root` alone. A small model is shown whole. Of any other, as much is
/// open as fits one screen: control flow first, and then the groups and calls that do most of the work.
ViewState overview(DiagramBuilder& builder, const DrawingOptions& options, const std::optional<ClusterKey>& root = {},
    const Progress& progress = {}, QSizeF screen = overviewSize);

} // namespace scopelens
