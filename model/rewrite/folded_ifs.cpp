#include "model/rewrite/folded_ifs.h"

#include "model/analysis/names/calls.h"
#include "model/analysis/names/training.h"

namespace scopelens {
namespace {

/// An If that does not fit its branch stays, with its fault.
ScopeId branchToFold(const Report& report, NodeId id)
{
    const Node& node = report.model()[id];
    const Inference::Verdict* verdict = node.is("If") && !node.callee ? report.inference.verdictOf(id) : nullptr;
    if (!verdict || !verdict->taken || report.model()[verdict->taken].owner != id)
        return {};
    const Scope& branch = report.model()[verdict->taken];
    const bool fits = branch.outputs.size() == node.outputs.size()
        && !contains(report.names().results(verdict->taken), ValueId())
        && std::ranges::all_of(
            branch.inputs, [&](ValueId input) { return static_cast<bool>(report.model()[input].tensor); });
    return fits ? verdict->taken : ScopeId();
}

} // namespace

FoldedIfs::FoldedIfs(const Report& report)
    : m_model(report.model()), m_names(report.names()), m_scopes(m_model.scopes.size()), m_nodes(m_model.nodes.size()),
      m_values(m_model.values.size())
{
    for (const NodeId node : m_model.nodes.ids())
        m_branches.add(branchToFold(report, node));
    for (const ScopeId id : m_model.scopes.ids())
        m_destinations.add(
            m_model[id].owner && m_branches[m_model[id].owner] == id ? m_destinations[m_model[id].parent] : id);

    keepScope(Model::main);
    for (const Training& training : m_model.training) {
        keepScope(training.initialization);
        keepScope(training.algorithm);
    }
    for (const TrainingBinding& binding : trainingBindings(*report.resolved))
        keepValue(binding.initializer);

    while (!m_waiting.empty()) {
        const NodeId id = takeLast(m_waiting);
        for (const ValueId operand : m_names.operands(id))
            keepValue(operand);
        for (const ScopeId body : m_model[id].bodies)
            keepScope(body);
        for (const FunctionId function : functionsMeantBy(m_model, id))
            keepScope(m_model[function].body);
    }
}

ValueId FoldedIfs::returnedFor(ValueId output) const
{
    const NodeId node = m_model[output].node;
    return node && m_branches[node] ? m_names.result(m_branches[node], m_model[output].slot) : ValueId();
}

void FoldedIfs::keepScope(ScopeId id)
{
    if (!id || m_scopes[id])
        return;
    m_scopes[id] = true;
    const Scope& scope = m_model[id];
    for (std::size_t slot = 0; m_destinations[id] == id && slot < scope.outputs.size(); ++slot)
        keepValue(m_names.result(id, slot));
    for (const ValueId value : scope.initializers) {
        if (scope.quantizationParameters.contains(m_model[value].name))
            keepValue(value);
    }
    // A node without results can only be there for what else it does.
    for (const NodeId node : scope.nodes) {
        if (m_model[node].results().empty())
            keepNode(node);
    }
    for (const ScopeId child : scope.children) {
        if (m_model[child].kind == ScopeKind::FunctionDefault)
            keepScope(child);
    }
}

void FoldedIfs::keepNode(NodeId node)
{
    if (m_nodes[node])
        return;
    m_nodes[node] = true;
    if (m_branches[node])
        keepScope(m_branches[node]);
    else
        m_waiting.push_back(node);
}

void FoldedIfs::keepValue(ValueId value)
{
    for (; value && !m_values[value]; value = returnedFor(value)) {
        m_values[value] = true;
        if (m_model[value].node)
            keepNode(m_model[value].node);
    }
}

} // namespace scopelens
