#include "views/diagram/compose/excerpt.h"

#include "model/analysis/resolved_model.h"
#include "views/diagram/cluster_tree.h"

namespace scopelens::compose {
namespace {

constexpr std::size_t mostNeighbours = 4;

} // namespace

Excerpt::Excerpt(const ResolvedModel& resolved, const ElementSet& around)
    : m_resolved(resolved), m_whole(around.empty())
{
    for (const Element& element : around) {
        add(element);
        ValueId value;
        if (const auto* read = std::get_if<ReadId>(&element)) {
            value = resolved.names[*read].value;
            addWithNeighbours(resolved.names[*read].node);
        } else if (const auto* defined = std::get_if<ValueId>(&element)) {
            value = *defined;
            for (const ReadId reader : resolved.names.readsOf(value) | std::views::take(mostNeighbours))
                add(resolved.names[reader].node ? Element(resolved.names[reader].node) : Element(reader));
        } else if (const auto* node = std::get_if<NodeId>(&element)) {
            addWithNeighbours(*node);
        } else if (const auto* scope = std::get_if<ScopeId>(&element)) {
            for (const ValueId input : resolved.model[*scope].inputs)
                add(input);
            for (std::size_t slot = 0; slot < resolved.model[*scope].outputs.size(); ++slot)
                addRead(resolved.names.output(*scope, slot));
        }
        if (value) {
            add(value);
            addWithNeighbours(resolved.model[value].node);
        }
    }
}

void Excerpt::addWithNeighbours(NodeId id)
{
    if (!id)
        return;
    add(id);
    const Names& names = m_resolved.names;
    const Node& node = m_resolved.model[id];
    for (std::size_t slot = 0; slot < std::min(node.inputs.size(), mostNeighbours); ++slot) {
        if (const Read& read = names[names.input(id, slot)]; !read.captured())
            addValue(read.value);
    }
    for (const ValueId output : node.outputs | std::views::take(mostNeighbours)) {
        if (!output)
            continue;
        for (const ReadId read : names.readsOf(output) | std::views::take(mostNeighbours)) {
            if (!names[read].captured())
                add(names[read].node ? Element(names[read].node) : Element(read));
        }
    }
}

void Excerpt::addValue(ValueId value)
{
    if (!value)
        return;
    add(value);
    if (const NodeId producer = m_resolved.model[value].node)
        add(producer);
}

void Excerpt::addRead(ReadId read)
{
    add(read);
    addValue(m_resolved.names[read].value);
}

void Excerpt::add(const Element& element)
{
    if (!m_elements.insert(element).second)
        return;
    for (auto cluster = clusterOf(m_resolved, {element}); cluster; cluster = parentOf(m_resolved, *cluster)) {
        m_elements.insert(cluster->element());
        if (const NodeId owner = ownerOf(m_resolved, *cluster))
            m_elements.insert(owner);
    }
}

} // namespace scopelens::compose
