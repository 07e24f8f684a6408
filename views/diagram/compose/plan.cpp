#include "views/diagram/compose/planner.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

using layout::End;
using layout::Gravity;
using Kind = Item::Kind;

/// Above this many nodes, or three times as many lines, a cluster draws hubs and captures as tags.
constexpr std::size_t largeCluster = 300;
constexpr std::size_t longestOwner = 20;

} // namespace

Planner::Planner(const Context& context, const ClusterKey& cluster, std::vector<Frame> frames)
    : m_context(context), m_model(context.model), m_cluster(cluster), m_border(borderOf(context, cluster)),
      m_own(cluster.element())
{
    m_plan.frames = std::move(frames);
}

Plan Planner::plan()
{
    const std::vector<NodeId> nodes = membersOf(m_context.resolved, m_cluster, m_context.grouped);
    m_usage.reserve(nodes.size());
    m_plan.blocks.reserve(nodes.size() * 3 / 2);
    m_uses.reserve(nodes.size() * 2);
    m_bundlesOutputs = bundles(m_border.outputs);
    addNodesAndFrames(nodes);
    const auto isLine = [&](const Use& use) { return !use.bundled && !use.inRow && !isGroup(use.to.box); };
    const std::size_t lines =
        m_context.sortsBundles ? std::ranges::count_if(m_uses, isLine) : m_uses.size() + m_border.outputs.size();
    m_large = m_plan.blocks.size() > largeCluster || lines > 3 * largeCluster;
    if (!m_context.options.foldShapes)
        m_bundlesOutputs = bundles(m_border.outputs);
    if (kindOf(m_context.resolved, m_cluster) == ClusterKind::Group) {
        addGroupExits(nodes);
        countUses();
        addGroupEntries();
    } else {
        addOutputs();
        countUses();
        addInputs();
        addCaptures();
    }
    m_plan.flows.reserve(m_plan.flows.size() + std::min(m_uses.size(), 3 * m_plan.blocks.size()));
    for (const Use& use : m_uses)
        connect(use);
    linkFoldedRows();
    linkBundlesToReaders();
    addUnreadConstants(nodes);
    labelBundles();
    rankPlan(m_plan, m_large);
    return std::move(m_plan);
}

bool Planner::isGroup(BlockIndex block) const
{
    const Block& own = m_plan.blocks[block];
    return own.label.kind == Kind::Frame && m_plan.frames[own.frame].nested.front().layout->kind == ClusterKind::Group;
}

bool Planner::isFoldedNode(NodeId node) const
{
    return isConstantNode(m_model, node) && m_context.folding.foldsLocally(m_model[node].outputs.front());
}

bool Planner::folds(const Use& use) const
{
    return isNode(use.to.box) && !isCaptured(use.value) && m_context.folding.foldsLocally(use.value);
}

bool Planner::isRow(const Use& use) const
{
    return use.value && (m_context.folding.hides(m_model[use.value].node) || folds(use));
}

void Planner::addNodesAndFrames(const std::vector<NodeId>& nodes)
{
    // Frames come in the order of their owners, and then those that have none.
    std::size_t frame = 0;
    for (const NodeId id : nodes) {
        const Node& node = m_model[id];
        if (frame < m_plan.frames.size() && m_plan.frames[frame].element == Element(id))
            addFrame(frame++);
        else if (m_context.excerpt.has(id) && !isFoldedNode(id) && !m_context.folding.hides(id) && !slotPassedBy(id))
            addNode(id, node);
    }
    for (; frame < m_plan.frames.size(); ++frame)
        addFrame(frame);
}

void Planner::addNode(NodeId id, const Node& node)
{
    const BlockIndex block = m_plan.add({.kind = Kind::Node, .element = id});
    for (const ValueId output : node.results())
        m_usage[output].source = End{block};
    for (const ReadId read : m_context.names.inputs(id)) {
        const Read& operand = m_context.names[read];
        if (!operand.omitted)
            m_uses.push_back(
                {.value = operand.value, .read = read, .to = {block}, .target = read, .captured = operand.captured()});
        if (operand.value && m_context.folding.hides(m_model[operand.value].node))
            addRowUses(read, block);
    }
}

void Planner::addRowUses(ReadId row, BlockIndex block)
{
    for (const NodeId node : m_context.folding.nodesInRow(row)) {
        for (const ReadId read : m_context.names.inputs(node)) {
            if (m_context.folding.needsLine(read)) {
                m_uses.push_back({.value = m_context.names[read].value,
                    .read = read,
                    .to = {block},
                    .target = read,
                    .captured = m_context.names[read].captured(),
                    .inRow = true});
            }
        }
    }
}

