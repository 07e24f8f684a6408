// A value leaves a call as one more output. It leaves a Loop or a Scan as one more stacked output, as long as each
// iteration gives one item of one shape. Otherwise a list is threaded through every body around it: as state through a
// Loop, as a parameter through a call, and unchanged through the branch that does not compute the value.
#include "model/rewrite/edit_steps.h"

#include "model/analysis/names/bindings.h"
#include "model/ir/labels.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/copy.h"

namespace scopelens {
namespace {

/// One scope around the value, and the node that enters it.
struct Level {
    ScopeId scope;
    NodeId owner;
    CallPath calls; ///< That lead to the owner.
};

/// From the inside out, without main.
std::vector<Level> levelsAround(const Model& model, const edit::Expose& edit)
{
    std::vector<Level> levels;
    CallPath calls = edit.calls;
    for (ScopeId scope = model[edit.value].scope; scope != Model::main; scope = model[levels.back().owner].scope) {
        NodeId owner = model[scope].owner;
        if (model[scope].kind == ScopeKind::Function && !calls.empty()) {
            owner = takeLast(calls);
        } else if (!owner || !model[owner].isControlFlow()) {
            throw noCopy(model,
                Text::name(model[edit.value].name) + " cannot leave " + scopeText(model, scope)
                    + (owner ? ": " + plainText(model[owner].opType) + " hands on only the outputs that it knows."
                             : ", which no run of the model enters."));
        }
        levels.push_back({scope, owner, calls});
    }
    return levels;
}

bool isSameInAllIterations(const Dimension& dimension)
{
    return dimension.size || (!dimension.symbol.empty() && dimension.kind != Dimension::Symbol::Local);
}

bool canStack(const Report& report, const edit::Expose& edit, std::span<const Level> levels)
{
    const Type type = report.inference.at(edit.value, edit.calls).provenType();
    bool isUniform = type.shape && std::ranges::all_of(*type.shape, isSameInAllIterations);
    for (const Level& level :
        levels | std::views::filter([&](const Level& each) { return !report.model()[each.owner].callee; })) {
        const Inference::Verdict* verdict = report.inference.verdictOf(level.owner, level.calls);
        if (!isUniform || report.model()[level.owner].is("If"))
            return false;
        isUniform = verdict && isSameInAllIterations(verdict->iterations);
    }
    return true;
}

class Exposer {
public:
    Exposer(GraphEditor& editor, const edit::Expose& edit)
        : m_editor(editor), m_edit(edit), m_stem(m_model[edit.value].name), m_levels(levelsAround(m_model, edit)),
          m_item(borderType(editor.report, edit.value, edit.calls)), m_type(m_item)
    {}

    std::string run()
    {
        const Value& value = m_model[m_edit.value];
        const auto isBody = [this](const Level& level) { return !m_model[level.owner].callee; };
        const auto first = std::ranges::find_if(m_levels, isBody);
        const auto end = std::find_if(m_levels.rbegin(), m_levels.rend(), isBody).base();
        if (elementOf(m_item) == ElementType::Undefined && m_item.contents.empty())
            throw refusal("its type is unknown, and a model must declare that for each output.");
        if (first != m_levels.end() && m_item.kind != Type::Kind::Tensor)
            throw refusal("it is no tensor, and only tensors can be gathered from a body.");

        m_name = m_stem;
        if (value.scope != Model::main || !value.node)
            m_name = m_editor.compute({value.scope}, "Identity", {m_name}, {}, nextName(value.scope));
        const bool stacks = canStack(m_editor.report, m_edit, m_levels);
        for (auto level = m_levels.begin(); level != m_levels.end();) {
            if (level == first && !stacks)
                gather({std::exchange(level, end), end});
            else
                handOut(*level++);
        }
        // The checker asks for the rank of a tensor that a model returns.
        if (m_type.kind == Type::Kind::Tensor && !m_type.shape && m_editor.opsetIn(Model::main) >= 11) {
            m_name = m_editor.compute({Model::main}, "SequenceConstruct", {m_name}, {}, nextName(Model::main));
            m_type = {.kind = Type::Kind::Sequence, .contents = {m_type}};
        }
        m_editor.draft.insertScopeOutput(Model::main, -1, {m_name, m_type});
        return m_name;
    }

private:
    Error refusal(const Text& why) const { return noCopy(m_model, Text::name(m_stem) + " cannot be exposed: " + why); }

    std::string nextName(ScopeId scope)
    {
        return scope == Model::main ? m_editor.fresh.take(m_stem + "_exposed") : m_editor.fresh.like(m_stem);
    }

    /// Every call must list every output.
    void returnFrom(const Level& level, int bodySlot, int nodeSlot)
    {
        m_editor.draft.insertScopeOutput(
            level.scope, bodySlot, {m_name, m_model[level.owner].callee ? Type() : m_type});
        m_name = nextName(m_model[level.owner].scope);
        m_editor.draft.insertNodeOutput(level.owner, nodeSlot, m_name);
        for (const NodeId call : otherCalls(level))
            m_editor.draft.insertNodeOutput(call, -1, m_editor.fresh.like("unused"));
    }

    std::vector<NodeId> otherCalls(const Level& level) const
    {
        const FunctionId callee = m_model[level.owner].callee;
        std::vector<NodeId> calls = callee ? m_model[callee].calls : std::vector<NodeId>();
        std::erase(calls, level.owner);
        return calls;
    }

