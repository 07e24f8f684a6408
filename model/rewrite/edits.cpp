#include "model/rewrite/edits.h"

#include "model/analysis/run_order.h"
#include "model/rewrite/renaming.h"
#include "model/rewrite/stale_declarations.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

/// Each edit returns the name that it has made up, if any.
class Editor {
public:
    Editor(const Report& report, Draft& draft)
        : m_report(report), m_model(report.model()), m_names(report.names()), m_draft(draft), m_fresh(m_model)
    {}

    std::string operator()(const edit::SortNodes& edit)
    {
        if (m_orders.empty())
            m_orders = sortedScopes(m_model, m_names);
        m_nodes.try_emplace(edit.scope, m_orders.at(edit.scope));
        return {};
    }

    std::string operator()(const edit::ReturnThroughIdentity& edit)
    {
        const Read& read = m_names[edit.output];
        const std::string name(nameRead(m_model, read));
        const std::string result = m_fresh.like(name);
        append(read.scope, m_draft.addIdentity(name, result));
        setRead(m_draft, read, result);
        return {};
    }

    std::string operator()(const edit::RenameValue& edit)
    {
        const auto [renamed, isNew] = m_renamed.try_emplace(edit.value);
        if (isNew) {
            renamed->second = m_fresh.like(m_model[edit.value].name);
            renameEverywhere(m_draft, *m_report.resolved, edit.value, renamed->second);
        }
        return renamed->second;
    }

    std::string operator()(const edit::RenameNode& edit)
    {
        std::string name = m_fresh.like(m_model[edit.node].name);
        m_draft.renameNode(edit.node, name);
        return name;
    }

    std::string operator()(const edit::Redirect& edit)
    {
        const Read& read = m_names[edit.read];
        const std::string name(m_model[edit.value].name);
        // Callers know the model's outputs by their names.
        if (!read.node && read.scope == Model::main)
            append(read.scope, m_draft.addIdentity(name, std::string(nameRead(m_model, read))));
        else
            setRead(m_draft, read, name);
        return {};
    }

    std::string operator()(const edit::Declare& edit)
    {
        m_draft.declare(edit.scope, edit.name, edit.type);
        return {};
    }

    std::string operator()(const edit::OpenShapes& edit)
    {
        openShapesFrom(m_draft, m_report, edit.value, m_opened);
        return {};
    }

    std::string operator()(const edit::DropStaleTypes& edit)
    {
        dropStaleTypesFrom(m_draft, m_report, edit.value, m_opened);
        return {};
    }

    std::string operator()(const edit::SetCastType& edit)
    {
        m_draft.setAttribute(*m_model[edit.node].attribute("to"), static_cast<std::int64_t>(edit.element));
        return {};
    }

    std::string operator()(const edit::AddImport& edit)
    {
        std::vector<OpsetImport> imports = edit.function ? m_model[edit.function].opsets : m_model.opsets;
        m_imports.try_emplace(edit.function, std::move(imports)).first->second.push_back(edit.opset);
        return {};
    }

    std::string operator()(const edit::DropInput& edit) { return drop(m_inputs, &Scope::inputs, edit.value); }
    std::string operator()(const edit::DropInitializer& edit)
    {
        return drop(m_initializers, &Scope::initializers, edit.value);
    }

    std::string operator()(const edit::ResizeSlots& edit)
    {
        m_draft.resizeSlots(edit.node, edit.inputs, edit.outputs);
        return {};
    }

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

private:
    using ValueLists = std::map<ScopeId, std::vector<ValueId>>;

    void append(ScopeId scope, NodeId node)
    {
        m_nodes.try_emplace(scope, m_model[scope].nodes).first->second.push_back(node);
    }

    std::string drop(ValueLists& lists, std::vector<ValueId> Scope::* list, ValueId value) const
    {
        const ScopeId scope = m_model[value].scope;
        std::erase(lists.try_emplace(scope, m_model[scope].*list).first->second, value);
        return {};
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

Copy applyRepairs(
    const std::shared_ptr<const Report>& report, std::span<const Repair* const> repairs, const CopyOptions& options)
{
    Draft draft(report->model());
    Editor editor(*report, draft);
    QStringList texts;
    for (const Repair* repair : repairs) {
        options.progress.checkpoint();
        const std::string name = std::visit(editor, repair->edit);
        texts.append(repair->text + (name.empty() ? QString() : ", to " + ticked(name)));
    }
    editor.storeLists();
    Copy copy = copyFrom(report, draft, options);
    copy.summary = texts;
    return copy;
}

} // namespace scopelens
