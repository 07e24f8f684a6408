#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// A value that enters a frame: as one of the owner's inputs, or captured and then without a read.
struct Payload {
    ValueId value;
    ReadId read;
};

struct FrameEntry {
    std::optional<double> across; ///< Absent where a line may end anywhere.
    bool bundle = false;
    bool last = false; ///< The line goes no further.
    std::vector<Payload> payload;
    bool captured = false;
    bool lineless = false;
};

struct FrameExit {
    std::optional<double> across;
    std::vector<ValueId> values;
};

/// An owner with its bodies side by side and wired to it. To the cluster around it, it is one box with ports.
struct Frame {
    Element element;
    QSizeF size;
    std::vector<Item> items;
    std::vector<Wire> wires;
    std::vector<NestedLayout> nested;
    std::vector<FrameEntry> entries;
    std::vector<FrameExit> exits;
};

Frame frameOwner(const Context& context, NodeId owner, std::vector<NestedLayout> bodies);
/// For a cluster that no node owns, such as a training graph or a group: just the cluster.
Frame frameAlone(NestedLayout body);

/// A dot on a border, given on the flow's axes.
Item portItem(const Context& context, QPointF centre, Element element, ValueId value, bool captured);

} // namespace scopelens::compose
