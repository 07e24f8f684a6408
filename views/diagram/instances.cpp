#include "views/diagram/instances.h"

#include "model/analysis/reach.h"
#include "model/analysis/resolved_model.h"
#include "model/analysis/trace.h"
#include "model/checks/finding.h"
#include "model/ir/labels.h"
#include "model/support/overloaded.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

constexpr std::size_t mostCaptionLines = 6;
constexpr std::size_t fewPlaces = 4;

/// A value with one captured read is told from that read, which names the way there.
QString captionOf(const ResolvedModel& resolved, ValueId value)
{
    const auto reads = resolved.names.readsOf(value);
    const bool oneWay = reads.size() == 1 && resolved.names[reads.front()].captured();
    return oneWay ? traceText(resolved, reads.front()) : traceText(resolved, value);
}

} // namespace

QString nameOf(const ResolvedModel& resolved, const Element& element)
{
    const Model& model = resolved.model;
    return std::visit(
        Overloaded{[](std::monostate) { return QString(); }, [&](ScopeId scope) { return scopeLabel(model, scope); },
            [&](NodeId node) { return nodeLabel(model, node); },
            [&](ValueId value) { return plainText(model[value].name); },
            [&](ReadId read) { return plainText(nameRead(model, resolved.names[read])); },
            [&](GroupId group) { return plainText(resolved.groups.modulePath(group)); }},
        element);
}

ScopeId scopeOf(const ResolvedModel& resolved, const Element& element)
{
    return clusterAt(resolved, {element}).scope;
}

ValueId valueOf(const ResolvedModel& resolved, const Element& element)
{
    const auto firstResult = [&](NodeId node) {
        const std::span<const ValueId> outputs = resolved.model[node].outputs;
        const auto first = std::ranges::find_if(outputs, &ValueId::operator bool);
        return first == outputs.end() ? ValueId() : *first;
    };
    return std::visit(Overloaded{[](std::monostate) { return ValueId(); }, [](ScopeId) { return ValueId(); },
                          [](GroupId) { return ValueId(); }, firstResult, [](ValueId value) { return value; },
                          [&](ReadId read) { return resolved.names[read].value; }},
        element);
}

ElementInstance instanceNear(const ResolvedModel& resolved, const Element& element, const CallPath& calls)
{
    return {element, clusterAt(resolved, {element, calls}).calls};
}

ClusterKey clusterAt(const ResolvedModel& resolved, const ElementInstance& instance)
{
    return clusterOf(resolved, instance).value_or(ClusterKey{Model::main});
}

std::vector<ClusterKey> clustersOf(const ResolvedModel& resolved, const ElementInstance& instance)
{
    if (const auto* node = std::get_if<NodeId>(&instance.element))
        return clustersOfNode(resolved, *node, instance.calls);
    const auto cluster = clusterOf(resolved, instance);
    return cluster && cluster->element() == instance.element ? std::vector{*cluster} : std::vector<ClusterKey>();
}

Trace traceOf(const ResolvedModel& resolved, const ElementInstance& instance)
{
    if (const auto* read = std::get_if<ReadId>(&instance.element))
        return {{*read}, traceText(resolved, *read), instance.calls, *read};
    if (const auto* value = std::get_if<ValueId>(&instance.element))
        return {elementsOf(resolved, *value), captionOf(resolved, *value), instance.calls, *value};
    return {};
}

Trace traceOf(const ResolvedModel& resolved, const NameTrace& name)
{
    QStringList lines;
    for (const ValueId value : name.definitions | std::views::take(mostCaptionLines))
        lines.append(captionOf(resolved, value));
    if (name.definitions.size() > mostCaptionLines)
        lines.append("and " + counted(name.definitions.size() - mostCaptionLines, "more definition"));
    if (!name.unresolved.empty())
        lines.append(traceText(resolved, name.unresolved.front()));
    return {elementsOf(resolved, name), lines.join(u'\n'), {},
        name.definitions.size() == 1 ? name.definitions.front() : Element()};
}

Trace traceOf(const ResolvedModel& resolved, const Finding& finding)
{
    const ElementSet places = elementsOf(finding);
    Trace trace{places, finding.message.brief().quoted()};
    const auto isRead = [](const Element& element) { return std::holds_alternative<ReadId>(element); };
    if (places.size() > fewPlaces || std::ranges::any_of(places, isRead))
        return trace;
    for (const Element& place : places) {
        if (const auto* value = std::get_if<ValueId>(&place))
            std::ranges::copy(
                resolved.names.readsOf(*value) | std::views::take(fewPlaces), std::back_inserter(trace.elements));
    }
    return trace;
}

Trace reachTrace(const ResolvedModel& resolved, const ElementInstance& instance, bool upstream)
{
    return {reachOf(resolved, instance.element, upstream),
        (upstream ? "Everything upstream of " : "Everything downstream of ") + nameOf(resolved, instance.element),
        instance.calls, instance.element};
}

} // namespace scopelens
