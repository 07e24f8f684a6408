#include "views/diagram/compose/planner.h"

#include "model/support/plain_text.h"
#include "views/diagram/cluster_tree.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

using layout::End;
using layout::Gravity;
using Kind = Item::Kind;

/// Above this many nodes, or three times as many lines, a cluster draws hubs and captures as tags.
constexpr std::size_t largeCluster = 300;

} // namespace

Planner::Planner(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames)
    : m_context(context), m_model(context.model), m_cluster(cluster), m_border(borderOf(context, cluster)),
      m_own(cluster.element())
{
    m_plan.frames = std::move(frames);
}

Plan Planner::plan()
{
    const std::vector<NodeId> nodes = membersOf(m_context.resolved, m_cluster);
    m_usage.reserve(nodes.size());
    addNodesAndFrames(nodes);
    m_large = m_plan.blocks.size() > largeCluster || m_uses.size() + m_border.outputs.size() > 3 * largeCluster;
    addOutputs();
    countUses();
    addInputs();
    addCaptures();
    for (const Use& use : m_uses)
        connect(use);
    linkFoldedRows();
    addUnreadConstants(nodes);
    labelBundles();
    rankPlan(m_plan, m_large);
    return std::move(m_plan);
}

bool Planner::isFoldable(ValueId value) const
{
    // One that hides another definition is too important to be small print.
    return m_context.options.foldConstants && isConstant(m_model, value) && !isCaptured(value)
        && !m_context.names.hiddenBy(value);
}

bool Planner::isFoldedNode(const Node& node) const
{
    return node.inputs.empty() && node.bodies.empty() && node.outputs.size() == 1 && node.outputs.front()
        && isFoldable(node.outputs.front());
}

bool Planner::folds(const Use& use) const
{
    const NodeId producer = m_model[use.value].node;
    return isNode(use.to.box) && isFoldable(use.value) && (!producer || isFoldedNode(m_model[producer]));
}

void Planner::addNodesAndFrames(const std::vector<NodeId>& nodes)
{
    // Frames come in the order of their owners, and then those that have none.
    std::size_t frame = 0;
    for (const NodeId id : nodes) {
        const Node& node = m_model[id];
        if (frame < m_plan.frames.size() && m_plan.frames[frame].element == Element(id))
            addFrame(frame++);
        else if (m_context.excerpt.has(id) && !isFoldedNode(node))
            addNode(id, node);
    }
    for (; frame < m_plan.frames.size(); ++frame)
        addFrame(frame);
}

void Planner::addNode(NodeId id, const Node& node)
{
    const BlockIndex block = m_plan.add({.kind = Kind::Node, .element = id});
    for (const ValueId output : node.outputs) {
        if (output)
            m_usage[output].source = End{block};
    }
    for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
        const ReadId read = m_context.names.input(id, slot);
        if (!m_context.names[read].omitted)
            m_uses.push_back({m_context.names[read].value, read, {block}, read});
    }
}

void Planner::addFrame(std::size_t index)
{
    const Frame& frame = m_plan.frames[index];
    const BlockIndex block = m_plan.add({.kind = Kind::Frame, .element = frame.element});
    m_plan.blocks[block].frame = index;
    for (const FrameEntry& entry : frame.entries) {
        for (const Cargo& cargo : entry.cargo) {
            m_uses.push_back({cargo.value, cargo.read, {block, entry.across},
                cargo.read ? Element(cargo.read) : frame.element, entry.bundle, entry.last});
        }
    }
    for (const FrameExit& exit : frame.exits) {
        for (const ValueId value : exit.values)
            m_usage[value].source = End{block, exit.across};
    }
}

void Planner::countUses()
{
    for (const Use& use : m_uses) {
        if (!use.value)
            continue;
        Usage& usage = m_usage[use.value];
        if (usage.uses++ == 0 && isCaptured(use.value))
            m_captures.push_back(use.value);
        usage.readHere = usage.readHere || use.read;
        usage.neededLoose = usage.neededLoose || (!use.bundled && !folds(use));
        usage.tagged = m_large && usage.uses > mostLooseLines;
    }
}

Label Planner::definitionLabel(ValueId value) const
{
    const Value& defined = m_model[value];
    Kind kind = Kind::Constant;
    if (defined.kind == ValueKind::Input
        || (m_cluster.group && m_context.resolved.groups.of(defined.node) != m_cluster.group))
        kind = Kind::Input;
    else if (defined.node && !isFoldedNode(m_model[defined.node]))
        kind = Kind::Alias; // Its node is not in the excerpt.
    return {.kind = kind, .element = value, .value = value};
}

End Planner::sourceOf(const Use& use)
{
    if (!use.value) {
        const auto [found, isNew] = m_unresolved.try_emplace(nameRead(m_model, m_context.names[use.read]));
        if (isNew || m_large)
            found->second = m_plan.add({.kind = Kind::Unresolved, .element = use.read});
        return {found->second};
    }
    Usage& usage = m_usage[use.value];
    if (!usage.source && usage.neededLoose) {
        usage.source = End{m_plan.add(definitionLabel(use.value))};
    } else if (!usage.source) {
        const auto [grid, isNew] = m_grids.try_emplace(use.to.box);
        if (isNew)
            grid->second = m_plan.add({.kind = Kind::Grid, .element = m_plan.blocks[use.to.box].label.element});
        m_plan.blocks[grid->second].parts.push_back(definitionLabel(use.value));
        usage.source = End{grid->second};
    }
    return *usage.source;
}

