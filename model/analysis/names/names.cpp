#include "model/analysis/names/names.h"

#include "model/support/name_map.h"

#include <climits>
#include <numeric>
#include <utility>

namespace scopelens {
namespace {

constexpr int afterAllNodes = INT_MAX;

/// The position from which on a value is visible to the nodes of its scope.
int visibleFrom(const Model& model, ValueId value)
{
    const NodeId producer = model[value].node;
    return producer ? model[producer].position + 1 : 0;
}

template <class Visit> void forEachDefinition(const Model& model, const Scope& scope, const Visit& visit)
{
    for (const ValueId value : scope.inputs)
        visit(value);
    for (const ValueId value : scope.initializers) {
        if (model[value].kind != ValueKind::Input)
            visit(value);
    }
    for (const NodeId node : scope.nodes) {
        for (const ValueId value : model[node].results())
            visit(value);
    }
}

} // namespace

/// Walks the scopes depth first. Each name has the definitions that are visible now and those that are
/// still to come in the open scopes, nearest first, so a read costs one lookup at any depth.
class Resolver {
public:
    Resolver(const Model& model, Names& names)
        : m_model(model), m_names(names), m_entries(model.values.size()), m_entryOf(model.values.size()),
          m_nextLater(model.values.size()), m_lastCapturedBy(model.values.size())
    {}

    void resolve(ScopeId id)
    {
        const Scope& scope = m_model[id];
        const ReadId start(m_names.m_reads.size());
        std::vector<ValueId> definitions;
        forEachDefinition(m_model, scope, [&](ValueId value) { definitions.push_back(value); });
        for (const ValueId value : definitions | std::views::reverse)
            announce(value);

        auto next = definitions.begin();
        const auto defineUpTo = [&](int position) {
            for (; next != definitions.end() && visibleFrom(m_model, *next) <= position; ++next)
                define(*next);
        };
        for (const NodeId nodeId : scope.nodes) {
            const Node& node = m_model[nodeId];
            defineUpTo(node.position);
            m_names.m_inputs[nodeId] = {ReadId(m_names.m_reads.size()), static_cast<std::uint32_t>(node.inputs.size())};
            for (std::size_t slot = 0; slot < node.inputs.size(); ++slot)
                addRead(node.inputs[slot], id, nodeId, slot);
            for (const ScopeId body : node.bodies)
                resolve(body);
        }
        defineUpTo(afterAllNodes);
        m_names.m_outputs[id] = {ReadId(m_names.m_reads.size()), static_cast<std::uint32_t>(scope.outputs.size())};
        for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot)
            addRead(scope.outputs[slot].name, id, {}, slot);
        m_names.m_readsOfScope[id] = {start, ReadId(m_names.m_reads.size())};
        for (const ScopeId child : scope.children) {
            if (!m_model[child].owner)
                resolve(child);
        }
        for (const ValueId value : definitions | std::views::reverse)
            m_entryOf[value]->visible = m_names.m_hidden[value];
    }

private:
    struct Entry {
        ValueId visible;
        ValueId later;
    };

    void announce(ValueId value)
    {
        Entry& entry = m_entries[m_model[value].name];
        m_entryOf[value] = &entry;
        m_nextLater[value] = std::exchange(entry.later, value);
    }

    void define(ValueId value)
    {
        Entry& entry = *m_entryOf[value];
        entry.later = m_nextLater[value];
        if (!m_model[value].name.empty())
            m_names.m_hidden[value] = std::exchange(entry.visible, value);
    }

    /// The order of an .ort file's nodes means nothing, so there the nearer definition wins even if it comes later.
    bool isNearer(const Entry& entry, const Read& read) const
    {
        const Value& later = m_model[entry.later];
        NodeId holder = read.node;
        for (ScopeId scope = read.scope; scope != later.scope; scope = m_model[scope].parent)
            holder = m_model[scope].owner;
        return later.node != holder && later.scope > m_model[entry.visible].scope;
    }

    void addRead(std::string_view name, ScopeId scope, NodeId node, std::size_t slot)
    {
        Read read{.scope = scope, .node = node, .slot = static_cast<int>(slot), .omitted = name.empty()};
        if (const Entry* entry = m_entries.find(name); entry && !read.omitted) {
            read.late = entry->later && (!entry->visible || (m_model.isOrt() && isNearer(*entry, read)));
            read.value = read.late ? entry->later : entry->visible;
        }
        if (read.value) {
            read.levels = m_model[scope].depth - m_model[m_model[read.value].scope].depth;
            if (read.captured())
                capture(read.value, scope);
        }
        m_names.m_reads.add(read);
    }

