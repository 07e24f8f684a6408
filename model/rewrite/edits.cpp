#include "model/rewrite/copy.h"

#include "model/analysis/names/run_order.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/edit_steps.h"
#include "model/rewrite/pruner.h"
#include "model/rewrite/renaming.h"
#include "model/rewrite/stale_declarations.h"

namespace scopelens {
namespace {

class Editor : public GraphEditor {
public:
    using GraphEditor::GraphEditor;

    void operator()(const edit::SortNodes& edit)
    {
        if (m_orders.empty())
            m_orders = sortedScopes(model, names);
        nodesOf(edit.scope) = m_orders.at(edit.scope);
    }

    void operator()(const edit::ReturnThroughIdentity& edit)
    {
        const std::string name = nameOf(edit.output);
        setRead(draft, names[edit.output], compute(before(edit.output), "Identity", {name}, {}, fresh.like(name)));
    }

    void operator()(const edit::RenameValue& edit)
    {
        const auto [renamed, isNew] = m_renamed.try_emplace(edit.value);
        if (isNew) {
            renamed->second = edit.name.empty() ? fresh.like(model[edit.value].name) : edit.name;
            renameEverywhere(draft, *report.resolved, edit.value, renamed->second);
        }
        chosenName = renamed->second;
    }

    void operator()(const edit::RenameNode& edit)
    {
        chosenName = fresh.like(model[edit.node].name);
        draft.renameNode(edit.node, chosenName);
    }

    void operator()(const edit::Redirect& edit)
    {
        const Read& read = names[edit.read];
        const std::string name(model[edit.value].name);
        // Callers know the model's outputs by their names.
        if (!read.node && read.scope == Model::main)
            compute(before(edit.read), "Identity", {name}, {}, nameOf(edit.read));
        else
            setRead(draft, read, name);
    }

    void operator()(const edit::CastOperand& edit)
    {
        const Read& read = names[edit.read];
        if (!m_cast.insert(edit.read).second)
            return;
        setRead(draft, read, cast(before(edit.read), nameOf(edit.read), edit.element));
        if (!read.node)
            declareOutputAs(read, edit.element);
    }

    void operator()(const edit::CastBorder& edit)
    {
        const Value& value = model[edit.value];
        const std::string name(value.name);
        Type type = report.types[edit.value].type;
        const std::string inner = fresh.take(name + '_' + elementName(type.element));
        if (value.kind == ValueKind::Input) {
            cast(startOf(Model::main), name, std::exchange(type.element, edit.element), inner);
            draft.declare(Model::main, name, withoutFormulas(type));
        } else {
            renameEverywhere(draft, *report.resolved, edit.value, inner);
            cast({Model::main}, inner, edit.element, name);
        }
        for (const ReadId id : names.readsOf(edit.value)) {
            const bool leavesModel = !names[id].node && names[id].scope == Model::main;
            setRead(draft, names[id], leavesModel ? name : inner);
            if (leavesModel)
                declareOutputAs(names[id], edit.element);
        }
    }

    void operator()(const edit::StoreShape& edit)
    {
        const Position position = before(edit.read);
        const NodeId node = names[edit.read].node;
        std::string sizes;
        if (edit.copied.empty()) {
            sizes = integers(position, edit.sizes);
        } else {
            const std::string shape = compute(position, "Shape", {nameOf(names.input(node, 0))});
            std::vector<std::string> parts;
            for (std::size_t index = 0; index < edit.sizes.size(); ++index) {
                const auto axis = edit.copied.find(index);
                parts.push_back(axis == edit.copied.end()
                        ? integers(position, {edit.sizes[index]})
                        : compute(position, "Gather", {shape, integers(position, {axis->second})}));
            }
            sizes = compute(position, "Concat", parts, {Attribute::integer("axis", 0)});
        }
        setRead(draft, names[edit.read], sizes);
        m_pruner.release(edit.read);
    }

    void operator()(const edit::SetTensor& edit)
    {
        const Value& value = model[edit.value];
        draft.setTensor(edit.value, *edit.tensor);
        if (value.declared.known())
            draft.declare(value.scope, value.name, edit.tensor->type());
        if (value.node)
            return;
        if (std::vector<ValueId>& stored = initializersOf(value.scope); !value.tensor)
            stored.push_back(edit.value);
        // Before IR 4, a graph lists its initializers among its inputs.
        if (value.kind == ValueKind::Input && model.irVersion >= 4)
            std::erase(inputsOf(value.scope), edit.value);
    }

