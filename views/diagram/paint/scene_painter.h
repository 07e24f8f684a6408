#pragma once

#include "views/diagram/paint/scene_renderer.h"

namespace scopelens {

class PainterSurface;

enum class Detail : std::uint8_t { Everything, WhatCanBeSeen };

/// Paints the part of a diagram that is `visible`, in time that depends on what can be seen there and
/// not on the model's size. The surface's origin is the diagram's, before and after.
void paintDiagram(
    PainterSurface& surface, const SceneRenderer& renderer, const QRectF& visible, double scale, Detail detail);

} // namespace scopelens
