#pragma once

#include "views/layout/piece.h"

namespace scopelens::layout {

/// Places a piece without Graphviz, in n log n time: for chains, for pieces on which dot would be slow,
/// and where it failed.
Centres placePlainly(const Piece& piece);
/// Keeps the order that `centres` gives each rank, and finds new positions.
Centres placeInOrder(const Piece& piece, Centres centres);

} // namespace scopelens::layout
