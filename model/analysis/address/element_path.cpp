#include "model/analysis/address/element_path.h"

#include "model/analysis/address/address.h"
#include "model/analysis/address/resolved_model.h"
#include "model/support/overloaded.h"

#include <QRegularExpression>

#include <algorithm>

namespace scopelens {
namespace {

std::string endingOf(const ResolvedModel& resolved, const Element& element)
{
    const Model& model = resolved.model;
    const auto ofNode = [&](NodeId node) { return ':' + std::to_string(model[node].position); };
    const auto ofValue = [&](ValueId id) {
        const Value& value = model[id];
        if (value.node)
            return ofNode(value.node) + ":out" + std::to_string(value.slot);
        const bool isInput = value.kind == ValueKind::Input;
        const std::vector<ValueId>& list = isInput ? model[value.scope].inputs : model[value.scope].initializers;
        return (isInput ? ":input" : ":initializer") + std::to_string(std::ranges::find(list, id) - list.begin());
    };
    const auto ofRead = [&](ReadId id) {
        const Read& read = resolved.names[id];
        return (read.node ? ofNode(read.node) + ":in" : ":output") + std::to_string(read.slot);
    };
    return std::visit(Overloaded{[](auto) { return std::string(); }, ofNode, ofValue, ofRead}, element);
}

Element elementAt(const auto& ids, std::size_t index)
{
    return index < ids.size() && ids[index] ? Element(ids[index]) : Element();
}

Element elementIn(const ResolvedModel& resolved, ScopeId id, const QRegularExpressionMatch& ending)
{
    const Scope& scope = resolved.model[id];
    const QString kind = ending.captured("kind") + ending.captured("side");
    const std::size_t slot = (ending.captured("index") + ending.captured("slot")).toULongLong();
    if (kind == "input" || kind == "initializer")
        return elementAt(kind == "input" ? scope.inputs : scope.initializers, slot);
    if (kind == "output")
        return slot < scope.outputs.size() ? resolved.names.output(id, slot) : Element();
    const Element node = elementAt(scope.nodes, ending.captured("node").toULongLong());
    if (kind.isEmpty() || node == Element())
        return node;
    const NodeId own = std::get<NodeId>(node);
    if (kind == "out")
        return elementAt(resolved.model[own].outputs, slot);
    return slot < resolved.model[own].inputs.size() ? resolved.names.input(own, slot) : Element();
}

} // namespace

std::string elementPath(const ResolvedModel& resolved, const Address& address)
{
    ClusterKey cluster = clusterAt(resolved, address);
    if (cluster.element() != address.element)
        cluster.group = {};
    return clusterPath(resolved, cluster) + endingOf(resolved, address.element);
}

std::optional<Address> findElement(const ResolvedModel& resolved, std::string_view path)
{
    static const QRegularExpression pattern(R"(:(?:(?<kind>input|initializer|output)(?<index>\d{1,9})|)"
                                            R"((?<node>\d{1,9})(?::(?<side>in|out)(?<slot>\d{1,9}))?)$)");
    const QRegularExpressionMatch ending = pattern.match(QString::fromLatin1(path.data(), std::ssize(path)));
    const auto cluster = findCluster(resolved, path.substr(0, path.size() - ending.capturedLength()));
    if (!cluster)
        return std::nullopt;
    const Element element = ending.hasMatch() ? elementIn(resolved, cluster->scope, ending) : cluster->element();
    return element == Element() ? std::nullopt : std::optional(Address{element, cluster->calls});
}

} // namespace scopelens