void Planner::addFrame(std::size_t index)
{
    const Frame& frame = m_plan.frames[index];
    const BlockIndex block = m_plan.add({.kind = Kind::Frame, .element = frame.element});
    m_plan.blocks[block].frame = index;
    for (const FrameEntry& entry : frame.entries) {
        for (const Payload& payload : entry.payload) {
            m_uses.push_back({.value = payload.value,
                .read = payload.read,
                .to = {block, entry.across},
                .target = payload.read ? Element(payload.read) : frame.element,
                .bundled = entry.bundle || (!entry.across && isConstant(m_model, payload.value)),
                .arrow = entry.last || entry.lineless,
                .captured = payload.read ? m_context.names[payload.read].captured() : entry.captured,
                .lineless = entry.lineless});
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
        if (usage.uses++ == 0)
            m_used.push_back(use.value);
        usage.readHere =
            usage.readHere || (use.read && m_plan.blocks[use.to.box].label.kind != Kind::Port) || isGroup(use.to.box);
        usage.neededLoose = usage.neededLoose || (!use.bundled && !isRow(use));
        usage.leadsToCapture = usage.leadsToCapture || use.captured;
        usage.tagged = m_large && usage.uses > mostLooseLines;
    }
}

Label Planner::definitionLabel(ValueId value) const
{
    const Value& defined = m_model[value];
    Kind kind = Kind::Constant;
    if (defined.kind == ValueKind::Input
        || (kindOf(m_context.resolved, m_cluster) == ClusterKind::Partition
            && m_context.resolved.groups.of(defined.node) != m_cluster.group))
        kind = Kind::Input;
    else if (defined.node && !isFoldedNode(defined.node))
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
        const auto [grid, isNew] = m_grids.try_emplace({use.to.box, m_context.folding.foldsCapture(use.value)});
        if (isNew) {
            grid->second = m_plan.add({.kind = Kind::Grid, .element = m_plan.blocks[use.to.box].label.element});
            m_plan.blocks[grid->second].compact = m_context.options.foldShapes;
        }
        m_plan.blocks[grid->second].parts.push_back(definitionLabel(use.value));
        usage.source = End{grid->second};
    }
    return *usage.source;
}

void Planner::addRow(const Use& use)
{
    std::vector<Label>& rows = m_plan.blocks[use.to.box].parts;
    rows.push_back({.kind = folds(use) ? Kind::Folded : Kind::Arithmetic, .element = use.read, .value = use.value});
    if (rows.back().kind == Kind::Arithmetic) {
        for (const NodeId node : m_context.folding.nodesInRow(use.read))
            rows.push_back({.kind = Kind::InRow, .element = node, .hidden = true});
    }
}

/// Whether the line is merged with the others between the same two places.
bool Planner::joinsBundle(const Use& use, const Flow& flow) const
{
    const Kind source = m_plan.blocks[flow.from.box].label.kind;
    const bool fromMany = source == Kind::Grid || source == Kind::Bundle || source == Kind::Frame || flow.from.port
        || m_plan.blocks[use.to.box].label.kind == Kind::Grid || m_usage.at(use.value).lineless
        || (source == Kind::Port && !m_plan.blocks[flow.from.box].label.value);
    return isGroup(use.to.box) || (use.bundled && fromMany && !(use.read && use.captured));
}