    void operator()(const edit::Bypass& edit)
    {
        const ReadId source = names.input(edit.node, 0);
        const ValueId result = model[edit.node].outputs.front();
        for (const ReadId read : names.readsOf(result)) {
            if (names[read].node)
                setRead(draft, names[read], nameOf(source));
        }
        // A graph keeps the names of its outputs, and must make them itself.
        if (isReturned(names, result))
            compute(before(edit.node), "Identity", {nameOf(source)}, {}, std::string(model[result].name));
        if (!names.readsOf(result).empty())
            m_pruner.retain(names[source].value);
        m_pruner.remove(edit.node);
    }

    void operator()(const edit::DropOutput& edit)
    {
        draft.eraseScopeOutput(Model::main, edit.slot);
        m_pruner.release(names.output(Model::main, edit.slot));
        m_dropsInputs = true;
    }

    void operator()(const edit::Declare& edit) { draft.declare(edit.scope, edit.name, edit.type); }
    void operator()(const edit::OpenShapes& edit) { openShapesFrom(draft, report, edit.value, m_opened); }
    void operator()(const edit::DropStaleTypes& edit) { dropStaleTypesFrom(draft, report, edit.value, m_opened); }
    void operator()(const edit::SetAttribute& edit) { draft.setAttribute(edit.node, edit.attribute); }
    void operator()(const edit::SetIrVersion& edit) { draft.setIrVersion(edit.version); }
    void operator()(const edit::AddImport& edit) { importsOf(edit.function).push_back(edit.opset); }
    void operator()(const edit::DropInput& edit) { std::erase(inputsOf(model[edit.value].scope), edit.value); }
    void operator()(const edit::DropInitializer& edit)
    {
        std::erase(initializersOf(model[edit.value].scope), edit.value);
    }
    void operator()(const edit::ResizeSlots& edit) { draft.resizeSlots(edit.node, edit.inputs, edit.outputs); }
    void operator()(const edit::Extract& edit) { extractInto(draft, report, edit); }
    void operator()(const edit::FoldIfs&) { foldIfsInto(draft, report); }
    void operator()(const edit::Expose& edit) { chosenName = expose(*this, edit); }
    void operator()(const edit::ScanToLoop& edit) { turnScanIntoLoop(*this, edit.node); }
    void operator()(const edit::Flatten& edit) { flattenNode(*this, edit.node); }

    void finish()
    {
        m_pruner.finish(m_dropsInputs);
        store();
    }

    std::string chosenName;

private:
    void declareOutputAs(const Read& output, ElementType element)
    {
        Type type = model[output.scope].outputs[output.slot].type;
        type.kind = Type::Kind::Tensor;
        type.element = element;
        draft.declareOutput(output.scope, output.slot, type);
    }

    Pruner m_pruner{*this};
    bool m_dropsInputs = false;
    std::map<ScopeId, std::vector<NodeId>> m_orders;
    std::map<ValueId, std::string> m_renamed;
    std::set<ReadId> m_cast;
    std::unordered_set<ValueId> m_opened;
};

} // namespace

Copy applyEdits(std::shared_ptr<const Report> report, std::span<const Edit> edits, const CopyOptions& options)
{
    requireCopyable(report->model());
    Draft draft(report->model());
    Editor editor(*report, draft);
    Texts names;
    for (const Edit& edit : edits) {
        options.progress.checkpoint();
        std::visit(editor, edit);
        names.append(editor.chosenName.empty() ? Text() : Text::name(std::exchange(editor.chosenName, {})));
    }
    editor.finish();
    auto [model, ids] = draft.finish(options.progress);
    const auto resolved = std::make_shared<ResolvedModel>(std::move(model), options.grouping);
    return {std::move(report), makeReport(resolved, {.progress = options.progress}), std::move(ids), names};
}

Texts extendCopy(Copy& copy, std::span<const Edit> edits, const CopyOptions& options)
{
    if (edits.empty())
        return {};
    const Copy next = applyEdits(copy.report, edits, options);
    copy.continueWith(next);
    return next.summary;
}

} // namespace scopelens
