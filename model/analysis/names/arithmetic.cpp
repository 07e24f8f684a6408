#include "model/analysis/names/arithmetic.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <algorithm>

namespace scopelens {
namespace {

/// What an unknown or a random operator gives does not follow from its operands.
bool isPure(const Node& node)
{
    return node.domain.empty() && node.bodies.empty() && !node.callee && !node.has(Trait::Random);
}

} // namespace

bool isConstantNode(const Model& model, NodeId id)
{
    const Node& node = model[id];
    return node.inputs.empty() && node.bodies.empty() && node.outputs.size() == 1 && node.outputs.front()
        && isConstant(model, node.outputs.front());
}

bool isSmallConstant(const Model& model, ValueId value)
{
    return model[value].tensor && !model[model[value].tensor].preview.empty() && isConstant(model, value);
}

Arithmetic::Arithmetic(const Model& model, const Names& names)
    : m_sources(model.nodes.size(), ComputedFrom::Data), m_rows(model.nodes.size())
{
    findSources(model, names);
    findRows(model, names);
}

/// Forwards from the constants, so that the order of the file does not matter and a cycle stays data.
void Arithmetic::findSources(const Model& model, const Names& names)
{
    Table<NodeId, std::uint32_t> unsettled(model.nodes.size());
    Table<NodeId, ComputedFrom> highest(model.nodes.size(), ComputedFrom::Constants);
    std::vector<NodeId> settled;
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        unsettled[id] = isPure(node) && !node.inputs.empty() ? 0 : UINT32_MAX;
        if (unsettled[id] > 0)
            continue;
        const bool takesShape = node.has(Trait::ReadsOnlyShape);
        for (const Read& read : names.reads(id)) {
            if (takesShape && read.value)
                highest[id] = ComputedFrom::Shapes;
            else if (read.value && isConstant(model, read.value))
                highest[id] = std::max(
                    highest[id], isSmallConstant(model, read.value) ? ComputedFrom::Constants : ComputedFrom::Weights);
            else if (!read.omitted)
                ++unsettled[id];
        }
        if (unsettled[id] == 0)
            settled.push_back(id);
    }
    while (!settled.empty()) {
        const NodeId id = takeLast(settled);
        m_sources[id] = highest[id];
        for (const ValueId output : model[id].outputs) {
            for (const ReadId read : names.readsOf(output)) {
                const NodeId reader = names[read].node;
                if (!reader || unsettled[reader] == 0 || unsettled[reader] == UINT32_MAX)
                    continue;
                highest[reader] = std::max(highest[reader], highest[id]);
                if (--unsettled[reader] == 0)
                    settled.push_back(reader);
            }
        }
    }
}

void Arithmetic::findRows(const Model& model, const Names& names)
{
    Table<NodeId, bool> folds(model.nodes.size());
    const auto hasRows = [&](ReadId id) {
        const Read& read = names[id];
        return read.node && !read.captured() && model[read.node].bodies.empty() && !model[read.node].callee;
    };
    for (const NodeId id : model.nodes.ids()) {
        if (m_sources[id] == ComputedFrom::Data)
            continue;
        const auto isRead = [&](ValueId output) { return output && !names.readsOf(output).empty(); };
        const auto mayFold = [&](ValueId output) {
            return !output || (!names.hiddenBy(output) && std::ranges::all_of(names.readsOf(output), hasRows));
        };
        folds[id] = std::ranges::any_of(model[id].outputs, isRead) && std::ranges::all_of(model[id].outputs, mayFold);
    }

    std::vector<ReadId> waiting;
    for (const ReadId row : names.reads().ids()) {
        if (!names[row].node || folds[names[row].node])
            continue;
        for (waiting.push_back(row); !waiting.empty();) {
            const ValueId value = names[waiting.back()].value;
            waiting.pop_back();
            const NodeId producer = value ? model[value].node : NodeId();
            if (!producer || !folds[producer] || m_rows[producer])
                continue;
            m_rows[producer] = row;
            for (const ReadId read : names.inputs(producer))
                waiting.push_back(read);
        }
    }
}

} // namespace scopelens
