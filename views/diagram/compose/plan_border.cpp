#include "views/diagram/compose/planner.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/cluster_tree.h"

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
        m_plan.add({.kind = Kind::Port, .element = element, .value = value, .captured = port.captured},
            entering ? Gravity::TopBorder : Gravity::BottomBorder);
    (entering ? m_plan.entries : m_plan.exits).emplace_back(block, std::move(port));
    return block;
}

/// One port and one label for all the wired slots of a side.
void Planner::addSlotBundle(const std::vector<BorderSlot>& borderSlots, bool entering)
{
    Port port{.bundle = true};
    for (const BorderSlot& slot : borderSlots) {
        if (slot.wired)
            addToPort(port, slot);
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
    const Element element = m_plan.blocks[pill].label.element;
    const BlockIndex border = addPort(entering, std::move(port), element, slot.value);
    m_plan.flows.push_back({{entering ? border : pill}, {entering ? pill : border},
        {.kind = Wire::Kind::Binding,
            .arrow = entering,
            .value = entering ? slot.value : ValueId(),
            .target = element}});
}

void Planner::addOutputs()
{
    const bool bundled = bundles(m_border.outputs);
    if (bundled)
        addSlotBundle(m_border.outputs, false);
    const auto producerOf = [&](const BorderSlot& slot) -> std::optional<BlockIndex> {
        const auto found = m_usage.find(slot.value);
        const bool free = bundled || !slot.wired;
        return free && found != m_usage.end() && found->second.source ? std::optional(found->second.source->box)
                                                                      : std::nullopt;
    };
    std::map<std::optional<BlockIndex>, std::size_t> outputsOf;
    for (const BorderSlot& slot : m_border.outputs)
        ++outputsOf[producerOf(slot)];

    std::map<BlockIndex, BlockIndex> grids;
    const Gravity gravity = m_large || m_border.outputs.size() > mostCaptureLines ? Gravity::Trailing : Gravity::Last;
    for (const BorderSlot& slot : m_border.outputs) {
        const Element element = slot.read ? Element(slot.read) : Element(slot.value);
        Label label{.kind = Kind::Output, .element = element, .value = slot.value, .unmatched = slot.unmatched};
        if (const auto producer = producerOf(slot); producer && outputsOf[producer] > mostLooseLines) {
            const auto [grid, isNew] = grids.try_emplace(*producer);
            if (isNew)
                grid->second = m_plan.add({.kind = Kind::Grid, .element = m_own}, gravity);
            m_plan.blocks[grid->second].parts.push_back(std::move(label));
            m_uses.push_back({slot.value, slot.read, {grid->second}, m_own, true});
            continue;
        }
        const BlockIndex pill = m_plan.add(std::move(label), gravity);
        if (!slot.read || !m_context.names[slot.read].omitted)
            m_uses.push_back({slot.value, slot.read, {pill}, element});
        if (slot.wired && !bundled)
            addSlotPort(slot, pill, false);
    }
}

void Planner::addInputs()
{
    const bool bundled = bundles(m_border.inputs);
    if (bundled)
        addSlotBundle(m_border.inputs, true);
    const bool crowded = m_large || m_border.inputs.size() > mostCaptureLines;
    for (const BorderSlot& slot : m_border.inputs) {
        Usage& usage = m_usage[slot.value];
        const bool hasPort = slot.wired && !bundled;
        // The others are folded or put in a grid when their uses are connected.
        if (hasPort || slot.unmatched || usage.neededLoose || (usage.uses == 0 && !crowded)) {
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
}

/// Few captures get a line each. Of many, the weights, and in a large cluster all, enter as one bundle.
void Planner::addCaptures()
{
    const bool crowded = m_captures.size() > mostCaptureLines;
    const auto isWeight = [&](ValueId value) { return isConstant(m_model, value); };
    const bool bundleAll =
        m_large || m_captures.size() - std::ranges::count_if(m_captures, isWeight) > mostCaptureLines;
    Port bundle{.bundle = true, .captured = true};
    for (const ValueId value : m_captures) {
        if (bundleAll || (crowded && isWeight(value)))
            bundle.values.push_back(value);
        else
            addCaptureLine(value);
    }
    if (bundle.values.empty())
        return;

    const ScopeId home = m_model[bundle.values.front()].scope;
    const bool oneHome =
        std::ranges::all_of(bundle.values, [&](ValueId value) { return m_model[value].scope == home; });
    const QString text =
        counted(bundle.values.size(), std::ranges::all_of(bundle.values, isWeight) ? "weight" : "capture") + " from "
        + (oneHome ? m_context.metrics.elided(scopeTitle(m_model, home), Face::Name, widestScopeName) : "outer scopes");
    const BlockIndex label =
        m_plan.add({.kind = Kind::Bundle, .element = m_own, .captured = true, .text = text}, Gravity::Early);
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
