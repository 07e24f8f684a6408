#pragma once

#include "views/diagram/compose/frame.h"
#include "views/layout/phases.h"

namespace scopelens::compose {

using BlockIndex = layout::Index;

/// What an item stands for, before it has a text or a size.
struct Label {
    Item::Kind kind = Item::Kind::Node;
    Element element;
    ValueId value;
    bool captured = false;
    bool unmatched = false;
    QString text; ///< In place of the value's name.
    bool hidden = false;
    QString detail; ///< Of a bundle or a grid.
};

/// One box for the layout.
struct Block {
    Label label;
    layout::Gravity gravity = layout::Gravity::Late;
    int rank = 0;
    std::vector<Label> parts; ///< A node's rows, or a grid's cells.
    std::set<ValueId>
        tagged;            ///< A node's results that readers show as tags; it names them, so that none ends in nothing.
    std::size_t frame = 0; ///< Of a frame, among the plan's.
    bool compact = false;  ///< A grid that may be one pill.
    bool unread = false;   ///< A grid of constants that nothing in the cluster reads.
};

/// A line between two blocks. Its wire has no points yet.
struct Flow {
    layout::End from;
    layout::End to;
    Wire wire;
};

/// A line that a tag or an alias stands for.
struct HiddenFlow {
    layout::End from;
    BlockIndex to = 0;
    std::optional<std::size_t> part;
    ValueId value;
    Element target;
    std::optional<double> toPort;
};

/// What an open cluster shows and how it is connected, with ranks but without sizes.
struct Plan {
    std::vector<Frame> frames;
    std::vector<Block> blocks;
    std::vector<Flow> flows;
    std::vector<HiddenFlow> hidden;
    std::vector<std::pair<BlockIndex, Port>> entries;
    std::vector<std::pair<BlockIndex, Port>> exits;

    BlockIndex add(Label label, layout::Gravity gravity = layout::Gravity::Late)
    {
        blocks.push_back({std::move(label), gravity});
        return static_cast<BlockIndex>(blocks.size() - 1);
    }
};

/// What a grid calls this kind of cell.
const char* nounOf(Item::Kind cell);

/// `frames` are the cluster's owners and ownerless clusters, already laid out.
Plan planCluster(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames);

/// Leaves out a flow's line: a node gets a tag, and anything else an alias to start the line from.
/// Gives the alias, if one was needed; the caller then keeps the flow.
std::optional<BlockIndex> hideFlow(Plan& plan, Flow& flow);

/// Ranks the blocks, and hides the flows that run backwards or are too long to follow.
void rankPlan(Plan& plan, bool large);

} // namespace scopelens::compose
