#include "views/diagram/compose/excerpt.h"

#include "model/analysis/structure.h"
#include "views/diagram/cluster_tree.h"

namespace scopelens::compose {
namespace {

constexpr std::size_t mostNeighbours = 4;

} // namespace

Excerpt::Excerpt(const Structure& structure, const Spotlight& around) : m_structure(structure), m_whole(around.empty())
{
    for (const Subject& subject : around) {
        add(subject);
        ValueId value;
        if (const auto* read = std::get_if<ReadId>(&subject)) {
            value = structure.names[*read].value;
            addWithNeighbours(structure.names[*read].node);
        } else if (const auto* defined = std::get_if<ValueId>(&subject)) {
            value = *defined;
            for (const ReadId reader : structure.names.readsOf(value) | std::views::take(mostNeighbours))
                add(structure.names[reader].node ? Subject(structure.names[reader].node) : Subject(reader));
        } else if (const auto* node = std::get_if<NodeId>(&subject)) {
            addWithNeighbours(*node);
        } else if (const auto* scope = std::get_if<ScopeId>(&subject)) {
            for (const ValueId input : structure.model[*scope].inputs)
                add(input);
            for (std::size_t slot = 0; slot < structure.model[*scope].outputs.size(); ++slot)
                addRead(structure.names.output(*scope, slot));
        }
        if (value) {
            add(value);
            addWithNeighbours(structure.model[value].node);
        }
    }
}

void Excerpt::addWithNeighbours(NodeId id)
{
    if (!id)
        return;
    add(id);
    const Names& names = m_structure.names;
    const Node& node = m_structure.model[id];
    for (std::size_t slot = 0; slot < std::min(node.inputs.size(), mostNeighbours); ++slot) {
        if (const Read& read = names[names.input(id, slot)]; !read.captured())
            addValue(read.value);
    }
    for (const ValueId output : node.outputs | std::views::take(mostNeighbours)) {
        if (!output)
            continue;
        for (const ReadId read : names.readsOf(output) | std::views::take(mostNeighbours)) {
            if (!names[read].captured())
                add(names[read].node ? Subject(names[read].node) : Subject(read));
        }
    }
}

void Excerpt::addValue(ValueId value)
{
    if (!value)
        return;
    add(value);
    if (const NodeId producer = m_structure.model[value].node)
        add(producer);
}

void Excerpt::addRead(ReadId read)
{
    add(read);
    addValue(m_structure.names[read].value);
}

void Excerpt::add(const Subject& subject)
{
    if (!m_subjects.insert(subject).second)
        return;
    for (auto cluster = clusterOf(m_structure, {subject}); cluster; cluster = parentOf(m_structure, *cluster)) {
        m_subjects.insert(cluster->partition ? Subject(cluster->partition) : Subject(cluster->scope));
        if (const NodeId owner = ownerOf(m_structure, *cluster))
            m_subjects.insert(owner);
    }
}

} // namespace scopelens::compose
