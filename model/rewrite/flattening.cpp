#include "model/rewrite/edit_steps.h"

#include "model/analysis/names/bindings.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/obstacles.h"

namespace scopelens {
namespace {

/// Writes a body out before its owner, as often as asked. Its stored values go there only once.
class BodyCopier {
public:
    BodyCopier(GraphEditor& editor, ScopeId body)
        : m_editor(editor), m_body(body), m_position(editor.before(m_model[body].owner))
    {
        for (const ValueId value : m_model[body].initializers) {
            m_editor.draft.renameDefinition(value, bindFresh(value));
            m_editor.initializersOf(m_position.scope).push_back(value);
        }
        for (const NodeId node : m_model[body].nodes) {
            if (m_model[node].is("Constant"))
                copyNode(node);
        }
    }

    /// Takes the names for the body's inputs, and returns those of its outputs.
    std::vector<std::string> copy(const std::vector<std::string>& inputs)
    {
        const Scope& body = m_model[m_body];
        for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
            // A graph inside the body may have a value of its own with the outer name.
            m_names[std::string(m_model[body.inputs[slot]].name)] = body.children.empty() || inputs[slot].empty()
                ? inputs[slot]
                : m_editor.compute(m_position, "Identity", {inputs[slot]});
        }
        for (const NodeId node : body.nodes) {
            if (!m_model[node].is("Constant"))
                copyNode(node);
        }
        return transformed(body.outputs, [&](const ValueInfo& output) { return renamed(output.name); });
    }

private:
    std::string renamed(const std::string& name) const { return valueOr(m_names, name, name); }

    const std::string& bindFresh(ValueId value)
    {
        return m_names[std::string(m_model[value].name)] = m_editor.fresh.like(m_model[value].name);
    }

    void copyNode(NodeId id)
    {
        const Node& node = m_model[id];
        for (const ValueId output : node.results())
            bindFresh(output);
        m_editor.insert(m_position,
            m_editor.draft.cloneNode(id, node.name.empty() ? "" : m_editor.fresh.like(node.name),
                [this](const std::string& name) { return renamed(name); }));
    }

    GraphEditor& m_editor;
    const Model& m_model = m_editor.model;
    ScopeId m_body;
    GraphEditor::Position m_position;
    std::unordered_map<std::string, std::string> m_names;
};

void pickWithWhere(GraphEditor& editor, NodeId id)
{
    const Model& model = editor.model;
    const Node& node = model[id];
    const GraphEditor::Position here = editor.before(id);
    const ReadId read = editor.names.input(id, 0);
    std::string condition = editor.nameOf(read);
    if (const auto& shape = editor.report.inference.at(editor.names[read].value).type.shape; !shape || !shape->empty())
        condition = editor.compute(here, "Reshape", {condition, editor.integers(here, {})});
    std::map<std::string, std::vector<std::string>> results;
    for (const ScopeId branch : node.bodies)
        results[model[branch].attribute] = BodyCopier(editor, branch).copy({});
    for (const ValueId output : node.results()) {
        const std::string name(model[output].name);
        const std::string& then = results["then_branch"].at(model[output].slot);
        const std::string& otherwise = results["else_branch"].at(model[output].slot);
        const ElementType element = editor.report.types[output].type.element;
        if (const ElementType wider = typeForWhere(element); wider != element) {
            const std::string first = editor.cast(here, then, wider);
            const std::string second = editor.cast(here, otherwise, wider);
            editor.cast(here, editor.compute(here, "Where", {condition, first, second}), element, name);
        } else {
            editor.compute(here, "Where", {condition, then, otherwise}, {}, name);
        }
    }
}

class Unroller {
public:
    Unroller(GraphEditor& editor, NodeId id) : m_editor(editor), m_id(id) {}

    void run()
    {
        BodyCopier copier(m_editor, m_body);
        std::vector<std::vector<std::string>> results;
        for (std::int64_t iteration = 0; iteration < m_count; ++iteration) {
            std::vector<std::string> inputs(m_model[m_body].inputs.size());
            for (const Binding& row : m_rows) {
                if (row.bodyInput >= 0)
                    inputs[row.bodyInput] = row.kind == Binding::Kind::Carried && iteration > 0
                        ? results.back()[row.bodyOutput]
                        : inputFor(row, iteration);
            }
            results.push_back(copier.copy(inputs));
        }
        for (const Binding& row : m_rows) {
            if (row.nodeOutput < 0 || !m_node.outputs[row.nodeOutput])
                continue;
            const std::string name(m_model[m_node.outputs[row.nodeOutput]].name);
            if (row.kind == Binding::Kind::Carried)
                m_editor.compute(m_here, "Identity",
                    {results.empty() ? inputFor(row, 0) : results.back()[row.bodyOutput]}, {}, name);
            else
                stack(row, results, name);
        }
    }

private:
    std::size_t indexAmongItsKind(const Binding& row) const
    {
        return std::count_if(m_rows.data(), &row, [&](const Binding& other) { return other.kind == row.kind; });
    }

    std::string inputFor(const Binding& row, std::int64_t iteration)
    {
        if (row.kind == Binding::Kind::Carried)
            return std::string(m_node.inputs[row.nodeInput]);
        if (row.kind == Binding::Kind::Element) {
            const auto [axis, isReversed] = inputDirection(m_node, indexAmongItsKind(row));
            const std::string index = m_editor.integer(m_here, isReversed ? m_count - 1 - iteration : iteration);
            return m_editor.compute(m_here, "Gather", {std::string(m_node.inputs[row.nodeInput]), index},
                {Attribute::integer("axis", axis)});
        }
        // Runtimes make these two as the body declares them.
        const bool counts = row.kind == Binding::Kind::Counter;
        const auto& declared = m_model[m_model[m_body].inputs[row.bodyInput]].declared.shape;
        const std::vector<std::int64_t> dims(declared && !declared->empty() ? 1 : 0, 1);
        return m_editor.constant(
            m_here, TensorData::ofValues(counts ? ElementType::Int64 : ElementType::Bool, dims, [&](std::uint64_t) {
                return counts ? iteration : 1;
            }).value());
    }

    void stack(const Binding& row, const std::vector<std::vector<std::string>>& results, const std::string& name)
    {
        const auto [axis, isReversed] = outputDirection(m_node, indexAmongItsKind(row));
        std::vector<std::string> items = transformed(results, [&](const std::vector<std::string>& outputs) {
            return m_editor.unsqueeze(m_here, outputs[row.bodyOutput], axis);
        });
        if (isReversed)
            std::ranges::reverse(items);
        m_editor.compute(m_here, "Concat", items, {Attribute::integer("axis", axis)}, name);
    }

    GraphEditor& m_editor;
    const NodeId m_id;
    const Model& m_model = m_editor.model;
    const Node& m_node = m_model[m_id];
    const ScopeId m_body = m_node.bodies.front();
    const GraphEditor::Position m_here = m_editor.before(m_id);
    const std::vector<Binding> m_rows = bindingsOf(*m_editor.report.resolved, m_id, m_body);
    const std::int64_t m_count = m_editor.report.inference.verdictOf(m_id)->iterations.size.value_or(0);
};

} // namespace

void flattenNode(GraphEditor& editor, NodeId node)
{
    if (editor.model[node].is("If"))
        pickWithWhere(editor, node);
    else
        Unroller(editor, node).run();
    editor.remove(node);
}

} // namespace scopelens
