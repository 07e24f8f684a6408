#include "views/diagram/compose/planner.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/compose/border.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

using layout::End;
using layout::Gravity;
using Kind = Item::Kind;

constexpr std::size_t mostCaptureLines = 16;
constexpr std::size_t mostLongLines = 4;
constexpr double widestScopeName = 160;

} // namespace

bool Planner::bundles(const std::vector<BorderSlot>& borderSlots) const
{
    return std::cmp_greater(
        std::ranges::count(borderSlots, true, &BorderSlot::wired), m_large ? mostLongLines : mostLooseLines);
}

BlockIndex Planner::addPort(bool entering, Port port, Element element, ValueId value)
{
    const BlockIndex block =
        m_plan.add({.kind = Kind::Port,
                       .element = element,
                       .value = value,
                       .captured = port.captured,
                       .hidden = port.lineless || kindOf(m_context.resolved, m_cluster) == ClusterKind::Group},
            entering ? Gravity::TopBorder : Gravity::BottomBorder);
    (entering ? m_plan.entries : m_plan.exits).emplace_back(block, std::move(port));
    return block;
}

/// One port for all the wired slots of a side, whose pills are the blocks from `firstPill` on. Where they are many,
/// a label takes the place of their lines.
void Planner::addSlotBundle(const std::vector<BorderSlot>& borderSlots, bool entering, std::size_t firstPill)
{
    Port port{.bundle = true};
    for (const BorderSlot& slot : borderSlots) {
        if (slot.wired)
            addToPort(port, slot);
    }
    const auto end = static_cast<BlockIndex>(m_plan.blocks.size());
    if (m_context.sortsBundles && !m_large && !m_cluster.group && end > firstPill
        && end - firstPill <= mostLooseLines) {
        const BlockIndex border = addPort(entering, std::move(port), m_own, {});
        for (auto pill = static_cast<BlockIndex>(firstPill); pill < end; ++pill) {
            const Label& label = m_plan.blocks[pill].label;
            m_plan.flows.push_back({{entering ? border : pill}, {entering ? pill : border},
                {.kind = Wire::Kind::Binding,
                    .arrow = entering,
                    .bundle = label.kind == Kind::Grid,
                    .target = label.element}});
        }
        return;
    }
    const QString text = counted(port.bodySlots.size() + port.values.size(), entering ? "input" : "output");
    const BlockIndex label =
        m_plan.add({.kind = Kind::Bundle, .element = m_own, .text = text}, entering ? Gravity::Early : Gravity::Last);
    const BlockIndex border = addPort(entering, std::move(port), m_own, {});
    m_plan.flows.push_back({{entering ? border : label}, {entering ? label : border},
        {.kind = Wire::Kind::Binding, .bundle = true, .target = m_own}});
}

void Planner::addSlotPort(const BorderSlot& slot, BlockIndex pill, bool entering)
{
    Port port;
    addToPort(port, slot);
    const Element element = slot.read ? Element(slot.read) : m_plan.blocks[pill].label.element;
    const BlockIndex border = addPort(entering, std::move(port), element, slot.value);
    m_plan.flows.push_back({{entering ? border : pill}, {entering ? pill : border},
        {.kind = Wire::Kind::Binding,
            .arrow = entering,
            .value = entering ? slot.value : ValueId(),
            .target = element}});
}

BlockIndex Planner::gridOf(FamilyId family, Gravity gravity)
{
    const auto [grid, isNew] = m_familyGrids.try_emplace(family);
    if (isNew) {
        grid->second = m_plan.add({.kind = Kind::Grid, .element = m_own}, gravity);
        m_plan.blocks[grid->second].compact = true;
    }
    return grid->second;
}

const BorderSlot* Planner::slotPassedBy(NodeId id) const
{
    if (!id || !m_context.options.foldShapes || !m_context.excerpt.whole() || m_cluster.group
        || m_context.view.root == m_cluster)
        return nullptr;
    const Names& names = m_context.names;
    const Node& node = m_model[id];
    if (node.scope != m_cluster.scope || !node.is("Identity") || node.inputs.size() != 1 || node.outputs.size() != 1
        || !node.outputs.front() || !node.bodies.empty() || node.callee
        || (m_context.grouped && m_context.resolved.groups.of(id)))
        return nullptr;
    const Read& source = names[names.input(id, 0)];
    const auto reads = names.readsOf(node.outputs.front());
    if (!source.captured() || reads.size() != 1 || names[reads.front()].node || names[reads.front()].captured())
        return nullptr;
    const BorderSlot& slot = m_border.outputs[names[reads.front()].slot];
    // The pills of a loop's body say what is carried, and stay.
    const bool isBranch = m_model[node.scope].inputs.empty();
    const bool needsNoBox =
        m_context.folding.foldsCapture(source.value) || (isBranch && slot.wired && !m_bundlesOutputs);
    return needsNoBox && !slot.unmatched ? &slot : nullptr;
}

