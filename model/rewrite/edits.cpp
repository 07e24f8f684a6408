#include "model/rewrite/edits.h"

#include "model/analysis/names/run_order.h"
#include "model/rewrite/extractor.h"
#include "model/rewrite/renaming.h"
#include "model/rewrite/specializer.h"
#include "model/rewrite/stale_declarations.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

class Editor {
public:
    Editor(const Report& report, Draft& draft)
        : m_report(report), m_model(report.model()), m_names(report.names()), m_draft(draft), m_fresh(m_model)
    {}

    void operator()(const edit::SortNodes& edit)
    {
        if (m_orders.empty())
            m_orders = sortedScopes(m_model, m_names);
        m_nodes.try_emplace(edit.scope, m_orders.at(edit.scope));
    }

    void operator()(const edit::ReturnThroughIdentity& edit)
    {
        const Read& read = m_names[edit.output];
        const std::string name(nameRead(m_model, read));
        const std::string result = m_fresh.like(name);
        append(read.scope, m_draft.addIdentity(name, result));
        setRead(m_draft, read, result);
    }

    void operator()(const edit::RenameValue& edit)
    {
        const auto [renamed, isNew] = m_renamed.try_emplace(edit.value);
        if (isNew) {
            renamed->second = m_fresh.like(m_model[edit.value].name);
            renameEverywhere(m_draft, *m_report.resolved, edit.value, renamed->second);
        }
        chosenName = renamed->second;
    }

    void operator()(const edit::RenameNode& edit)
    {
        chosenName = m_fresh.like(m_model[edit.node].name);
        m_draft.renameNode(edit.node, chosenName);
    }

    void operator()(const edit::Redirect& edit)
    {
        const Read& read = m_names[edit.read];
        const std::string name(m_model[edit.value].name);
        // Callers know the model's outputs by their names.
        if (!read.node && read.scope == Model::main)
            append(read.scope, m_draft.addIdentity(name, std::string(nameRead(m_model, read))));
        else
            setRead(m_draft, read, name);
    }

    void operator()(const edit::Declare& edit) { m_draft.declare(edit.scope, edit.name, edit.type); }

    void operator()(const edit::OpenShapes& edit) { openShapesFrom(m_draft, m_report, edit.value, m_opened); }

    void operator()(const edit::DropStaleTypes& edit) { dropStaleTypesFrom(m_draft, m_report, edit.value, m_opened); }

    void operator()(const edit::SetCastType& edit)
    {
        m_draft.setAttribute(*m_model[edit.node].attribute("to"), static_cast<std::int64_t>(edit.element));
    }

    void operator()(const edit::AddImport& edit)
    {
        std::vector<OpsetImport> imports = edit.function ? m_model[edit.function].opsets : m_model.opsets;
        m_imports.try_emplace(edit.function, std::move(imports)).first->second.push_back(edit.opset);
    }

    void operator()(const edit::DropInput& edit) { drop(m_inputs, &Scope::inputs, edit.value); }
    void operator()(const edit::DropInitializer& edit) { drop(m_initializers, &Scope::initializers, edit.value); }

    void operator()(const edit::ResizeSlots& edit) { m_draft.resizeSlots(edit.node, edit.inputs, edit.outputs); }

    void operator()(const edit::Extract& edit) { extractInto(m_draft, m_report, edit); }

    void operator()(const edit::FoldIfs&) { foldIfsInto(m_draft, m_report); }

    void storeLists()
    {
        for (const auto& [scope, nodes] : m_nodes)
            m_draft.setNodes(scope, nodes);
        for (const auto& [scope, values] : m_initializers)
            m_draft.setInitializers(scope, values);
        for (const auto& [scope, values] : m_inputs) {
            std::vector<std::pair<ValueId, Type>> inputs;
            for (const ValueId value : values)
                inputs.emplace_back(value, Type());
            m_draft.setInputs(scope, inputs);
        }
        for (const auto& [function, imports] : m_imports)
            m_draft.setImports(function, imports);
    }

    std::string chosenName;

private:
    using ValueLists = std::map<ScopeId, std::vector<ValueId>>;

    void append(ScopeId scope, NodeId node)
    {
        m_nodes.try_emplace(scope, m_model[scope].nodes).first->second.push_back(node);
    }

    void drop(ValueLists& lists, std::vector<ValueId> Scope::* list, ValueId value) const
    {
        const ScopeId scope = m_model[value].scope;
        std::erase(lists.try_emplace(scope, m_model[scope].*list).first->second, value);
    }

    const Report& m_report;
    const Model& m_model;
    const Names& m_names;
    Draft& m_draft;
    FreshNames m_fresh;
    std::map<ScopeId, std::vector<NodeId>> m_orders;
    std::map<ValueId, std::string> m_renamed;
    std::unordered_set<ValueId> m_opened;

    // Only the lists that have changed.
    std::map<ScopeId, std::vector<NodeId>> m_nodes;
    ValueLists m_inputs;
    ValueLists m_initializers;
    std::map<FunctionId, std::vector<OpsetImport>> m_imports;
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
    editor.storeLists();
    auto [model, ids] = draft.finish(options.progress);
    const auto resolved = std::make_shared<ResolvedModel>(std::move(model), options.grouping);
    return {std::move(report), makeReport(resolved, {.progress = options.progress}), std::move(ids), names};
}

} // namespace scopelens
