#include "model/rewrite/renaming.h"

namespace scopelens {

FreshNames::FreshNames(const Model& model)
{
    for (const Value& value : model.values)
        m_taken.emplace(value.name);
    for (const Node& node : model.nodes) {
        m_taken.emplace(node.name);
        for (const std::string_view input : node.inputs)
            m_taken.emplace(input);
    }
    for (const Scope& scope : model.scopes) {
        for (const auto* infos : {&scope.outputs, &scope.valueInfos}) {
            for (const ValueInfo& info : *infos)
                m_taken.insert(info.name);
        }
    }
}

std::string FreshNames::like(std::string_view stem)
{
    const std::string& kept = *m_taken.emplace(stem).first;
    for (int& number = m_lastNumbers[kept];;) {
        if (const auto [name, isNew] = m_taken.insert(kept + '_' + std::to_string(++number)); isNew)
            return *name;
    }
}

void setRead(Draft& draft, const Read& read, const std::string& name)
{
    if (read.node)
        draft.setNodeInput(read.node, read.slot, name);
    else
        draft.setScopeOutput(read.scope, read.slot, name);
}

void renameEverywhere(Draft& draft, const ResolvedModel& resolved, ValueId id, const std::string& name)
{
    const Value& value = resolved.model[id];
    draft.renameDefinition(id, name);
    std::unordered_set<ScopeId> annotating{value.scope};
    for (const ReadId read : resolved.names.readsOf(id)) {
        setRead(draft, resolved.names[read], name);
        for (ScopeId scope = resolved.names[read].scope; scope && annotating.insert(scope).second;)
            scope = resolved.model[scope].parent;
    }
    for (const ScopeId scope : annotating)
        draft.renameAnnotations(scope, value.name, name);
}

void separateNodeNames(Draft& draft, const Model& model, FreshNames& fresh, std::span<const NodeId> nodes)
{
    std::unordered_set<std::string_view> seen;
    for (const NodeId node : nodes) {
        if (!model[node].name.empty() && !seen.insert(model[node].name).second)
            draft.renameNode(node, fresh.like(model[node].name));
    }
}

} // namespace scopelens
