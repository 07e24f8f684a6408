#include "views/diagram/spots.h"

#include "model/analysis/structure.h"
#include "model/analysis/trace.h"
#include "model/checks/finding.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

constexpr std::size_t mostCaptionLines = 6;
constexpr std::size_t fewPlaces = 4;

/// A value with one captured read is told from that read, which names the way there.
QString captionOf(const Structure& structure, ValueId value)
{
    const auto reads = structure.names.readsOf(value);
    const bool oneWay = reads.size() == 1 && structure.names[reads.front()].captured();
    return oneWay ? traceText(structure, reads.front()) : traceText(structure, value);
}

} // namespace

QString nameOf(const Structure& structure, const Subject& subject)
{
    const Model& model = structure.model;
    if (const auto* node = std::get_if<NodeId>(&subject))
        return nodeLabel(model, *node);
    if (const auto* value = std::get_if<ValueId>(&subject))
        return plainText(model[*value].name);
    if (const auto* read = std::get_if<ReadId>(&subject))
        return plainText(nameRead(model, structure.names[*read]));
    if (const auto* scope = std::get_if<ScopeId>(&subject))
        return scopeLabel(model, *scope);
    if (const auto* partition = std::get_if<PartitionId>(&subject))
        return plainText(structure.partitions[*partition].name);
    return {};
}

ScopeId scopeOf(const Structure& structure, const Subject& subject)
{
    if (const auto* node = std::get_if<NodeId>(&subject))
        return structure.model[*node].scope;
    if (const auto* value = std::get_if<ValueId>(&subject))
        return structure.model[*value].scope;
    if (const auto* read = std::get_if<ReadId>(&subject))
        return structure.names[*read].scope;
    const auto* scope = std::get_if<ScopeId>(&subject);
    return scope ? *scope : Model::main;
}

ValueId valueOf(const Structure& structure, const Subject& subject)
{
    if (const auto* read = std::get_if<ReadId>(&subject))
        return structure.names[*read].value;
    if (const auto* node = std::get_if<NodeId>(&subject)) {
        for (const ValueId output : structure.model[*node].outputs) {
            if (output)
                return output;
        }
    }
    const auto* value = std::get_if<ValueId>(&subject);
    return value ? *value : ValueId();
}

Spot spotNear(const Structure& structure, const Subject& subject, const CallPath& calls)
{
    return {subject, clusterAt(structure, {subject, calls}).calls};
}

ClusterKey clusterAt(const Structure& structure, const Spot& spot)
{
    return clusterOf(structure, spot).value_or(ClusterKey{Model::main});
}

Spot spotOf(const ClusterKey& cluster)
{
    return {cluster.partition ? Subject(cluster.partition) : Subject(cluster.scope), cluster.calls};
}

QString clusterTitle(const Structure& structure, const ClusterKey& cluster)
{
    const Model& model = structure.model;
    if (cluster.partition)
        return nameOf(structure, cluster.partition);
    const Scope& scope = model[cluster.scope];
    if (scope.kind == ScopeKind::Function && !cluster.calls.empty())
        return nodeLabel(model, cluster.calls.back()) + " › " + plainText(model[scope.function].name);
    return scopeLabel(model, cluster.scope, scope.parent);
}

LitTrace traceOf(const Structure& structure, const Spot& spot)
{
    if (const auto* read = std::get_if<ReadId>(&spot.subject))
        return {{*read}, traceText(structure, *read), spot.calls};
    if (const auto* value = std::get_if<ValueId>(&spot.subject))
        return {spotlightOf(structure, *value), captionOf(structure, *value), spot.calls};
    return {};
}

LitTrace traceOf(const Structure& structure, const NameTrace& name)
{
    QStringList lines;
    for (const ValueId value : name.definitions | std::views::take(mostCaptionLines))
        lines.append(captionOf(structure, value));
    if (name.definitions.size() > mostCaptionLines)
        lines.append("and " + counted(name.definitions.size() - mostCaptionLines, "more definition"));
    if (!name.unresolved.empty())
        lines.append(traceText(structure, name.unresolved.front()));
    return {spotlightOf(structure, name), lines.join(u'\n')};
}

LitTrace traceOf(const Structure& structure, const Finding& finding)
{
    const Spotlight places = spotlightOf(finding);
    LitTrace trace{places, finding.message};
    const auto isRead = [](const Subject& subject) { return std::holds_alternative<ReadId>(subject); };
    if (places.size() > fewPlaces || std::ranges::any_of(places, isRead))
        return trace;
    for (const Subject& place : places) {
        if (const auto* value = std::get_if<ValueId>(&place))
            std::ranges::copy(
                structure.names.readsOf(*value) | std::views::take(fewPlaces), std::back_inserter(trace.spotlight));
    }
    return trace;
}

std::vector<LitTrace> tracesOf(const Structure& structure, std::span<const ValueId> pins)
{
    std::vector<LitTrace> traces;
    for (const ValueId value : pins) {
        if (value)
            traces.push_back(traceOf(structure, {value}));
    }
    return traces;
}

} // namespace scopelens
