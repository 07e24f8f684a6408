#pragma once

#include "views/diagram/compose/context.h"

// What a cluster shows to the outside: its ports, its title, and its box when it is closed.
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

/// Whether a value that is made in these groups has a line to outside them.
bool isDrawnExport(const Context& context, const GroupRange& range, ValueId value);

/// One box for a group, or for `layers` consecutive layers of a stack. Its ports have no places: lines end
/// wherever suits them, as at a node.
ClusterLayout closedGroupLayout(const Context& context, const ClusterKey& cluster, std::size_t layers);

/// Port::channel. Those of the families follow.
enum Channel : int { mixedChannel, weightChannel, constantChannel, firstFamilyChannel };

/// Shares captured values out among ports. Few get one each; beyond `mostLines` they enter as one bundle.
std::vector<Port> capturePorts(const Context& context, std::span<const ValueId> values, std::size_t mostLines);
/// Such as "291 weights" or "past.* ×64".
QString bundleTitle(const Context& context, const Port& port, const char* noun);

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
