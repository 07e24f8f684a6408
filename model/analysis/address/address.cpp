#include "model/analysis/address/address.h"

#include "model/analysis/address/resolved_model.h"
#include "model/ir/labels.h"
#include "model/support/overloaded.h"
#include "model/support/plain_text.h"

namespace scopelens {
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
    if (const auto* node = std::get_if<NodeId>(&element))
        return resolved.model[*node].firstResult();
    return std::visit(Overloaded{[](auto) { return ValueId(); }, [](ValueId value) { return value; },
                          [&](ReadId read) { return resolved.names[read].value; }},
        element);
}

Address addressNear(const ResolvedModel& resolved, const Element& element, const CallPath& calls)
{
    return {element, clusterAt(resolved, {element, calls}).calls};
}

ClusterKey clusterAt(const ResolvedModel& resolved, const Address& address)
{
    return clusterOf(resolved, address).value_or(ClusterKey{Model::main});
}

std::vector<ClusterKey> clustersOf(const ResolvedModel& resolved, const Address& address)
{
    if (const auto* node = std::get_if<NodeId>(&address.element))
        return clustersOfNode(resolved, *node, address.calls);
    const auto cluster = clusterOf(resolved, address);
    return cluster && cluster->element() == address.element ? std::vector{*cluster} : std::vector<ClusterKey>();
}

Element mapped(const IdMap& ids, const Element& element)
{
    return std::visit(
        [&](auto id) {
            if constexpr (requires { ids[id]; })
                return ids[id] ? Element(ids[id]) : Element();
            else
                return Element();
        },
        element);
}

} // namespace scopelens
