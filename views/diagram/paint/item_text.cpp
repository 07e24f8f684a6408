#include "views/diagram/paint/item_text.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

using Kind = Item::Kind;

constexpr std::size_t mostListed = 8;

QString valueLine(const Report& report, ValueId value, const CallPath& calls)
{
    const std::string type = typeText(report.types.at(value, calls).type);
    const std::string known = report.inference.at(value, calls).value.text();
    return plainText(report.model()[value].name) + (type.empty() ? QString() : ": " + plainText(type))
        + (known.empty() ? QString() : " = " + plainText(known));
}

QString nodeTooltip(const Report& report, NodeId id, const CallPath& calls)
{
    const Node& node = report.model()[id];
    QString text = plainText(node.opType) + u' ' + plainText(node.name);
    if (hasCondition(*report.resolved, id))
        text += u'\n' + conditionOf(*report.resolved, id).text();
    if (const Inference::Verdict* verdict =
            hasCondition(*report.resolved, id) ? report.inference.verdictOf(id, calls) : nullptr)
        text += u'\n' + verdictText(report, id, calls) + "; " + dependenceText(verdict->dependsOn);
    for (const ValueId output : node.outputs | std::views::take(mostListed)) {
        if (output)
            text += QStringLiteral("\n→ ") + valueLine(report, output, calls);
    }
    return text;
}

} // namespace

std::optional<std::string_view> nameOf(const Report& report, const Item& item)
{
    if (item.value)
        return report.model()[item.value].name;
    const auto* read = std::get_if<ReadId>(&item.element);
    return read && *read ? std::optional(nameRead(report.model(), report.names()[*read])) : std::nullopt;
}

NodeId nodeShownBy(const Model& model, const ClusterLayout& layout, const Item& item)
{
    if (item.kind == Kind::Constant || item.kind == Kind::Folded || item.kind == Kind::More)
        return model[item.value].node;
    const auto* node = std::get_if<NodeId>(&item.element);
    // An Identity on a border is drawn as its port.
    const bool isPort =
        node && item.kind == Kind::Port && layout.open && model[*node].bodies.empty() && !model[*node].callee;
    return node && (item.kind == Kind::Node || item.kind == Kind::Frame || item.kind == Kind::FrameTitle || isPort)
        ? *node
        : NodeId();
}

const Placeholder* placeholderOf(const Report& report, const ClusterLayout& layout, const Item& item)
{
    const bool mayBe = item.kind == Kind::Input || item.kind == Kind::Output || item.kind == Kind::Constant
        || (item.captured && item.kind != Kind::Arithmetic && item.kind != Kind::Condition);
    const auto name = mayBe ? nameOf(report, item) : std::nullopt;
    if (!name)
        return nullptr;
    const Placeholder* placeholder = (layout.kind == ClusterKind::Partition ? report.roles.partitions[layout.group]
                                                                            : report.roles.scopes[layout.scope])
                                         .find(*name);
    // A constant that is returned has an output of its own in the picture.
    return placeholder && item.kind == Kind::Constant && placeholder->role == Role::Output ? nullptr : placeholder;
}

QString tooltipOf(const Report& report, const ClusterLayout& layout, const Item& item, const CallPath& calls)
{
    const Model& model = report.model();
    if (item.kind == Kind::Bundle || item.kind == Kind::Grid)
        return item.text;
    if (item.hidesCells())
        return QStringLiteral("A click shows them all");
    if (item.kind == Kind::Arithmetic)
        return valueLine(report, item.value, calls) + "\nA click shows the nodes that compute it";
    for (const auto& [button, meaning] : {std::pair(Kind::PreviousLayer, "The layer before"),
             {Kind::ChooseLayer, "Choose a layer"}, {Kind::NextLayer, "The next layer"},
             {Kind::SpreadLayers, "Every layer as a box of its own"}, {Kind::GatherLayers, "Only one layer"}}) {
        if (item.kind == button)
            return meaning;
    }
    if (const auto* read = std::get_if<ReadId>(&item.element);
        read && (item.kind == Kind::Condition || item.kind == Kind::OperandRole) && report.names()[*read].value)
        return valueLine(report, report.names()[*read].value, calls);
    if (const auto* value = std::get_if<ValueId>(&item.element); value && item.kind == Kind::Condition)
        return valueLine(report, *value, calls);
    if (item.kind == Kind::More)
        return QStringLiteral("More constants; the node's inputs list them all");
    if (const auto* node = std::get_if<NodeId>(&item.element))
        return nodeTooltip(report, *node, calls);
    const auto name = nameOf(report, item);
    if (!name)
        return tooltipOf(report, layout);

    QString text =
        item.value ? valueLine(report, item.value, calls) : plainText(*name) + "\nNot defined where it is read";
    if (item.captured && item.value) {
        const ScopeId defining = model[item.value].scope;
        text += "\nCaptured from " + scopeTitle(model, defining);
        if (item.kind != Kind::Port)
            text += ", "
                + counted(static_cast<std::uint64_t>(model[layout.scope].depth - model[defining].depth), "level")
                + " up";
    }
    if (const Placeholder* placeholder = item.kind == Kind::Port ? nullptr : placeholderOf(report, layout, item))
        text += u'\n' + QString::fromLatin1(roleName(placeholder->role)) + ": " + placeholder->reason;
    if (item.unmatched)
        text += "\nThe other side of the binding has no slot for it";
    return text;
}

QString tooltipOf(const Report& report, const Wire& wire, const CallPath& calls)
{
    QStringList lines;
    if (wire.value)
        lines.append(valueLine(report, wire.value, calls));
    for (const ValueId value : wire.bundled | std::views::take(mostListed))
        lines.append(valueLine(report, value, calls));
    if (wire.bundled.size() > mostListed)
        lines.append("and " + counted(wire.bundled.size() - mostListed, "other"));
    if (wire.kind == Wire::Kind::Carry)
        lines.append(QStringLiteral("Carried to the next iteration"));
    return lines.join(u'\n');
}

QString tooltipOf(const Report& report, const ClusterLayout& layout)
{
    if (layout.kind == ClusterKind::Partition)
        return "Partition " + plainText(report.resolved->groups[layout.group].name);
    if (!layout.group)
        return scopeLabel(report.model(), layout.scope);
    const bool isRange = layout.repeat > 1 && report.resolved->groups[layout.group].kind != GroupKind::Stack;
    return isRange ? layout.title : plainText(report.resolved->groups.modulePath(layout.group));
}

} // namespace scopelens
