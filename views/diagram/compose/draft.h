#pragma once

#include "views/diagram/compose/plan.h"

namespace scopelens::compose {

/// An open cluster between its plan and its sheet: it has sizes, and waits for positions.
class Draft {
public:
    Draft(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames);

    layout::Graph graph();
    Sheet finish(const layout::Drawing& drawing) &&;

private:
    void placeItems(const std::vector<QPointF>& corners);
    void placeWires(const layout::Drawing& drawing, QPointF origin, double length);
    void listAnchors();

    const Context* m_context;
    Plan m_plan;
    Sheet m_sheet;
    std::vector<layout::Index> m_nets;   ///< Of each flow.
    std::vector<QSizeF> m_sizes;         ///< Of each block, on the flow's axes.
    std::vector<ItemIndex> m_firstItems; ///< Of each block, and then the end.
};

/// Lets a finished sheet be searched by position.
void indexSheet(Sheet& sheet);

} // namespace scopelens::compose