/// A constant shows in the output's pill. Any other value is a line from border to border, with a dot for the node.
void Planner::addPassedSlot(const BorderSlot& slot, Label pill)
{
    const NodeId node = m_model[slot.value].node;
    const ReadId read = m_context.names.input(node, 0);
    const ValueId value = m_context.names[read].value;
    const bool inPill = m_context.folding.foldsCapture(value);
    const BlockIndex block =
        m_plan.add(inPill ? std::move(pill) : Label{.kind = Kind::Port, .element = node}, Gravity::Last);
    if (inPill)
        m_plan.blocks[block].parts.push_back({.kind = Kind::InRow, .element = node, .hidden = true});
    m_uses.push_back({.value = value,
        .read = read,
        .to = {block},
        .target = read,
        .arrow = false,
        .captured = true,
        .inRow = inPill});
    if (slot.wired && !m_bundlesOutputs)
        addSlotPort(slot, block, false);
}

void Planner::addOutputs()
{
    const bool bundled = m_bundlesOutputs;
    const std::size_t firstPill = m_plan.blocks.size();
    const auto producerOf = [&](const BorderSlot& slot) -> std::optional<BlockIndex> {
        const auto found = m_usage.find(slot.value);
        const bool free = bundled || !slot.wired;
        return free && found != m_usage.end() && found->second.source ? std::optional(found->second.source->box)
                                                                      : std::nullopt;
    };
    std::map<std::optional<BlockIndex>, std::size_t> outputsOf;
    const auto familyOf = [&](const BorderSlot& slot) {
        const bool mayJoin = m_context.sortsBundles && !m_large && slot.read && slot.value && !slot.unmatched
            && (bundled || !slot.wired);
        return mayJoin ? m_context.families.ofOutput(slot.read) : FamilyId();
    };
    for (const BorderSlot& slot : m_border.outputs)
        outputsOf[producerOf(slot)] += familyOf(slot) ? 0 : 1;

    std::map<BlockIndex, BlockIndex> grids;
    const Gravity gravity = m_large || (m_border.outputs.size() > mostCaptureLines && !m_context.sortsBundles)
        ? Gravity::Trailing
        : Gravity::Last;
    for (const BorderSlot& slot : m_border.outputs) {
        const Element element = slot.read ? Element(slot.read) : Element(slot.value);
        const bool captured = slot.read && m_context.names[slot.read].captured();
        Label label{.kind = Kind::Output, .element = element, .value = slot.value, .unmatched = slot.unmatched};
        if (slot.value && slotPassedBy(m_model[slot.value].node) == &slot) {
            addPassedSlot(slot, std::move(label));
            continue;
        }
        if (const FamilyId family = familyOf(slot)) {
            const BlockIndex grid = gridOf(family, Gravity::Last);
            m_plan.blocks[grid].parts.push_back(std::move(label));
            m_uses.push_back({.value = slot.value,
                .read = slot.read,
                .to = {grid},
                .target = captured ? element : m_own,
                .bundled = true,
                .captured = captured});
            continue;
        }
        if (const auto producer = producerOf(slot); producer && outputsOf[producer] > mostLooseLines) {
            const auto [grid, isNew] = grids.try_emplace(*producer);
            if (isNew)
                grid->second = m_plan.add({.kind = Kind::Grid, .element = m_own}, gravity);
            m_plan.blocks[grid->second].parts.push_back(std::move(label));
            m_uses.push_back(
                {.value = slot.value, .read = slot.read, .to = {grid->second}, .target = m_own, .bundled = true});
            continue;
        }
        const BlockIndex pill = m_plan.add(std::move(label), gravity);
        if (!slot.read || !m_context.names[slot.read].omitted)
            m_uses.push_back(
                {.value = slot.value, .read = slot.read, .to = {pill}, .target = element, .captured = captured});
        if (slot.wired && !bundled)
            addSlotPort(slot, pill, false);
    }
    if (bundled)
        addSlotBundle(m_border.outputs, false, firstPill);
}

