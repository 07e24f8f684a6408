#include "views/diagram/compose/border.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/names/bindings.h"
#include "model/analysis/names/glow.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/compose/frame.h"
#include "views/diagram/measures.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

constexpr double portPitch = 16;
constexpr double closedHeight = 46;
/// More ports than this of one kind would be all that one sees of a closed scope.
constexpr std::size_t mostClosedPorts = 3;
constexpr qsizetype mostCarriedNames = 4;

Border partitionBorder(const Context& context, const GroupBorder& partition)
{
    Border border;
    for (const ValueId value : partition.imports)
        border.inputs.push_back({.value = value, .wired = true});
    for (const ValueId value : partition.exports)
        border.outputs.push_back({.value = value, .wired = true});
    const auto isLeftOut = [&](const BorderSlot& slot) {
        const auto isKept = [&](ReadId read) { return context.excerpt.has(context.names[read].node); };
        return !context.excerpt.has(slot.value) && std::ranges::none_of(context.names.readsOf(slot.value), isKept);
    };
    std::erase_if(border.inputs, isLeftOut);
    std::erase_if(border.outputs, isLeftOut);
    return border;
}

/// An excerpt has no groups, so it names the innermost one around what it shows of these nodes.
QString whereabouts(const Context& context, const std::vector<NodeId>& nodes)
{
    const Groups& groups = context.resolved.groups;
    std::optional<GroupId> around;
    for (const NodeId node : nodes) {
        if (!context.excerpt.has(node) || !groups.of(node) || !context.model[node].bodies.empty())
            continue;
        around = around.value_or(groups.of(node));
        while (*around && !groups.contains(*around, groups.of(node)))
            around = groups[*around].parent;
    }
    const bool isWorthIt = around && *around && groups[*around].kind != GroupKind::Partition;
    return isWorthIt ? ", in " + plainText(groups.modulePath(*around)) : QString();
}

/// Such as "carries h, c"; empty for a cluster without state.
QString carriedText(const Context& context, const ClusterKey& cluster)
{
    const NodeId owner = cluster.group ? NodeId() : context.model[cluster.scope].owner;
    QStringList names;
    for (const Binding& binding : owner ? bindingsOf(context.resolved, owner, cluster.scope) : std::vector<Binding>()) {
        if (binding.carried() && binding.kind != Binding::Kind::Condition)
            names.append(context.shortNames.of(context.model[cluster.scope].inputs[binding.bodyInput]));
    }
    if (names.size() > mostCarriedNames)
        names = names.first(mostCarriedNames - 1) << grouped(names.size() - mostCarriedNames + 1) + " more";
    return names.isEmpty() ? QString() : "carries " + names.join(", ");
}

std::vector<Port> closedPorts(const std::vector<BorderSlot>& borderSlots, std::size_t mostPorts)
{
    const bool bundled = std::cmp_greater(std::ranges::count(borderSlots, true, &BorderSlot::wired), mostPorts);
    std::vector<Port> ports;
    for (const BorderSlot& slot : borderSlots) {
        if (!slot.wired)
            continue;
        if (!bundled || ports.empty())
            ports.push_back({.bundle = bundled});
        addToPort(ports.back(), slot);
    }
    return ports;
}

} // namespace

Border borderOf(const Context& context, const ClusterKey& cluster)
{
    if (kindOf(context.resolved, cluster) == ClusterKind::Group)
        return {};
    if (cluster.group)
        return partitionBorder(
            context, scopelens::borderOf(context.model, context.names, context.resolved.groups, cluster.group));

    const Scope& scope = context.model[cluster.scope];
    Border border;
    for (const ValueId value : scope.inputs)
        border.inputs.push_back({.slot = static_cast<int>(border.inputs.size()), .value = value});
    for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot) {
        const ReadId read = context.names.output(cluster.scope, slot);
        border.outputs.push_back({.slot = static_cast<int>(slot), .value = context.names[read].value, .read = read});
    }
    if (const NodeId owner = ownerOf(context.resolved, cluster)) {
        for (const Binding& binding : bindingsOf(context.resolved, owner, cluster.scope)) {
            const bool unmatched = binding.kind == Binding::Kind::Unmatched;
            if (binding.bodyInput >= 0) {
                BorderSlot& input = border.inputs[binding.bodyInput];
                const bool fed = binding.nodeInput >= 0 && !context.model[owner].inputs[binding.nodeInput].empty();
                input.wired = binding.carried()
                    || (fed && binding.kind != Binding::Kind::Counter
                        && !context.folding.passesWeight(owner, binding.nodeInput));
                input.unmatched = unmatched;
            }
            if (binding.bodyOutput >= 0) {
                BorderSlot& output = border.outputs[binding.bodyOutput];
                output.wired = binding.carried() || binding.nodeOutput >= 0;
                output.unmatched = unmatched;
            }
        }
    }
    std::erase_if(border.inputs, [&](const BorderSlot& slot) { return !context.excerpt.has(slot.value); });
    std::erase_if(border.outputs, [&](const BorderSlot& slot) { return !context.excerpt.has(slot.read); });
    return border;
}

