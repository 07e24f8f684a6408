#pragma once

#include "views/diagram/cluster_layout.h"

namespace scopelens::compose {

inline constexpr double titleHeight = 20;

/// Where a title goes so that no line runs through it, and what that does to the box around it.
struct TitleRoom {
    QRectF title;    ///< On the screen's axes.
    QPointF content; ///< Where the content starts, on the flow's axes.
    QSizeF least;    ///< The box's size so far, likewise: its width, and the least length along the flow.
};

/// `lines` are where lines come down into the content, from its left side.
TitleRoom makeTitleRoom(double titleWidth, std::vector<double> lines, double contentWidth, double padding, Axes axes);

} // namespace scopelens::compose