    void capture(ValueId value, ScopeId reader)
    {
        // Scopes are numbered depth first, so an open scope has the value if a scope from it on has read it.
        ScopeId& last = m_lastCapturedBy[value];
        for (ScopeId scope = reader; scope != m_model[value].scope; scope = m_model[scope].parent) {
            if (last && last >= scope)
                break;
            m_names.m_captures[scope].push_back(value);
        }
        last = reader;
    }

    const Model& m_model;
    Names& m_names;
    NameMap<Entry> m_entries;
    Table<ValueId, Entry*> m_entryOf;
    Table<ValueId, ValueId> m_nextLater;
    Table<ValueId, ScopeId> m_lastCapturedBy;
};

Names::Names(const Model& model)
    : m_inputs(model.nodes.size()), m_outputs(model.scopes.size()), m_readsOfScope(model.scopes.size()),
      m_captures(model.scopes.size()), m_hidden(model.values.size()), m_readsStart(model.values.size() + 1)
{
    Resolver resolver(model, *this);
    for (const ScopeId scope : model.scopes.ids()) {
        if (!model[scope].parent)
            resolver.resolve(scope);
    }

    for (const Read& read : m_reads) {
        if (read.value)
            ++m_readsStart[read.value.index() + 1];
    }
    std::partial_sum(m_readsStart.begin(), m_readsStart.end(), m_readsStart.begin());
    m_readsByValue.resize(m_readsStart.back());
    std::vector<std::uint32_t> next = m_readsStart;
    for (const ReadId read : m_reads.ids()) {
        if (const ValueId value = m_reads[read].value)
            m_readsByValue[next[value.index()]++] = read;
    }
}

std::span<const ReadId> Names::readsOf(ValueId value) const
{
    if (!value)
        return {};
    const std::size_t start = m_readsStart[value.index()];
    return std::span(m_readsByValue).subspan(start, m_readsStart[value.index() + 1] - start);
}

std::span<const ReadId> Names::readsWithin(ScopeId scope, ValueId value) const
{
    const auto all = readsOf(value);
    const auto [first, end] = m_readsOfScope[scope];
    return {std::ranges::lower_bound(all, first), std::ranges::lower_bound(all, end)};
}

ReadId Names::firstReadWithin(ScopeId scope, ValueId value) const
{
    const auto within = readsWithin(scope, value);
    return within.empty() ? ReadId() : within.front();
}

std::string_view nameRead(const Model& model, const Read& read)
{
    const auto slot = static_cast<std::size_t>(read.slot);
    return read.node ? model[read.node].inputs[slot] : model[read.scope].outputs[slot].name;
}

ValueId meaningIn(const Model& model, ScopeId scope, std::string_view name)
{
    ValueId later;
    int position = afterAllNodes;
    for (; scope && !name.empty(); scope = model[scope].parent) {
        ValueId visible;
        forEachDefinition(model, model[scope], [&](ValueId value) {
            if (model[value].name != name)
                return;
            if (visibleFrom(model, value) <= position)
                visible = value;
            else if (!later)
                later = value;
        });
        if (visible)
            return visible;
        const NodeId owner = model[scope].owner;
        position = owner ? model[owner].position : afterAllNodes;
    }
    return later;
}

std::size_t nodesWithin(const Model& model, ScopeId scope)
{
    std::size_t count = model[scope].nodes.size();
    for (const ScopeId child : model[scope].children)
        count += nodesWithin(model, child);
    return count;
}

bool isReturned(const Names& names, ValueId value)
{
    return std::ranges::any_of(
        names.readsOf(value), [&](ReadId read) { return !names[read].node && !names[read].captured(); });
}

bool liesOnBorder(const Model& model, const Names& names, ValueId value)
{
    return model[model[value].scope].kind != ScopeKind::Function
        && (model[value].kind == ValueKind::Input || isReturned(names, value));
}

std::vector<ValueId> neededValues(const Model& model, const Names& names, NodeId node)
{
    std::vector<ValueId> values = filtered(names.operands(node), [](ValueId value) { return bool(value); });
    for (const ScopeId body : model[node].bodies)
        extend(values, names.captures(body));
    return values;
}

std::vector<ValueId> valuesAt(const Model& model, const Names& names, NodeId node)
{
    std::vector<ValueId> values = filtered(names.operands(node), &ValueId::operator bool);
    std::ranges::copy(model[node].results(), std::back_inserter(values));
    return values;
}

std::vector<ValueId> inputsNaming(const Model& model, std::string_view dimension)
{
    return filtered(model[Model::main].inputs, [&](ValueId input) {
        return model[input].declared.shape && contains(*model[input].declared.shape, dimension, &Dimension::symbol);
    });
}

bool isConstant(const Model& model, ValueId id)
{
    const Value& value = model[id];
    if (value.node)
        return model[value.node].is("Constant");
    // Before IR 4 every initializer had to be listed as an input as well.
    return value.tensor && (value.kind != ValueKind::Input || model.irVersion < 4);
}

} // namespace scopelens
