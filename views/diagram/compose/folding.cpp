#include "views/diagram/compose/folding.h"

#include "model/analysis/address/address.h"
#include "model/analysis/address/resolved_model.h"

#include <algorithm>

namespace scopelens::compose {

Folding::Folding(
    const ResolvedModel& resolved, const ViewState& view, const DrawingOptions& options, const Families& families)
    : m_resolved(resolved), m_families(families), m_constants(options.foldConstants), m_shapes(options.foldShapes),
      // An excerpt has chosen its nodes, and what crosses between partitions must be seen.
      m_arithmetic(options.foldShapes && view.excerpt.empty() && resolved.groups.partitions() == 0)
{
    for (const Element& element : view.excerpt.around)
        m_subjects.insert(valueOf(resolved, element));
    std::vector<NodeId> waiting(view.unfolded.begin(), view.unfolded.end());
    while (m_arithmetic && !waiting.empty()) {
        const NodeId node = takeLast(waiting);
        if (!resolved.arithmetic.rowOf(node) || !m_unfolded.insert(node).second)
            continue;
        for (const ValueId value : resolved.names.operands(node)) {
            if (value)
                waiting.push_back(resolved.model[value].node);
        }
    }
}

bool Folding::hidesArithmetic(NodeId node) const
{
    return m_arithmetic && m_resolved.arithmetic.rowOf(node) && !m_unfolded.contains(node);
}

bool Folding::hides(NodeId node) const
{
    if (!m_arithmetic || !node)
        return false;
    if (m_constants || !isConstantNode(m_resolved.model, node))
        return hidesArithmetic(node);
    const auto reads = m_resolved.names.readsOf(m_resolved.model[node].outputs.front());
    const auto isHidden = [&](ReadId read) {
        return !m_resolved.names[read].captured() && hidesArithmetic(m_resolved.names[read].node);
    };
    return !reads.empty() && std::ranges::all_of(reads, isHidden);
}

bool Folding::foldsLocally(ValueId value) const
{
    const Model& model = m_resolved.model;
    // One that hides another definition is too important to be small print.
    if (!m_constants || m_resolved.names.hiddenBy(value))
        return false;
    if (isConstant(model, value))
        return !model[value].node || isConstantNode(model, model[value].node);
    return m_shapes && m_families.isWeightParameter(value);
}

bool Folding::foldsCapture(ValueId value) const
{
    return m_shapes && m_constants && isSmallConstant(m_resolved.model, value) && !m_resolved.names.hiddenBy(value)
        && !m_subjects.contains(value);
}

bool Folding::passesWeight(NodeId call, int slot) const
{
    const Model& model = m_resolved.model;
    if (!m_shapes || !model[call].callee || !model[call].bodies.empty() || slot < 0)
        return false;
    const std::vector<ValueId>& parameters = model[model[model[call].callee].body].inputs;
    const Read& read = m_resolved.names[m_resolved.names.input(call, slot)];
    return slot < std::ssize(parameters) && m_families.isWeightParameter(parameters[slot]) && !read.captured()
        && foldsLocally(read.value);
}

bool Folding::startsAsConstant(NodeId loop, int slot) const
{
    const Node& node = m_resolved.model[loop];
    if (!m_arithmetic || !node.is("Loop") || node.bodies.size() != 1 || slot < 0
        || slot >= std::ssize(m_resolved.model[node.bodies.front()].inputs))
        return false;
    const Read& read = m_resolved.names[m_resolved.names.input(loop, slot)];
    return read.value && !read.captured() && foldsCapture(read.value) && foldsLocally(read.value);
}

std::vector<NodeId> Folding::nodesInRow(ReadId row) const
{
    std::vector<NodeId> nodes;
    std::unordered_set<NodeId> seen;
    const auto consider = [&](ReadId read) {
        const ValueId value = m_resolved.names[read].value;
        const NodeId node = value ? m_resolved.model[value].node : NodeId();
        if (hidesArithmetic(node) && m_resolved.arithmetic.rowOf(node) == row && seen.insert(node).second)
            nodes.push_back(node);
    };
    consider(row);
    for (std::size_t next = 0; next < nodes.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        for (const ReadId read : m_resolved.names.inputs(nodes[next]))
            consider(read);
    }
    return nodes;
}

bool Folding::needsLine(ReadId id) const
{
    const Names& names = m_resolved.names;
    const Read& read = names[id];
    if (!read.value || read.captured())
        return read.captured();
    if (isConstant(m_resolved.model, read.value) || hidesArithmetic(m_resolved.model[read.value].node))
        return false;
    const auto reads = names.readsOf(read.value);
    return reads.front() == id && std::ranges::all_of(reads, [&](ReadId other) {
        return !names[other].captured() && hidesArithmetic(names[other].node);
    });
}

std::optional<NodeId> Folding::drawnReader(ReadId id, ScopeId scope) const
{
    const NodeId reader = readerIn(m_resolved.model, m_resolved.names[id], scope);
    if (!hidesArithmetic(reader))
        return reader;
    return needsLine(id) ? std::optional(m_resolved.names[m_resolved.arithmetic.rowOf(reader)].node) : std::nullopt;
}

} // namespace scopelens::compose