void addToPort(Port& port, const BorderSlot& slot)
{
    if (slot.slot >= 0)
        port.bodySlots.push_back(slot.slot);
    else
        port.values.push_back(slot.value);
}

ClusterLayout blankLayout(const Context& context, const ClusterKey& cluster, bool open)
{
    const Model& model = context.model;
    const Group* group = cluster.group ? &context.resolved.groups[cluster.group] : nullptr;
    ClusterLayout layout{
        .scope = cluster.scope, .group = cluster.group, .kind = kindOf(context.resolved, cluster), .open = open};
    QString title = group ? clusterTitle(context.resolved, cluster) : scopeTitle(model, cluster.scope);
    if (model[cluster.scope].kind == ScopeKind::Function && !group
        && context.metrics.width(title, Face::Name) > widestTitle)
        title = plainText(model[model[cluster.scope].function].name);
    layout.title = context.metrics.elided(title, Face::Name, widestTitle);
    if (group && group->kind == GroupKind::Stack)
        layout.repeat = group->children.size();
    if (!open) {
        layout.summary = counted(group ? group->size : nodesWithin(model, cluster.scope), "node");
        if (const std::size_t captures = context.names.captures(cluster.scope).size(); captures > 0)
            layout.summary += ", " + counted(captures, "capture");
        if (!group)
            layout.work = context.metrics.elided(
                plainText(context.resolved.groups.workOf(cluster.scope)), Face::Detail, widestTitle);
    } else if (!context.excerpt.whole()) {
        const std::vector<NodeId> nodes = membersOf(context.resolved, cluster, false);
        const auto shown = std::ranges::count_if(nodes, [&](NodeId node) { return context.excerpt.has(node); });
        if (shown < std::ssize(nodes))
            layout.summary = QString::number(shown) + " of " + counted(nodes.size(), "node")
                + context.metrics.elided(whereabouts(context, nodes), Face::Detail, widestTitle);
    }
    if (const std::string device = layout.kind == ClusterKind::Partition ? glow::deviceOf(model, group->name) : "";
        !device.empty())
        layout.summary += (layout.summary.isEmpty() ? "on " : " on ")
            + context.metrics.elided(plainText(device), Face::Detail, widestTitle);
    return layout;
}

double titleWidthOf(const Context& context, const ClusterLayout& layout)
{
    const double title = context.metrics.width(layout.title, Face::Name);
    const double summary = std::max({context.metrics.width(layout.summary, Face::Detail),
        context.metrics.width(layout.work, Face::Detail), context.metrics.width(layout.carried, Face::Detail)});
    const double text = layout.open && summary > 0 ? title + summary + portSize : std::max(title, summary);
    return std::ceil(titleHeight + text + 4);
}

ClusterLayout closedLayout(const Context& context, const ClusterKey& cluster)
{
    ClusterLayout layout = blankLayout(context, cluster, false);
    const Border border = borderOf(context, cluster);
    const std::size_t mostPorts = context.sortsBundles ? mostClosedPorts : mostLooseLines;
    layout.entries = closedPorts(border.inputs, mostPorts);
    layout.exits = closedPorts(border.outputs, mostPorts);
    layout.carried = context.metrics.elided(carriedText(context, cluster), Face::Detail, widestTitle);
    if (context.excerpt.whole()) {
        const std::vector<ValueId>& captures = context.names.captures(cluster.scope);
        if (context.sortsBundles) {
            std::ranges::move(capturePorts(context, captures, mostPorts), std::back_inserter(layout.entries));
        } else if (captures.size() > mostLooseLines) {
            layout.entries.push_back({.bundle = true, .captured = true, .values = captures});
        } else {
            for (const ValueId value : captures)
                layout.entries.push_back({.captured = true, .values = {value}});
        }
    }

    const double titleWidth = titleWidthOf(context, layout);
    const double portsWidth = portPitch * static_cast<double>(std::max(layout.entries.size(), layout.exits.size()) + 1);
    const QSizeF text = context.axes(QSizeF(titleWidth + 2 * portSize,
        closedHeight + measures::summaryLine * (!layout.work.isEmpty() + !layout.carried.isEmpty())));
    const QSizeF size(std::max(text.width(), portsWidth), text.height());
    layout.size = context.axes(size);
    layout.titleRect = {portSize / 2, portSize / 2 + 1, titleWidth, titleHeight};

    const auto placePorts = [&](std::vector<Port>& ports, double along) {
        for (std::size_t index = 0; index < ports.size(); ++index) {
            Port& port = ports[index];
            port.across =
                std::round(size.width() * static_cast<double>(index + 1) / static_cast<double>(ports.size() + 1));
            const ValueId value = port.bundle || port.values.empty() ? ValueId() : port.values.front();
            const Element element =
                value && port.captured ? context.names.firstReadWithin(cluster.scope, value) : layout.element();
            layout.items.push_back(portItem(context, {port.across, along}, element, value, port.captured));
            layout.items.back().hidden = port.lineless;
        }
    };
    placePorts(layout.entries, 0);
    placePorts(layout.exits, size.height());
    return layout;
}

} // namespace scopelens::compose
