#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// One input or output of a cluster: a slot of a scope, or a value that a partition shares.
struct BorderSlot {
    int slot = -1;
    ValueId value;
    ReadId read;        ///< Of a scope's output.
    bool wired = false; ///< A line crosses the border for it.
    bool unmatched = false;
};

struct Border {
    std::vector<BorderSlot> inputs;
    std::vector<BorderSlot> outputs;
};

Border borderOf(const Context& context, const ClusterKey& cluster);
/// Adds a slot to what crosses at a port.
void addToPort(Port& port, const BorderSlot& slot);

inline constexpr double widestTitle = 320;

/// A cluster's layout with its identity, title and summary filled in.
ClusterLayout blankLayout(const Context& context, const ClusterKey& cluster, bool open);
/// Of the toggle and the title, and of the summary where it stands beside them.
double titleWidthOf(const Context& context, const ClusterLayout& layout);

/// A closed cluster keeps its ports, and says how much it holds and captures.
ClusterLayout closedLayout(const Context& context, const ClusterKey& cluster);

} // namespace scopelens::compose