void Planner::connect(const Use& use)
{
    if (use.value && folds(use)) {
        m_plan.blocks[use.to.box].parts.push_back({.kind = Kind::Folded, .element = use.read, .value = use.value});
        return;
    }
    const bool capturedRead = use.read && m_context.names[use.read].captured();
    const bool leadsInside =
        !use.read && (std::holds_alternative<NodeId>(use.target) || std::holds_alternative<ScopeId>(use.target));
    Flow flow{sourceOf(use), use.to,
        {.kind = capturedRead || leadsInside ? Wire::Kind::Capture : Wire::Kind::Data,
            .arrow = use.arrow,
            .value = use.value,
            .target = use.target}};
    // A hub keeps the line to its first reader, so that the flow of its layer can be followed.
    const bool tagged = use.value && m_usage[use.value].tagged
        && (isCaptured(use.value) || std::exchange(m_usage[use.value].hasLine, true));
    const bool fromGroup = m_plan.blocks[flow.from.box].label.kind == Kind::Grid
        || m_plan.blocks[flow.from.box].label.kind == Kind::Bundle || m_plan.blocks[use.to.box].label.kind == Kind::Grid
        || flow.from.port;
    if (use.bundled && use.value && !capturedRead && fromGroup) {
        addToBundle(std::move(flow));
        return;
    }
    if (tagged && !isNode(use.to.box)) {
        // All the ports of one frame share an alias.
        const auto [alias, isNew] = m_aliases.try_emplace({use.to.box, use.value});
        if (isNew) {
            alias->second = *hideFlow(m_plan, flow);
            nameAlias(alias->second, use);
        } else {
            m_plan.hidden.push_back({flow.from, alias->second, std::nullopt, use.value, use.target});
        }
        flow.from = {alias->second};
    } else if (tagged) {
        hideFlow(m_plan, flow);
        return;
    }
    m_plan.flows.push_back(std::move(flow));
}

/// A click on the alias of a capture traces a read of it inside the owner.
void Planner::nameAlias(BlockIndex alias, const Use& use)
{
    const auto* owner = std::get_if<NodeId>(&use.target);
    if (!owner)
        return;
    for (const ScopeId body : m_model[*owner].bodies | std::views::reverse) {
        if (const ReadId read = m_context.names.firstReadWithin(body, use.value))
            m_plan.blocks[alias].label.element = read;
    }
}

void Planner::addToBundle(Flow flow)
{
    const auto key = std::tuple(flow.from.box, flow.from.port, flow.to.box, flow.to.port);
    const auto [bundle, isNew] = m_bundles.try_emplace(key, m_plan.flows.size());
    const ValueId value = std::exchange(flow.wire.value, {});
    if (isNew) {
        flow.wire.bundle = true;
        flow.wire.target = m_plan.blocks[flow.to.box].label.element;
        m_plan.flows.push_back(std::move(flow));
    }
    m_plan.flows[bundle->second].wire.bundled.push_back(value);
}

/// A folded constant that has a definition too, because it is captured or returned, lies below that.
void Planner::linkFoldedRows()
{
    for (BlockIndex block = 0; block < m_plan.blocks.size(); ++block) {
        const std::vector<Label>& rows = m_plan.blocks[block].parts;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const auto source = rows[row].kind == Kind::Folded ? m_usage[rows[row].value].source : std::nullopt)
                m_plan.hidden.push_back({*source, block, row, rows[row].value, rows[row].element});
        }
    }
}

void Planner::addUnreadConstants(const std::vector<NodeId>& nodes)
{
    const auto consider = [&](ValueId value) {
        const auto found = m_usage.find(value);
        if ((found == m_usage.end() || found->second.uses == 0) && m_context.excerpt.has(value))
            m_unread.push_back(value);
    };
    if (!m_cluster.group) {
        for (const ValueId value : m_model[m_cluster.scope].initializers) {
            if (m_model[value].kind != ValueKind::Input)
                consider(value);
        }
    }
    for (const NodeId node : nodes) {
        if (isFoldedNode(m_model[node]))
            consider(m_model[node].outputs.front());
    }

    const bool inGrid = m_unread.size() > mostLooseLines;
    const BlockIndex grid = inGrid
        ? m_plan.add({.kind = Kind::Grid, .element = m_own, .text = " that nothing here reads"}, Gravity::Early)
        : 0;
    for (const ValueId value : m_unread) {
        if (inGrid)
            m_plan.blocks[grid].parts.push_back(definitionLabel(value));
        else
            m_plan.add(definitionLabel(value), Gravity::Early);
    }
}

void Planner::labelBundles()
{
    for (Block& block : m_plan.blocks) {
        if (block.label.kind != Kind::Grid)
            continue;
        QStringList counts;
        for (const Kind kind : {Kind::Input, Kind::Constant, Kind::Alias, Kind::Output}) {
            if (const auto count = std::ranges::count(block.parts, kind, &Label::kind); count > 0)
                counts.append(counted(static_cast<std::uint64_t>(count), nounOf(kind)));
        }
        block.label.text.prepend(counts.join(", "));
        std::ranges::stable_sort(block.parts, {}, &Label::kind);
    }
    // What came in by the bundle and goes on in one needs no line through the whole cluster.
    for (const auto& [key, index] : m_bundles) {
        if (m_plan.blocks[std::get<0>(key)].label.kind == Kind::Bundle)
            hideFlow(m_plan, m_plan.flows[index]);
    }
}

const char* nounOf(Kind cell)
{
    switch (cell) {
    case Kind::Input:
        return "input";
    case Kind::Output:
        return "output";
    case Kind::Constant:
        return "weight";
    default:
        return "value";
    }
}

Plan planCluster(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames)
{
    return Planner(context, cluster, std::move(frames)).plan();
}

} // namespace scopelens::compose
