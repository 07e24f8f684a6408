#include "views/diagram/compose/cluster_layout_builder.h"

#include "views/diagram/compose/border.h"
#include "views/diagram/compose/shapes.h"
#include "views/diagram/compose/title_room.h"

#include <algorithm>
#include <map>

namespace scopelens::compose {
namespace {

using Kind = Item::Kind;

constexpr double padding = 16;
constexpr double belowTitle = 10;

QPointF toPoint(layout::Point point)
{
    return {point.x, point.y};
}

} // namespace

ClusterLayoutBuilder::ClusterLayoutBuilder(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames)
    : m_context(&context), m_plan(planCluster(context, cluster, std::move(frames))),
      m_layout(blankLayout(context, cluster, true))
{
    std::size_t items = 0;
    for (const Block& block : m_plan.blocks)
        items += block.label.kind == Kind::Frame ? m_plan.frames[block.frame].items.size() : 1 + block.parts.size();
    m_layout.items.reserve(items);
    for (const Block& block : m_plan.blocks) {
        m_firstItems.push_back(static_cast<ItemIndex>(m_layout.items.size()));
        if (block.label.kind == Kind::Frame) {
            Frame& frame = m_plan.frames[block.frame];
            // A cluster without an owner covers this item, which gives its hidden lines a place to start.
            if (frame.items.empty())
                frame.items.push_back({.kind = Kind::Frame, .rect = {QPointF(), frame.size}, .element = frame.element});
            std::ranges::move(frame.items, std::back_inserter(m_layout.items));
            m_sizes.push_back(context.axes(frame.size));
        } else {
            m_sizes.push_back(context.axes(shapeBlock(context, cluster.scope, block, m_layout.items)));
        }
    }
    m_firstItems.push_back(static_cast<ItemIndex>(m_layout.items.size()));
}

layout::Graph ClusterLayoutBuilder::graph()
{
    layout::Graph graph;
    graph.boxes.reserve(m_sizes.size());
    graph.edges.reserve(m_plan.flows.size());
    for (std::size_t block = 0; block < m_sizes.size(); ++block)
        graph.boxes.push_back({m_sizes[block].width(), m_sizes[block].height(), m_plan.blocks[block].rank});

    // A block's first value has the net with the block's number; any others get numbers after those.
    using Origin = std::pair<std::optional<double>, ValueId>;
    std::vector<std::optional<Origin>> firstOrigins(m_sizes.size());
    std::map<std::pair<BlockIndex, Origin>, layout::Index> otherNets;
    for (const Flow& flow : m_plan.flows) {
        const Origin origin(flow.from.port, flow.wire.value);
        std::optional<Origin>& first = firstOrigins[flow.from.box];
        if (!first)
            first = origin;
        const auto nextNet = static_cast<layout::Index>(m_sizes.size() + otherNets.size());
        const layout::Index net =
            origin == first ? flow.from.box : otherNets.try_emplace({flow.from.box, origin}, nextNet).first->second;
        graph.edges.push_back({flow.from, flow.to, net});
        m_nets.push_back(net);
    }
    return graph;
}

ClusterLayout ClusterLayoutBuilder::finish(const layout::Drawing& drawing) &&
{
    const Axes axes = m_context->axes;
    std::vector<double> lines;
    lines.reserve(m_plan.entries.size());
    for (const auto& [block, port] : m_plan.entries)
        lines.push_back(drawing.corners[block].x + portSize / 2);
    const TitleRoom room = makeTitleRoom(titleWidthOf(*m_context, m_layout), lines, drawing.width, padding, axes);
    const QPointF origin = room.content + QPointF(0, m_plan.entries.empty() ? belowTitle : 0);
    const double length =
        std::max(room.least.height(), origin.y() + drawing.height + (m_plan.exits.empty() ? padding : belowTitle));
    m_layout.titleRect = room.title;
    m_layout.size = axes(QSizeF(room.least.width(), length));
    for (const layout::Band& band : drawing.bands)
        m_layout.bands.emplace_back(
            origin + QPointF(band.left, band.top), origin + QPointF(drawing.width, band.bottom));

    std::vector<QPointF> corners;
    corners.reserve(drawing.corners.size());
    for (const layout::Point corner : drawing.corners)
        corners.push_back(origin + toPoint(corner));
    const auto moveToBorder = [&](auto& blocksAndPorts, std::vector<Port>& ports, double along) {
        for (auto& [block, port] : blocksAndPorts) {
            corners[block].setY(along);
            port.across = corners[block].x() + portSize / 2;
            ports.push_back(std::move(port));
        }
    };
    moveToBorder(m_plan.entries, m_layout.entries, 0);
    moveToBorder(m_plan.exits, m_layout.exits, length);

    placeWires(drawing, origin, length);
    placeItems(corners);
    for (const HiddenFlow& flow : m_plan.hidden) {
        const auto to = static_cast<ItemIndex>(m_firstItems[flow.to] + (flow.part ? *flow.part + 1 : 0));
        m_layout.hiddenLines.push_back({to, m_firstItems[flow.from.box], flow.from.port, flow.value, flow.target});
    }
    listAnchors();
    indexLayout(m_layout);
    return std::move(m_layout);
}

void ClusterLayoutBuilder::placeItems(const std::vector<QPointF>& corners)
{
    for (std::size_t index = 0; index < m_plan.blocks.size(); ++index) {
        const Block& block = m_plan.blocks[index];
        const QPointF corner = m_context->axes(corners[index]);
        for (ItemIndex item = m_firstItems[index]; item < m_firstItems[index + 1]; ++item) {
            m_layout.items[item].rect.translate(corner);
            m_layout.items[item].rank = block.rank;
        }
        if (block.label.kind != Kind::Frame)
            continue;
        for (Wire& wire : m_plan.frames[block.frame].wires)
            m_layout.wires.emplace_back(std::move(wire)).points.translate(corner);
        for (NestedLayout& nested : m_plan.frames[block.frame].nested)
            m_layout.nested.emplace_back(std::move(nested)).corner += corner;
    }
}

void ClusterLayoutBuilder::placeWires(const layout::Drawing& drawing, QPointF origin, double length)
{
    const auto rankOf = [&](std::size_t flow) { return m_plan.blocks[m_plan.flows[flow].to.box].rank; };
    std::vector<std::optional<std::size_t>> longest(m_sizes.size() + m_nets.size());
    for (std::size_t index = 0; index < m_nets.size(); ++index) {
        std::optional<std::size_t>& trunk = longest[m_nets[index]];
        if (m_plan.flows[index].wire.kind == Wire::Kind::Data && (!trunk || rankOf(index) > rankOf(*trunk)))
            trunk = index;
    }

    m_layout.wires.reserve(m_plan.flows.size());
    for (std::size_t index = 0; index < m_plan.flows.size(); ++index) {
        Flow& flow = m_plan.flows[index];
        if (flow.wire.kind == Wire::Kind::Data && longest[m_nets[index]] != index
            && rankOf(index) > m_plan.blocks[flow.from.box].rank + 1)
            flow.wire.fork = m_layout.bands[rankOf(index) - 1].bottom();
        QPolygonF points;
        points.reserve(std::ssize(drawing.routes[index]));
        for (const layout::Point point : drawing.routes[index])
            points.append(origin + toPoint(point));
        // The ports were laid out at the content's edge; their lines go straight on to the border.
        if (m_plan.blocks[flow.from.box].gravity == layout::Gravity::TopBorder)
            points.prepend(QPointF(points.front().x(), 0));
        if (m_plan.blocks[flow.to.box].gravity == layout::Gravity::BottomBorder)
            points.append(QPointF(points.back().x(), length));
        flow.wire.points = m_context->axes(std::move(points));
        m_layout.wires.push_back(std::move(flow.wire));
    }
}

void ClusterLayoutBuilder::listAnchors()
{
    // Where an element is drawn twice, the first of these counts.
    std::vector<std::pair<Element, ItemIndex>>& anchors = m_layout.anchors;
    std::vector<std::pair<Element, ItemIndex>> fallbacks;
    for (ItemIndex index = 0; index < m_layout.items.size(); ++index) {
        const Item& item = m_layout.items[index];
        const bool defines = item.kind == Kind::Constant || item.kind == Kind::Input;
        const bool folded = item.kind == Kind::Folded || item.kind == Kind::More;
        if (item.kind == Kind::Captured || item.kind == Kind::Unresolved || item.kind == Kind::Alias)
            fallbacks.emplace_back(item.element, index);
        else if (defines || folded || item.kind == Kind::Node || item.kind == Kind::FrameTitle
            || item.kind == Kind::Output || item.kind == Kind::Tag)
            anchors.emplace_back(item.element, index);
        if (folded)
            fallbacks.emplace_back(item.value, index);
        if (const NodeId constant = defines || folded ? m_context->model[item.value].node : NodeId())
            (folded ? fallbacks : anchors).emplace_back(constant, index);
    }
    anchors.insert(anchors.end(), fallbacks.begin(), fallbacks.end());
    std::ranges::stable_sort(anchors, {}, [](const auto& anchor) -> const Element& { return anchor.first; });
}

void indexLayout(ClusterLayout& layout)
{
    std::vector<QRectF> rects;
    std::ranges::transform(layout.items, std::back_inserter(rects), &Item::rect);
    layout.itemIndex = RectIndex(rects);
    rects.clear();
    for (const Wire& wire : layout.wires)
        rects.push_back(wire.points.boundingRect());
    layout.wireIndex = RectIndex(rects);
}

} // namespace scopelens::compose
