#pragma once

#include "views/layout/piece.h"

namespace scopelens::layout {

/// Orders and places a piece with Graphviz's dot. Throws where dot reports a failure; it can also abort
/// or hang, which is why only the helper program calls this.
Centres placeWithDot(const Piece& piece);

} // namespace scopelens::layout
