#pragma once

#include "views/diagram/compose/plan.h"

namespace scopelens::compose {

/// An open cluster between its plan and its layout: it has sizes, and waits for positions.
class ClusterLayoutBuilder {
public:
    ClusterLayoutBuilder(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames);

    layout::Graph graph();
    ClusterLayout finish(const layout::Drawing& drawing) &&;

private:
    void placeItems(const std::vector<QPointF>& corners);
    void placeWires(const layout::Drawing& drawing, QPointF origin, double length);
    void listAnchors();

    const Context* m_context;
    Plan m_plan;
    ClusterLayout m_layout;
    std::vector<Item> m_buttons;         ///< From the end of the title.
    std::vector<layout::Index> m_nets;   ///< Of each flow.
    std::vector<QSizeF> m_sizes;         ///< Of each block, on the flow's axes.
    std::vector<ItemIndex> m_firstItems; ///< Of each block, and then the end.
};

/// Lets a finished layout be searched by position.
void indexLayout(ClusterLayout& layout);

} // namespace scopelens::compose
