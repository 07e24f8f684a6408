#include "views/export/web/web_parts.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/grouping/likeness.h"

namespace scopelens {
namespace {

/// The elements of a layer in a fixed order, and a key that is equal where two such lists correspond.
class LayerContents {
public:
    LayerContents(const ResolvedModel& resolved, GroupId layer) : m_resolved(resolved)
    {
        add(ClusterKey{resolved.groups[layer].scope, {}, layer});
        for (const Element& element : elements) {
            key.push_back(element.index());
            if (const auto* node = std::get_if<NodeId>(&element)) {
                key.push_back(grouping::likenessOf(resolved.model, resolved.names, *node));
            } else if (const auto* read = std::get_if<ReadId>(&element)) {
                key.push_back(valueOr(m_positions, resolved.names[*read].value));
            }
        }
    }

    ElementSet elements;
    std::vector<std::uint64_t> key;

private:
    void add(std::span<const ValueId> values)
    {
        for (const ValueId value : values) {
            if (value && m_positions.emplace(value, elements.size()).second)
                elements.emplace_back(value);
        }
    }

    void add(const ClusterKey& cluster)
    {
        const Model& model = m_resolved.model;
        elements.push_back(cluster.element());
        if (!cluster.group) {
            add(model[cluster.scope].inputs);
            add(model[cluster.scope].initializers);
            for (const ReadId read : m_resolved.names.outputs(cluster.scope))
                elements.emplace_back(read);
        }
        for (const NodeId node : membersOf(m_resolved, cluster)) {
            // Exporters share constants, so one layer may hold those of the others.
            if (isConstantNode(model, node))
                continue;
            elements.emplace_back(node);
            add(model[node].outputs);
            for (const ReadId read : m_resolved.names.inputs(node))
                elements.emplace_back(read);
        }
        for (const ClusterKey& child : childrenOf(m_resolved, cluster)) {
            if (child.calls.empty())
                add(child);
        }
    }

    const ResolvedModel& m_resolved;
    std::unordered_map<ValueId, std::size_t> m_positions;
};

} // namespace

std::map<Element, Element> counterpartsInAlikeLayers(const ResolvedModel& resolved)
{
    std::map<Element, Element> counterparts;
    for (const GroupId stack : resolved.groups.ids()) {
        if (resolved.groups[stack].kind != GroupKind::Stack || counterparts.contains(stack))
            continue;
        std::map<std::vector<std::uint64_t>, ElementSet> distinct;
        for (const GroupId layer : resolved.groups[stack].children) {
            const LayerContents contents(resolved, layer);
            const auto [first, isNew] = distinct.try_emplace(contents.key, contents.elements);
            for (std::size_t index = 0; !isNew && index < contents.elements.size(); ++index)
                counterparts.emplace(contents.elements[index], first->second[index]);
        }
    }
    return counterparts;
}

} // namespace scopelens
