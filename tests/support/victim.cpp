#include "tests/support/victim.h"

namespace scopelens::test {

Victim::Victim(unsigned seed)
    : m_random(seed), m_spec(randomModel(seed, {.nodes = 120, .ownerPercent = 30})), m_valid(resolve(m_spec)),
      m_graphs(graphsOf(m_spec))
{}

QStringList Victim::drop()
{
    const ValueId id = pick([&](ValueId value) { return m_model[value].kind == ValueKind::Initializer; });
    auto& initializers = graphOf(id).initializers;
    initializers.erase(initializers.begin() + m_model[id].slot);
    return lost(id);
}

QStringList Victim::rename()
{
    const ValueId id = pick([&](ValueId value) { return m_model[value].node && !m_names.readsOf(value).empty(); });
    graphOf(id).nodes[m_model[m_model[id].node].position].outputs[m_model[id].slot].insert(0, "renamed/");
    return lost(id);
}

QStringList Victim::reorder()
{
    const ValueId id = pick([&](ValueId value) {
        return m_model[value].node && m_model[m_model[value].node].outputs.size() == 1 && readsByNodes(value) > 0;
    });
    auto& nodes = graphOf(id).nodes;
    const auto producer = nodes.begin() + m_model[m_model[id].node].position;
    std::rotate(producer, producer + 1, nodes.end());
    return QStringList(readsByNodes(id), finding("use-before-definition", id));
}

QStringList Victim::shadow()
{
    const auto lastRead = [&](ValueId value) { return m_names[m_names.readsOf(value).back()]; };
    const ValueId id = pick([&](ValueId value) {
        return m_model[value].kind != ValueKind::Input && !m_names.readsOf(value).empty() && lastRead(value).captured();
    });
    m_graphs[lastRead(id).scope.index()]->initializers.push_back({std::string(m_model[id].name)});
    return {finding("shadowing", id)};
}

QStringList Victim::retype()
{
    const auto readOf = [&](ValueId value) { return m_names[m_names.readsOf(value).front()]; };
    const ValueId id = pick([&](ValueId value) {
        if (m_model[value].kind != ValueKind::Initializer || m_model[m_model[value].scope].function)
            return false;
        const Node& reader = m_model[readOf(value).node];
        return reader.inputs.size() == 2 && reader.bodies.empty();
    });
    graphOf(id).initializers[m_model[id].slot].type = "float16[2]";
    return {finding("type-conflict", m_names[m_names.input(readOf(id).node, 1)].value)};
}

ValueId Victim::pick(const std::function<bool(ValueId)>& suits)
{
    std::vector<ValueId> candidates;
    std::ranges::copy_if(m_model.values.ids(), std::back_inserter(candidates), suits);
    return candidates.at(m_random() % std::max<std::size_t>(candidates.size(), 1));
}

GraphSpec& Victim::graphOf(ValueId value)
{
    return *m_graphs[m_model[value].scope.index()];
}

qsizetype Victim::readsByNodes(ValueId value) const
{
    return std::ranges::count_if(
        m_names.readsOf(value), [&](ReadId read) { return static_cast<bool>(m_names[read].node); });
}

QString Victim::finding(const std::string& code, ValueId value) const
{
    return QString::fromStdString(code + ":" + std::string(m_model[value].name));
}

QStringList Victim::lost(ValueId id) const
{
    const bool reused = std::ranges::count(m_model.values, m_model[id].name, &Value::name) > 1;
    return QStringList(std::ssize(m_names.readsOf(id)), finding(reused ? "not-visible" : "undefined-name", id));
}

} // namespace scopelens::test
