#include "views/diagram/compose/planner.h"

#include "model/analysis/tracing/origins.h"
#include "views/diagram/compose/border.h"

namespace scopelens::compose {
namespace {

using layout::End;
using layout::Gravity;
using Kind = Item::Kind;

constexpr std::size_t mostGroupLines = 12;
constexpr std::size_t longestSource = 24;

/// Where a computed value comes from, which says more than an exporter's name for it: the module or call that makes
/// it, or else the input behind it. Empty where its name is all there is.
QString meaningOf(const Context& context, ValueId value, GroupId reader)
{
    constexpr int mostHandOvers = 4;
    const Model& model = context.model;
    const Groups& groups = context.resolved.groups;
    std::string_view source;
    NodeId node = model[value].node;
    for (int step = 0; node && step < mostHandOvers; ++step) {
        if (model[node].callee)
            source = model[node].opType;
        for (GroupId group = groups.of(node); group && !groups.contains(group, reader); group = groups[group].parent) {
            const GroupId outer = groups[group].parent;
            if (groups[group].kind == GroupKind::Module || (outer && groups[outer].kind == GroupKind::Stack))
                source = groups[group].name;
        }
        const ValueId handed = model[node].has(Trait::KeepsElements) && !model[node].inputs.empty()
            ? context.names.operand(node, 0)
            : ValueId();
        node = handed ? model[handed].node : NodeId();
    }
    if (!source.empty())
        return "from " + shortened(source, longestSource);
    const std::vector<ValueId> inputs =
        model[value].node ? nearestOrigins(context.resolved, value, {}).inputs : std::vector<ValueId>();
    return inputs.empty() ? QString() : "from " + context.shortNames.of(inputs.front());
}

} // namespace

void Planner::addGroupExits(const std::vector<NodeId>& nodes)
{
    // Only what leaves an inner group can leave this one, which spares a look at all their nodes.
    std::vector<ValueId> made;
    for (const NodeId node : nodes)
        std::ranges::copy(m_model[node].results(), std::back_inserter(made));
    for (const Frame& frame : m_plan.frames) {
        for (const FrameExit& exit : frame.exits)
            extend(made,
                std::holds_alternative<GroupId>(frame.element) ? std::span(exit.values) : std::span<const ValueId>());
    }
    std::ranges::sort(
        made, {}, [this](ValueId value) { return std::pair(m_context.resolved.groups.of(value), value); });

    // Outputs of one family leave together, and so do the others where they are many.
    std::map<FamilyId, std::vector<ValueId>> byFamily;
    for (const ValueId value : made) {
        if (isDrawnExport(m_context, {m_context.resolved.groups, m_cluster.group}, value))
            byFamily[m_context.families.ofOutput(m_context.names.readsOf(value).back())].push_back(value);
    }
    for (auto& [family, values] : byFamily) {
        if (values.size() > (family ? 2 : mostGroupLines)) {
            addGroupExitBundle({.bundle = true,
                .values = std::move(values),
                .channel = family ? firstFamilyChannel + static_cast<int>(family.index()) : mixedChannel});
            continue;
        }
        for (const ValueId value : values) {
            BlockIndex end = addPort(false, {.values = {value}}, value, value);
            // Alone, a group has no neighbours that would tell what its lines are.
            if (m_context.view.root == m_cluster) {
                const BlockIndex pill =
                    m_plan.add({.kind = Kind::Alias, .element = value, .value = value}, Gravity::Last);
                m_plan.flows.push_back({{pill}, {std::exchange(end, pill)}, {.value = value, .target = m_own}});
            }
            m_uses.push_back({.value = value, .to = {end}, .target = m_own, .arrow = m_context.view.root == m_cluster});
        }
    }
}

void Planner::addGroupExitBundle(const Port& port)
{
    const BlockIndex border = addPort(false, port, m_own, {});
    std::map<BlockIndex, std::vector<ValueId>> bySource;
    for (const ValueId value : port.values)
        bySource[m_usage[value].source->box].push_back(value);
    if (bySource.size() <= mostLooseLines) {
        for (const ValueId value : port.values)
            m_uses.push_back({.value = value, .to = {border}, .target = m_own, .bundled = true, .arrow = false});
        return;
    }
    // So many lines to the border would be a thick band. They end beside their sources.
    const BlockIndex label = m_plan.add(
        {.kind = Kind::Bundle, .element = m_own, .text = bundleTitle(m_context, port, "value")}, Gravity::Last);
    m_plan.flows.push_back({{label}, {border}, {.bundle = true, .bundled = port.values, .target = m_own}});
    for (const auto& [source, values] : bySource) {
        const Label stub = values.size() == 1
            ? Label{.kind = Kind::Alias, .element = values.front(), .value = values.front()}
            : Label{.kind = Kind::Bundle,
                  .element = m_own,
                  .text = bundleTitle(m_context, {.values = values, .channel = port.channel}, "value")};
        const BlockIndex pill = m_plan.add(stub, Gravity::Trailing);
        for (const ValueId value : values) {
            m_uses.push_back({.value = value, .to = {pill}, .target = m_own, .bundled = true});
            m_plan.hidden.push_back({{pill}, label, std::nullopt, value, m_own});
        }
    }
}

void Planner::addGroupEntries()
{
    const Groups& groups = m_context.resolved.groups;
    std::vector<ValueId> imports;
    std::vector<ValueId> constants;
    std::unordered_set<ValueId> withLine;
    for (const Use& use : m_uses) {
        if (use.value && !isRow(use))
            withLine.insert(use.value);
    }
    for (const ValueId value : m_used) {
        if (withLine.contains(value) && !groups.contains(m_cluster.group, groups.of(value))) {
            // A weight is named where it is read, and needs no line through every group on the way there.
            const bool isLineless = isConstant(m_model, value) && (isCaptured(value) || !m_usage[value].neededLoose);
            (isLineless ? constants : imports).push_back(value);
        }
    }
    // The lines into a layer come from far away, and look alike.
    const GroupId outer = groups[m_cluster.group].parent;
    const bool isLayer = outer && groups[outer].kind == GroupKind::Stack;
    const auto leadsToCapture = [this](ValueId value) { return m_usage[value].leadsToCapture; };
    if (!constants.empty())
        addLinelessPort(
            {.bundle = true, .captured = std::ranges::any_of(constants, leadsToCapture), .values = constants});

    for (Port& port : capturePorts(m_context, imports, m_large ? mostLooseLines : mostGroupLines)) {
        port.captured = std::ranges::any_of(port.values, leadsToCapture);
        port.lineless = false;
        if (port.bundle) {
            addGroupEntryBundle(std::move(port));
            continue;
        }
        const ValueId value = port.values.front();
        const Wire::Kind kind = port.captured ? Wire::Kind::Capture : Wire::Kind::Data;
        Usage& usage = m_usage[value];
        usage.source = End{addPort(true, std::move(port), value, value)};
        if (m_context.view.root == m_cluster || (isLayer && imports.size() > 1)) {
            const bool captured = isCaptured(value);
            const Element element =
                captured ? Element(m_context.names.firstReadWithin(m_cluster.scope, value)) : Element(value);
            const BlockIndex pill =
                m_plan.add({.kind = captured ? Kind::Captured : Kind::Alias,
                               .element = element,
                               .value = value,
                               .captured = captured,
                               .text = captured ? QString() : meaningOf(m_context, value, m_cluster.group)},
                    Gravity::Early);
            m_plan.flows.push_back(
                {*std::exchange(usage.source, End{pill}), {pill}, {.kind = kind, .value = value, .target = m_own}});
        }
    }
}

void Planner::addGroupEntryBundle(Port port)
{
    const std::unordered_set<ValueId> values(port.values.begin(), port.values.end());
    const auto readers = std::ranges::count_if(
        m_uses, [&](const Use& use) { return values.contains(use.value) && !isGroup(use.to.box); });
    BlockIndex source = addPort(true, port, m_own, {});
    if (readers > 0 || m_context.view.root == m_cluster) {
        const BlockIndex label = m_plan.add({.kind = Kind::Bundle,
                                                .element = m_own,
                                                .captured = isCaptured(port.values.front()),
                                                .text = bundleTitle(m_context, port, "value")},
            Gravity::Early);
        m_plan.flows.push_back({{std::exchange(source, label)}, {label},
            {.kind = port.captured ? Wire::Kind::Capture : Wire::Kind::Data,
                .arrow = true,
                .bundle = true,
                .bundled = port.values,
                .target = m_own}});
    }
    for (const ValueId value : port.values) {
        m_usage[value].source = End{source};
        m_usage[value].tagged = std::cmp_greater(readers, mostLooseLines);
    }
}

} // namespace scopelens::compose
