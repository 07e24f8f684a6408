#include "views/diagram/compose/cluster_layout_builder.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/compose/shapes.h"

#include <algorithm>
#include <map>

namespace scopelens::compose {
namespace {

using Kind = Item::Kind;

constexpr double scopePadding = 12;
constexpr double groupPadding = 10;
constexpr double buttonGap = 3;
constexpr double belowTitle = 8;

QPointF toPoint(layout::Point point)
{
    return {point.x, point.y};
}

void indexItems(ClusterLayout& layout)
{
    const std::vector<QRectF> rects = transformed(layout.items, &Item::rect);
    layout.itemIndex = RectIndex(rects);
}

/// For an open stack. They follow from which layers are drawn, as its layout does.
std::vector<Item> layerButtons(
    const Context& context, const Group& stack, const ClusterLayout& layout, const std::vector<Frame>& frames)
{
    std::vector<const ClusterLayout*> open;
    for (const Frame& frame : frames) {
        if (frame.nested.front().layout->open)
            open.push_back(frame.nested.front().layout.get());
    }
    std::vector<Item> buttons;
    double left = 0;
    const auto add = [&](Kind kind, const QString& text) {
        const double width = std::max(titleHeight, std::ceil(context.metrics.width(text, Face::Name)) + 12);
        buttons.push_back(
            {.kind = kind, .rect = {left, 1, width, titleHeight - 2}, .element = layout.group, .text = text});
        left += width + buttonGap;
    };
    // The room is that of the longest name, so that the buttons stay in place from layer to layer.
    if (open.size() == 1) {
        add(Kind::PreviousLayer, "‹");
        add(Kind::ChooseLayer,
            context.metrics.elided(
                plainText(context.resolved.groups[stack.children.back()].name), Face::Name, widestTitle / 2)
                + " ▾");
        buttons.back().text =
            context.metrics.elided(open.front()->title + " ▾", Face::Name, buttons.back().rect.width() - 4);
        add(Kind::NextLayer, "›");
    }
    if (frames.size() < stack.children.size())
        add(Kind::SpreadLayers, "show all");
    else if (open.size() != 1 || frames.size() > 3)
        add(Kind::GatherLayers, "show one");
    return buttons;
}

} // namespace

ClusterLayoutBuilder::ClusterLayoutBuilder(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames)
    : m_context(&context), m_plan(planCluster(context, cluster, std::move(frames))),
      m_layout(blankLayout(context, cluster, true))
{
    const auto isPort = [](const Block& block) { return block.label.kind == Kind::Port; };
    if (context.options.foldShapes && !cluster.group && context.model[cluster.scope].owner
        && std::ranges::all_of(m_plan.blocks, isPort))
        m_layout.title = context.metrics.elided(briefScopeTitle(context.model, cluster.scope), Face::Name, widestTitle);
    if (m_layout.repeat > 1 && context.grouped)
        m_buttons = layerButtons(context, context.resolved.groups[cluster.group], m_layout, m_plan.frames);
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
        // What leaves a bundle shares its trunk.
        const Label& source = m_plan.blocks[flow.from.box].label;
        const bool isBundle =
            source.kind == Kind::Bundle || source.kind == Kind::Port || m_plan.blocks[flow.from.box].compact;
        const Origin origin(flow.from.port, isBundle ? ValueId() : flow.wire.value);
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
    const std::vector<double> lines =
        transformed(m_plan.entries, [&](const auto& entry) { return drawing.corners[entry.first].x + portSize / 2; });
    const double padding = m_layout.kind == ClusterKind::Group ? groupPadding : scopePadding;
    const double buttons = m_buttons.empty() ? 0 : buttonGap + m_buttons.back().rect.right();
    const TitleRoom room =
        makeTitleRoom(titleWidthOf(*m_context, m_layout) + buttons, lines, drawing.width, padding, axes);
    const QPointF origin = room.content + QPointF(0, m_plan.entries.empty() ? belowTitle : 0);
    const double length =
        std::max(room.least.height(), origin.y() + drawing.height + (m_plan.exits.empty() ? padding : 2));
    m_layout.titleRect = room.title.adjusted(0, 0, -buttons, 0);
    m_layout.size = axes(QSizeF(room.least.width(), length));
    for (const layout::Band& band : drawing.bands)
        m_layout.bands.emplace_back(
            origin + QPointF(band.left, band.top), origin + QPointF(drawing.width, band.bottom));

    std::vector<QPointF> corners =
        transformed(drawing.corners, [&](layout::Point corner) { return origin + toPoint(corner); });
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
        m_layout.hiddenLines.push_back(
            {to, m_firstItems[flow.from.box], flow.from.port, flow.value, flow.target, flow.toPort});
    }
    for (Item& button : m_buttons)
        m_layout.items.emplace_back(std::move(button))
            .rect.translate(m_layout.titleRect.topRight() + QPointF(buttonGap, 0));
    listAnchors();
    indexLayout(m_layout);
    if (addEdgeLabels(*m_context, m_layout))
        indexItems(m_layout);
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
    // The dot of an Identity that has no box, and the port of its output.
    const auto isPassedOn = [this](const Item& item) {
        const auto* read = std::get_if<ReadId>(&item.element);
        const bool isOutput =
            read && *read && !m_context->names[*read].node && m_context->names[*read].scope == m_layout.scope;
        const auto* node = std::get_if<NodeId>(&item.element);
        return item.kind == Kind::Port && (isOutput || (node && m_context->model[*node].is("Identity")));
    };
    // Where an element is drawn twice, the first of these counts.
    std::vector<std::pair<Element, ItemIndex>>& anchors = m_layout.anchors;
    std::vector<std::pair<Element, ItemIndex>> fallbacks;
    for (ItemIndex index = 0; index < m_layout.items.size(); ++index) {
        const Item& item = m_layout.items[index];
        const bool defines = item.kind == Kind::Constant || item.kind == Kind::Input;
        const bool folded = item.kind == Kind::Folded || item.kind == Kind::More;
        if (item.kind == Kind::Captured || item.kind == Kind::Unresolved || item.kind == Kind::Alias
            || isPassedOn(item))
            fallbacks.emplace_back(item.element, index);
        else if (defines || folded || item.kind == Kind::Node || item.kind == Kind::FrameTitle
            || item.kind == Kind::Output || item.kind == Kind::Tag || item.kind == Kind::Arithmetic
            || item.kind == Kind::InRow)
            anchors.emplace_back(item.element, index);
        if (folded)
            fallbacks.emplace_back(item.value, index);
        if (const NodeId constant = defines || folded ? m_context->model[item.value].node : NodeId())
            (folded ? fallbacks : anchors).emplace_back(constant, index);
    }
    const auto elementOf = [](const auto& anchor) -> const Element& { return anchor.first; };
    std::ranges::stable_sort(anchors, {}, elementOf);
    // A value is where its node is, and not at a pill that repeats its name.
    std::erase_if(fallbacks, [&](const auto& fallback) {
        const Item& item = m_layout.items[fallback.second];
        return item.kind == Kind::Alias && item.element == Element(item.value)
            && std::ranges::binary_search(anchors, Element(m_context->model[item.value].node), {}, elementOf);
    });
    std::ranges::stable_sort(fallbacks, {}, elementOf);
    const auto added = anchors.insert(anchors.end(), fallbacks.begin(), fallbacks.end());
    std::ranges::inplace_merge(anchors, added, {}, elementOf);
}

void indexLayout(ClusterLayout& layout)
{
    indexItems(layout);
    const std::vector<QRectF> rects =
        transformed(layout.wires, [](const Wire& wire) { return wire.points.boundingRect(); });
    layout.wireIndex = RectIndex(rects);
}

} // namespace scopelens::compose
