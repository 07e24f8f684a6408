#pragma once

#include "model/analysis/grouping/unit.h"

namespace scopelens::grouping {

/// How much one level of the tree may show side by side or one below the other.
struct Room {
    std::size_t boxes = 0;
    int height = 0;
};

bool fits(std::span<const Unit> units, Room room);
/// Gathers units into stretches until they fit. Large groups and owners stay, with `keepsOwner` also the largest owner
/// unless it is trivial. What lies between them is cut at its waists.
void gatherStretches(const Sequence& sequence, Units& units, Room room, bool keepsOwner);

} // namespace scopelens::grouping