    void handOut(const Level& level)
    {
        const Node& owner = m_model[level.owner];
        returnFrom(level, -1, -1);
        if (owner.callee)
            return;
        for (const char* name : {"scan_output_axes", "scan_output_directions"}) {
            const Attribute* list = owner.attribute(name);
            if (const auto* items = list ? std::get_if<std::vector<std::int64_t>>(&list->data) : nullptr) {
                std::vector<std::int64_t> longer = *items;
                longer.push_back(0);
                m_editor.draft.setAttribute(level.owner, Attribute::integers(name, longer));
            }
        }
        // Scan 8 has a batch axis outside.
        const std::size_t axes = owner.is("Scan") && m_editor.opsetIn(owner.scope) < 9 ? 2 : 1;
        if (m_type.shape)
            m_type.shape->insert(m_type.shape->begin(), axes, Dimension());
    }

    // Before opset 13 no body takes a sequence, and the list is a tensor that grows on a new first axis.
    bool isSequence() const { return m_type.kind == Type::Kind::Sequence; }

    TensorData emptyTensor(std::vector<std::int64_t> dims) const
    {
        dims.insert(dims.begin(), 0);
        return {m_item.element, dims, ""};
    }

    std::string emptyList(GraphEditor::Position position, ElementType element)
    {
        return isSequence() ? m_editor.compute(position, "SequenceEmpty", {},
                                  {Attribute::integer("dtype", static_cast<std::int64_t>(element))})
                            : m_editor.constant(position, emptyTensor(sizesOf(m_item).value()));
    }

    std::string unchanged(ScopeId scope, const std::string& list)
    {
        if (!isSequence() || m_editor.opsetIn(scope) >= 14)
            return m_editor.compute({scope}, "Identity", {list});
        const std::string longer =
            m_editor.compute({scope}, "SequenceInsert", {list, m_editor.constant({scope}, emptyTensor({}))});
        return m_editor.compute({scope}, "SequenceErase", {longer});
    }

    void gather(std::span<const Level> levels)
    {
        const auto takesSequences = [this](const Level& level) {
            return m_editor.opsetIn(m_model[level.owner].scope) >= 13;
        };
        if (std::ranges::all_of(levels, takesSequences))
            m_type = {.kind = Type::Kind::Sequence, .contents = {withoutShape(m_item)}};
        else if (sizesOf(m_item) && m_editor.opsetIn(levels.front().scope) >= 11)
            m_type.shape.value().insert(m_type.shape.value().begin(), Dimension());
        else
            throw refusal(
                "its items may differ in number or shape, and a body takes a sequence only from opset 13 on.");

        // What the list is called on the way in: outside each level, and last in the innermost.
        std::vector<std::string> lists{emptyList(m_editor.before(levels.back().owner), m_item.element)};
        for (const Level& level : levels | std::views::reverse)
            lists.push_back(m_model[level.owner].is("If") ? lists.back() : nextName(level.scope));

        const GraphEditor::Position end{levels.front().scope};
        m_name = isSequence() ? m_editor.compute(end, "SequenceInsert", {lists.back(), m_name})
                              : m_editor.compute(end, "Concat", {lists.back(), m_editor.unsqueeze(end, m_name, 0)},
                                    {Attribute::integer("axis", 0)});
        for (const Level& level : levels) {
            const std::string inner = takeLast(lists);
            thread(level, lists.back(), inner);
        }
    }

    void thread(const Level& level, const std::string& outer, const std::string& inner)
    {
        const Node& owner = m_model[level.owner];
        Draft& draft = m_editor.draft;
        if (owner.is("If")) {
            for (const ScopeId branch : owner.bodies) {
                if (branch != level.scope)
                    draft.insertScopeOutput(branch, -1, {unchanged(branch, outer), m_type});
            }
            returnFrom(level, -1, -1);
        } else if (owner.callee) {
            const auto pass = [&](NodeId call, const std::string& list) {
                draft.resizeSlots(call, static_cast<int>(m_model[level.scope].inputs.size()),
                    static_cast<int>(m_model[call].outputs.size()));
                draft.insertNodeInput(call, -1, list);
            };
            draft.insertScopeInput(level.scope, -1, {inner});
            pass(level.owner, outer);
            for (const NodeId call : otherCalls(level))
                pass(call, emptyList(m_editor.before(call), m_item.element));
            returnFrom(level, -1, -1);
        } else {
            const int states = std::max(static_cast<int>(owner.inputs.size()) - 2, 0);
            draft.resizeSlots(level.owner, states + 2, static_cast<int>(owner.outputs.size()));
            draft.insertNodeInput(level.owner, -1, outer);
            draft.insertScopeInput(level.scope, states + 2, {inner, m_type});
            returnFrom(level, states + 1, states);
        }
    }

    GraphEditor& m_editor;
    const Model& m_model = m_editor.model;
    const edit::Expose& m_edit;
    const std::string m_stem;
    const std::vector<Level> m_levels;
    const Type m_item;
    Type m_type; ///< These two are of what has come out so far.
    std::string m_name;
};

} // namespace

NodeId scanInTheWay(const Report& report, const edit::Expose& edit)
{
    const std::vector<Level> levels = levelsAround(report.model(), edit);
    const auto scan =
        std::ranges::find_if(levels, [&](const Level& level) { return report.model()[level.owner].is("Scan"); });
    return scan == levels.end() || canStack(report, edit, levels) ? NodeId() : scan->owner;
}

std::string expose(GraphEditor& editor, const edit::Expose& edit)
{
    return Exposer(editor, edit).run();
}

} // namespace scopelens