void Planner::connect(const Use& use)
{
    if (isRow(use)) {
        addRow(use);
        return;
    }
    Flow flow{sourceOf(use), use.to,
        {.kind = use.captured ? Wire::Kind::Capture : Wire::Kind::Data,
            .arrow = use.arrow,
            .value = use.value,
            .target = use.target}};
    // A hub keeps the line to its first reader, so that the flow of its layer can be followed.
    const bool tagged = use.value && m_usage[use.value].tagged
        && (isCaptured(use.value) || m_usage[use.value].lineless || std::exchange(m_usage[use.value].hasLine, true));
    if (use.inRow && (tagged || !m_linesToRows.emplace(use.to.box, use.value).second)) {
        std::vector<Label>& rows = m_plan.blocks[use.to.box].parts;
        m_plan.hidden.push_back({flow.from, use.to.box, rows.size(), use.value, use.target});
        rows.push_back(
            {.kind = Kind::InRow, .element = use.read, .value = use.value, .captured = use.captured, .hidden = true});
        return;
    }
    if (use.value && m_usage[use.value].lineless && (use.lineless || (isGroup(use.to.box) && !use.to.port))) {
        m_plan.hidden.push_back({flow.from, use.to.box, std::nullopt, use.value, use.target, use.to.port});
        return;
    }
    // A line to a lineless port would end at the border, so the constants say where they are read.
    if (Label& source = m_plan.blocks[flow.from.box].label; use.lineless && use.value && isConstant(m_model, use.value)
        && (source.kind == Kind::Grid || source.kind == Kind::Constant || source.kind == Kind::Bundle)) {
        const auto* owner = std::get_if<NodeId>(&m_plan.blocks[use.to.box].label.element);
        if (source.kind == Kind::Grid)
            source.detail = "read inside the " + (owner ? shortened(m_model[*owner].opType, longestOwner) : "group");
        m_plan.hidden.push_back({flow.from, use.to.box, std::nullopt, use.value, use.target, use.to.port});
        return;
    }
    if (use.value && joinsBundle(use, flow)) {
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
    const auto key = std::tuple(flow.from.box, flow.from.port, flow.to.box, flow.to.port, flow.wire.kind);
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

/// A bundle whose values are all named in rows would lead nowhere. It gets a line to each of a few readers, and
/// otherwise says where to look.
void Planner::linkBundlesToReaders()
{
    std::map<BlockIndex, std::map<BlockIndex, std::vector<ValueId>>> readers;
    for (const HiddenFlow& flow : m_plan.hidden) {
        if (m_plan.blocks[flow.from.box].label.kind == Kind::Bundle && isNode(flow.to))
            readers[flow.from.box][flow.to].push_back(flow.value);
    }
    for (const auto& [bundle, byNode] : readers) {
        Label& label = m_plan.blocks[bundle].label;
        if (m_large || byNode.size() > mostLooseLines / 2) {
            label.detail += label.detail.isEmpty() ? "named where read" : ", named where read";
            continue;
        }
        for (const auto& [node, values] : byNode)
            m_plan.flows.push_back({{bundle}, {node},
                {.kind = label.captured ? Wire::Kind::Capture : Wire::Kind::Data,
                    .arrow = true,
                    .bundle = values.size() > 1,
                    .bundled = values,
                    .target = m_plan.blocks[node].label.element}});
    }
}

void Planner::addUnreadConstants(const std::vector<NodeId>& nodes)
{
    // As a row within a group or within folded arithmetic.
    const auto isShownElsewhere = [&](ValueId value) {
        const auto isHere = [&](ReadId read) {
            return static_cast<bool>(readerIn(m_model, m_context.names[read], m_cluster.scope));
        };
        return m_context.sortsBundles && m_context.excerpt.whole()
            && std::ranges::any_of(m_context.names.readsOf(value), isHere);
    };
    const auto consider = [&](ValueId value) {
        const auto found = m_usage.find(value);
        if ((found == m_usage.end() || found->second.uses == 0) && m_context.excerpt.has(value)
            && !isShownElsewhere(value))
            m_unread.push_back(value);
    };
    if (!m_cluster.group) {
        for (const ValueId value : m_model[m_cluster.scope].initializers) {
            if (m_model[value].kind != ValueKind::Input)
                consider(value);
        }
    }
    for (const NodeId node : nodes) {
        if (isFoldedNode(node))
            consider(m_model[node].outputs.front());
    }

    const bool inGrid = m_unread.size() > (m_context.options.foldShapes ? 2 : mostLooseLines);
    const BlockIndex grid = inGrid ? m_plan.add({.kind = Kind::Grid, .element = m_own}, Gravity::Early) : 0;
    if (inGrid) {
        m_plan.blocks[grid].compact = m_context.options.foldShapes;
        m_plan.blocks[grid].unread = true;
    }
    for (const ValueId value : m_unread) {
        if (inGrid)
            m_plan.blocks[grid].parts.push_back(definitionLabel(value));
        else
            m_plan.add(definitionLabel(value), Gravity::Early);
    }
}

void Planner::labelBundles()
{
    for (const auto& [family, grid] : m_familyGrids)
        m_plan.blocks[grid].label.text = m_context.families.titleOf(family, m_plan.blocks[grid].parts.size());
    for (Block& block : m_plan.blocks) {
        if (block.label.kind != Kind::Grid || !block.label.text.isEmpty())
            continue;
        const auto isSmall = [&](const Label& cell) {
            return cell.value && m_context.folding.foldsCapture(cell.value);
        };
        const bool allSmall = std::ranges::all_of(block.parts, isSmall);
        QStringList counts;
        for (const Kind kind : {Kind::Input, Kind::Constant, Kind::Alias, Kind::Output}) {
            if (const auto count = std::ranges::count(block.parts, kind, &Label::kind); count > 0)
                counts.append(counted(
                    static_cast<std::uint64_t>(count), allSmall && kind == Kind::Constant ? "constant" : nounOf(kind)));
        }
        block.label.text = counts.join(", ") + (block.unread ? " that nothing here reads" : "");
        std::ranges::stable_sort(block.parts, {}, &Label::kind);
    }
    for (const Flow& flow : m_plan.flows) {
        // Some of its values have a line after all, and the rest are read further in.
        if (Label& source = m_plan.blocks[flow.from.box].label; source.kind == Kind::Grid && !source.detail.isEmpty())
            source.detail = "some are read further in";
    }
    for (const auto& [key, index] : m_bundles) {
        Flow& flow = m_plan.flows[index];
        Wire& wire = flow.wire;
        const Label& source = m_plan.blocks[flow.from.box].label;
        const bool toOwner = m_plan.blocks[flow.to.box].label.kind == Kind::Frame && !isGroup(flow.to.box);
        // What came in by the bundle and goes on in one needs no line through the whole cluster.
        const bool needsNoLine =
            m_usage[wire.bundled.front()].lineless || (source.kind == Kind::Bundle && toOwner && m_large);
        if (wire.bundled.size() == 1 && m_context.sortsBundles && !needsNoLine) {
            wire.value = std::exchange(wire.bundled, {}).front();
            wire.bundle = false;
        }
        if (needsNoLine)
            hideFlow(m_plan, flow);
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
