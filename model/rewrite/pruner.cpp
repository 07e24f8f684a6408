#include "model/rewrite/pruner.h"

#include "model/analysis/names/bindings.h"

namespace scopelens {

std::ptrdiff_t& Pruner::readersOf(ValueId value)
{
    return m_readers.try_emplace(value, std::ssize(m_names.readsOf(value))).first->second;
}

void Pruner::remove(NodeId id)
{
    if (!m_removed.insert(id).second)
        return;
    const Node& node = m_model[id];
    m_editor.remove(id);
    for (const ReadId read : m_names.inputs(id))
        release(read);
    for (const ValueId output : node.results())
        m_editor.draft.moveAnnotations(node.scope, m_model[output].name);
    for (const ScopeId body : node.bodies)
        releaseWithin(body);
    if (node.callee && ++m_removedCalls[node.callee] == m_model[node.callee].calls.size())
        releaseWithin(m_model[node.callee].body);
}

void Pruner::releaseWithin(ScopeId scope)
{
    for (const NodeId node : m_model[scope].nodes)
        remove(node);
    for (const ReadId read : m_names.outputs(scope))
        release(read);
}

void Pruner::drop(ValueId id, bool dropsInputs)
{
    const Value& value = m_model[id];
    if (value.node) {
        const auto isUnread = [this](ValueId output) { return !output || readersOf(output) == 0; };
        if (std::ranges::all_of(m_model[value.node].outputs, isUnread))
            remove(value.node);
        else
            dropResultOfBodies(id);
    } else if (value.kind != ValueKind::Input
        || (value.scope == Model::main && (dropsInputs || isConstant(m_model, id)))) {
        if (value.kind == ValueKind::Input)
            std::erase(m_editor.inputsOf(value.scope), id);
        std::erase(m_editor.initializersOf(value.scope), id);
        m_editor.draft.moveAnnotations(value.scope, value.name);
    }
}

/// State stays, since the body reads it, and so does what a Scan's attributes count by position.
void Pruner::dropResultOfBodies(ValueId id)
{
    const Value& value = m_model[id];
    const Node& node = m_model[value.node];
    if (!node.is("If") && !node.is("Loop") && !(node.is("Scan") && node.attributes.size() == 2))
        return;
    std::vector<ReadId> results;
    for (const ScopeId body : node.bodies) {
        for (const Binding& row : bindingsOf(*m_editor.report.resolved, value.node, body)) {
            if (row.nodeOutput == value.slot && row.bodyOutput >= 0 && row.bodyInput < 0)
                results.push_back(m_names.output(body, row.bodyOutput));
        }
    }
    if (results.size() != node.bodies.size())
        return;
    m_nodeSlots[value.node].insert(value.slot);
    m_editor.draft.moveAnnotations(value.scope, value.name);
    for (const ReadId read : results) {
        m_scopeSlots[m_names[read].scope].insert(m_names[read].slot);
        release(read);
    }
}

void Pruner::finish(bool dropsInputs)
{
    while (!m_waiting.empty()) {
        const ReadId read = takeLast(m_waiting);
        if (const ValueId value = m_names[read].value;
            value && m_released.insert(read).second && --readersOf(value) == 0)
            drop(value, dropsInputs);
    }
    for (const auto& [node, positions] : m_nodeSlots) {
        for (const int slot : positions)
            m_editor.draft.eraseNodeOutput(node, slot);
    }
    for (const auto& [scope, positions] : m_scopeSlots) {
        for (const int slot : positions)
            m_editor.draft.eraseScopeOutput(scope, slot);
    }
    if (!m_removedCalls.empty())
        m_editor.draft.keepFunctions([this](FunctionId function) {
            return m_model[function].calls.empty() || m_removedCalls[function] < m_model[function].calls.size();
        });
}

} // namespace scopelens
