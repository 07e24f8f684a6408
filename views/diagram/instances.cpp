#include "views/diagram/instances.h"

#include "model/analysis/resolved_model.h"
#include "model/analysis/trace.h"
#include "model/checks/finding.h"
#include "model/ir/labels.h"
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
    if (const auto* node = std::get_if<NodeId>(&element))
        return nodeLabel(model, *node);
    if (const auto* value = std::get_if<ValueId>(&element))
        return plainText(model[*value].name);
    if (const auto* read = std::get_if<ReadId>(&element))
        return plainText(nameRead(model, resolved.names[*read]));
    if (const auto* scope = std::get_if<ScopeId>(&element))
        return scopeLabel(model, *scope);
    if (const auto* partition = std::get_if<PartitionId>(&element))
        return plainText(resolved.partitions[*partition].name);
    return {};
}

ScopeId scopeOf(const ResolvedModel& resolved, const Element& element)
{
    if (const auto* node = std::get_if<NodeId>(&element))
        return resolved.model[*node].scope;
    if (const auto* value = std::get_if<ValueId>(&element))
        return resolved.model[*value].scope;
    if (const auto* read = std::get_if<ReadId>(&element))
        return resolved.names[*read].scope;
    const auto* scope = std::get_if<ScopeId>(&element);
    return scope ? *scope : Model::main;
}

ValueId valueOf(const ResolvedModel& resolved, const Element& element)
{
    if (const auto* read = std::get_if<ReadId>(&element))
        return resolved.names[*read].value;
    if (const auto* node = std::get_if<NodeId>(&element)) {
        for (const ValueId output : resolved.model[*node].outputs) {
            if (output)
                return output;
        }
    }
    const auto* value = std::get_if<ValueId>(&element);
    return value ? *value : ValueId();
}

ElementInstance instanceNear(const ResolvedModel& resolved, const Element& element, const CallPath& calls)
{
    return {element, clusterAt(resolved, {element, calls}).calls};
}

ClusterKey clusterAt(const ResolvedModel& resolved, const ElementInstance& instance)
{
    return clusterOf(resolved, instance).value_or(ClusterKey{Model::main});
}

ElementInstance instanceOf(const ClusterKey& cluster)
{
    return {cluster.partition ? Element(cluster.partition) : Element(cluster.scope), cluster.calls};
}

QString clusterTitle(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    const Model& model = resolved.model;
    if (cluster.partition)
        return nameOf(resolved, cluster.partition);
    const Scope& scope = model[cluster.scope];
    if (scope.kind == ScopeKind::Function && !cluster.calls.empty())
        return nodeLabel(model, cluster.calls.back()) + " › " + plainText(model[scope.function].name);
    return scopeLabel(model, cluster.scope, scope.parent);
}

Trace traceOf(const ResolvedModel& resolved, const ElementInstance& instance)
{
    if (const auto* read = std::get_if<ReadId>(&instance.element))
        return {{*read}, traceText(resolved, *read), instance.calls};
    if (const auto* value = std::get_if<ValueId>(&instance.element))
        return {elementsOf(resolved, *value), captionOf(resolved, *value), instance.calls};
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
    return {elementsOf(resolved, name), lines.join(u'\n')};
}

Trace traceOf(const ResolvedModel& resolved, const Finding& finding)
{
    const ElementSet places = elementsOf(finding);
    Trace trace{places, finding.message};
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

std::vector<Trace> tracesOf(const ResolvedModel& resolved, std::span<const ValueId> pins)
{
    std::vector<Trace> traces;
    for (const ValueId value : pins) {
        if (value)
            traces.push_back(traceOf(resolved, {value}));
    }
    return traces;
}

} // namespace scopelens
