#include "views/diagram/compose/excerpt.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/address/resolved_model.h"
#include "model/analysis/tracing/reach.h"

namespace scopelens::compose {
namespace {

constexpr std::size_t mostNeighbours = 4;

} // namespace

Excerpt::Excerpt(const ResolvedModel& resolved, const ExcerptChoice& choice)
    : m_resolved(resolved), m_whole(choice.empty()), m_neighbours(choice.neighbours && !choice.focus),
      m_calls(choice.focus ? choice.focus->centre.calls : choice.calls)
{
    if (!choice.focus) {
        for (const Element& element : choice.around)
            addChosen(element);
        return;
    }
    const Focus& focus = *choice.focus;
    addChosen(focus.centre.element);
    for (const Element& element :
        neighbourhoodOf(resolved, focus.centre.element, m_calls, focus.upstream, focus.downstream))
        add(element);
}

void Excerpt::addChosen(const Element& element)
{
    const Names& names = m_resolved.names;
    add(element);
    ValueId value;
    if (const auto* read = std::get_if<ReadId>(&element)) {
        value = names[*read].value;
        addWithNeighbours(names[*read].node);
    } else if (const auto* defined = std::get_if<ValueId>(&element)) {
        value = *defined;
        for (const ReadId reader : names.readsOf(value) | std::views::take(m_neighbours ? mostNeighbours : 0))
            add(names[reader].node ? Element(names[reader].node) : Element(reader));
    } else if (const auto* node = std::get_if<NodeId>(&element)) {
        addWithNeighbours(*node);
    } else if (const auto* group = std::get_if<GroupId>(&element)) {
        add(firstBoxOf(m_resolved, *group));
    } else if (const auto* scope = std::get_if<ScopeId>(&element); scope && m_neighbours) {
        for (const ValueId input : m_resolved.model[*scope].inputs)
            add(input);
        for (const ReadId read : names.outputs(*scope))
            addRead(read);
    }
    if (value) {
        add(value);
        addWithNeighbours(m_resolved.model[value].node);
    }
}

void Excerpt::addWithNeighbours(NodeId id)
{
    if (id) {
        add(id);
        m_ends.insert(id);
    }
    if (!id || !m_neighbours)
        return;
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
    for (auto cluster = clusterOf(m_resolved, {element, m_calls}); cluster && m_open.insert(*cluster).second;
        cluster = parentOf(m_resolved, *cluster)) {
        m_elements.insert(cluster->element());
        if (const NodeId owner = ownerOf(m_resolved, *cluster))
            m_elements.insert(owner);
    }
}

} // namespace scopelens::compose