void Planner::addInputs()
{
    const bool bundled = bundles(m_border.inputs);
    const std::size_t firstPill = m_plan.blocks.size();
    const bool crowded = m_large || (m_border.inputs.size() > mostCaptureLines && !m_context.sortsBundles);
    for (const BorderSlot& slot : m_border.inputs) {
        Usage& usage = m_usage[slot.value];
        const bool hasPort = slot.wired && !bundled;
        const NodeId owner = m_model[m_cluster.scope].owner;
        const bool isIdleCounter = slot.slot == 0 && owner && m_model[owner].is("Loop") && !slot.wired
            && !slot.unmatched && m_context.names.readsOf(slot.value).empty();
        if (isIdleCounter && m_context.options.foldShapes && m_context.excerpt.whole())
            continue;
        const bool mayJoinFamily = m_context.sortsBundles && !hasPort && !slot.unmatched && slot.slot >= 0
            && (!m_large || m_context.folding.foldsLocally(slot.value));
        // The others are folded or put in a grid when their uses are connected.
        if (const FamilyId family = mayJoinFamily ? m_context.families.ofInput(slot.value) : FamilyId()) {
            usage.source = End{gridOf(family, Gravity::Early)};
            m_plan.blocks[usage.source->box].parts.push_back(definitionLabel(slot.value));
        } else if (hasPort || slot.unmatched || usage.neededLoose || (usage.uses == 0 && !crowded)) {
            const bool early = !crowded && (hasPort || !isConstant(m_model, slot.value));
            Label label = definitionLabel(slot.value);
            label.unmatched = slot.unmatched;
            usage.source = End{m_plan.add(std::move(label), early ? Gravity::Early : Gravity::Late)};
        } else if (usage.uses == 0) {
            m_unread.push_back(slot.value);
        }
        if (hasPort)
            addSlotPort(slot, usage.source->box, true);
    }
    if (bundled)
        addSlotBundle(m_border.inputs, true, firstPill);
}

void Planner::addCaptures()
{
    const std::vector<ValueId> captures = filtered(m_used, [this](ValueId value) { return isCaptured(value); });
    for (Port& port : capturePorts(m_context, captures, m_large ? 0 : mostCaptureLines)) {
        if (port.lineless)
            addLinelessPort(std::move(port));
        else if (port.bundle)
            addCaptureBundle(std::move(port));
        else
            addCaptureLine(port.values.front());
    }
}

void Planner::addLinelessPort(Port port)
{
    port.lineless = true;
    const BlockIndex border = addPort(true, port, m_own, {});
    for (const ValueId value : port.values) {
        Usage& usage = m_usage[value];
        usage.source = End{border};
        usage.tagged = usage.lineless = true;
    }
}

void Planner::addCaptureBundle(Port bundle)
{
    const ScopeId holder = m_model[bundle.values.front()].scope;
    const bool oneHome =
        std::ranges::all_of(bundle.values, [&](ValueId value) { return m_model[value].scope == holder; });
    const QString home =
        oneHome ? m_context.metrics.elided(scopeTitle(m_model, holder), Face::Name, widestScopeName) : "outer scopes";
    const BlockIndex label = m_plan.add({.kind = Kind::Bundle,
                                            .element = m_own,
                                            .captured = true,
                                            .text = bundleTitle(m_context, bundle, "capture"),
                                            .detail = "from " + home},
        Gravity::Early);
    for (const ValueId value : bundle.values) {
        m_usage[value].source = End{label};
        m_usage[value].tagged = true;
    }
    Wire wire{.kind = Wire::Kind::Capture, .arrow = true, .bundle = true, .bundled = bundle.values, .target = m_own};
    m_plan.flows.push_back({{addPort(true, std::move(bundle), m_own, {})}, {label}, std::move(wire)});
}

void Planner::addCaptureLine(ValueId value)
{
    Usage& usage = m_usage[value];
    const ReadId first = m_context.names.firstReadWithin(m_cluster.scope, value);
    usage.source = End{addPort(true, {.captured = true, .values = {value}}, first, value)};
    // A scope that only passes the name on needs no more than the dot, unless the line starts here.
    if (!usage.readHere && m_context.view.root != m_cluster)
        return;
    const auto direct = std::ranges::find_if(m_uses, [&](const Use& use) { return use.value == value && use.read; });
    const BlockIndex pill = m_plan.add({.kind = Kind::Captured,
        .element = direct != m_uses.end() ? direct->read : first,
        .value = value,
        .captured = true});
    m_plan.flows.push_back({*usage.source, {pill}, {.kind = Wire::Kind::Capture, .value = value, .target = m_own}});
    usage.source = End{pill};
}

} // namespace scopelens::compose
