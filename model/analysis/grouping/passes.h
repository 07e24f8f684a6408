#pragma once

#include "model/analysis/grouping/module_paths.h"
#include "model/analysis/grouping/unit.h"

// The passes that turn a scope's nodes into a tree of units, a file each.
namespace scopelens::grouping {

/// Reorders the sequence so that each module is one range, and gives the tree of them. A module that lies on a cycle
/// with its siblings is cut into parts.
Units gatherModules(Sequence& sequence, const ModulePaths& paths);

/// Stacks consecutive equal modules with numbered names, and chains of equal calls.
void stackSiblings(const Sequence& sequence, Units& units);
/// Finds layers where no name tells of them: stretches of units that repeat.
void stackRepeats(const Sequence& sequence, Units& units);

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
