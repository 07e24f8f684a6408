#pragma once

#include "views/diagram/compose/border.h"
#include "views/diagram/compose/plan.h"

#include <map>
#include <unordered_map>

namespace scopelens::compose {

/// One place that needs a value: a node's input, an output, or a port of a frame.
struct Use {
    ValueId value;
    ReadId read; ///< None for a capture on its way into a frame.
    layout::End to;
    Element target;
    bool bundled = false;
    bool arrow = true;
    bool captured = false; ///< It leads to a captured read.
    bool lineless = false; ///< It ends at a lineless port.
    bool inRow = false;    ///< The reader is folded into the last row before.
};

struct Usage {
    std::size_t uses = 0;
    bool readHere = false;
    bool neededLoose = false; ///< Something other than a bundle needs a line from it.
    bool tagged = false;
    bool hasLine = false;
    bool lineless = false; ///< It comes from a lineless port.
    bool leadsToCapture = false;
    std::optional<layout::End> source;
};

/// The state behind planCluster(). It lists every use of a value, and then decides how each is drawn.
class Planner {
public:
    Planner(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames);
    Plan plan();

private:
    bool isCaptured(ValueId value) const { return m_model[value].scope != m_cluster.scope; }
    bool isNode(BlockIndex block) const { return m_plan.blocks[block].label.kind == Item::Kind::Node; }
    /// A group other than a partition.
    bool isGroup(BlockIndex block) const;
    bool isFoldedNode(NodeId node) const;
    bool isRow(const Use& use) const;
    bool folds(const Use& use) const;
    void addNodesAndFrames(const std::vector<NodeId>& nodes);
    void addNode(NodeId id, const Node& node);
    void addRowUses(ReadId row, BlockIndex block);
    void addFrame(std::size_t index);
    void countUses();
    Label definitionLabel(ValueId value) const;
    layout::End sourceOf(const Use& use);
    void connect(const Use& use);
    void addRow(const Use& use);
    bool joinsBundle(const Use& use, const Flow& flow) const;
    void nameAlias(BlockIndex alias, const Use& use);
    void addToBundle(Flow flow);
    void linkFoldedRows();
    void linkBundlesToReaders();
    void addUnreadConstants(const std::vector<NodeId>& nodes);
    void labelBundles();

    // In plan_border.cpp: what enters and leaves the cluster.
    bool bundles(const std::vector<BorderSlot>& borderSlots) const;
    BlockIndex addPort(bool entering, Port port, Element element, ValueId value);
    void addSlotBundle(const std::vector<BorderSlot>& borderSlots, bool entering, std::size_t firstPill);
    void addSlotPort(const BorderSlot& slot, BlockIndex pill, bool entering);
    /// The output slot that a node only hands a captured value on to, so that it needs no box; else null.
    const BorderSlot* slotPassedBy(NodeId node) const;
    void addPassedSlot(const BorderSlot& slot, Label pill);
    void addOutputs();
    void addInputs();
    void addCaptures();
    void addCaptureLine(ValueId value);
    void addCaptureBundle(Port port);
    /// Gives each value the port as its source, from which it has a line only when it is traced.
    void addLinelessPort(Port port);
    BlockIndex gridOf(FamilyId family, layout::Gravity gravity);

    // In plan_group.cpp: lines pass through a group's border without pills.
    void addGroupExits(const std::vector<NodeId>& nodes);
    void addGroupExitBundle(const Port& port);
    void addGroupEntries();
    void addGroupEntryBundle(Port port);

    const Context& m_context;
    const Model& m_model;
    const ClusterKey& m_cluster;
    const Border m_border;
    const Element m_own;
    Plan m_plan;
    bool m_large = false;
    bool m_bundlesOutputs = false;
    std::vector<Use> m_uses;
    std::unordered_map<ValueId, Usage> m_usage;
    std::vector<ValueId> m_used; ///< In the order of their first uses.
    std::vector<ValueId> m_unread;
    std::unordered_map<std::string_view, BlockIndex> m_unresolved;
    std::map<std::pair<BlockIndex, bool>, BlockIndex> m_grids; ///< By the frame that they feed; small constants apart.
    std::map<FamilyId, BlockIndex> m_familyGrids;
    std::set<std::pair<BlockIndex, ValueId>> m_linesToRows;
    std::map<std::pair<BlockIndex, ValueId>, BlockIndex> m_aliases;
    std::map<std::tuple<BlockIndex, std::optional<double>, BlockIndex, std::optional<double>, Wire::Kind>, std::size_t>
        m_bundles;
};

} // namespace scopelens::compose
