#pragma once

#include "model/onnx/writer/draft.h"
#include "model/report/report.h"
#include "model/rewrite/renaming.h"

#include <map>
#include <set>

namespace scopelens {

/// What all edits share: a draft, with what is known of its original. Changes to its lists gather until store().
class GraphEditor {
public:
    GraphEditor(const Report& original, Draft& copy) : report(original), draft(copy) {}

    /// Where new nodes go, in the order in which they are added.
    struct Position {
        ScopeId scope;
        NodeId before; ///< None for the end.
    };
    Position before(NodeId node) const { return {model[node].scope, node}; }
    Position before(ReadId read) const { return {names[read].scope, names[read].node}; }
    Position startOf(ScopeId scope) const
    {
        return {scope, model[scope].nodes.empty() ? NodeId() : model[scope].nodes.front()};
    }

    void insert(Position position, NodeId node);
    /// These add a node, and return the name of its result. Without `result` that is a fresh one.
    std::string compute(Position position, std::string_view opType, const std::vector<std::string>& inputs,
        const std::vector<Attribute>& attributes = {}, const std::string& result = {});
    std::string constant(Position position, const TensorData& tensor);
    std::string integer(Position position, std::int64_t number);
    std::string integers(Position position, const std::vector<std::int64_t>& numbers);
    std::string cast(Position position, const std::string& input, ElementType element, const std::string& result = {});
    std::string unsqueeze(Position position, const std::string& input, std::int64_t axis);

    void remove(NodeId node);
    std::vector<NodeId>& nodesOf(ScopeId scope) { return m_nodes.try_emplace(scope, model[scope].nodes).first->second; }
    std::vector<ValueId>& inputsOf(ScopeId scope)
    {
        return m_inputs.try_emplace(scope, model[scope].inputs).first->second;
    }
    std::vector<ValueId>& initializersOf(ScopeId scope)
    {
        return m_initializers.try_emplace(scope, model[scope].initializers).first->second;
    }
    std::vector<OpsetImport>& importsOf(FunctionId function);

    void store();

    std::string nameOf(ReadId read) const { return std::string(nameRead(model, names[read])); }
    /// Of the default domain.
    std::int64_t opsetIn(ScopeId scope) const;

    const Report& report;
    Draft& draft;
    const Model& model = report.model();
    const Names& names = report.names();
    FreshNames fresh{model};

private:
    std::map<ScopeId, std::vector<NodeId>> m_nodes;
    std::map<std::pair<ScopeId, NodeId>, std::vector<NodeId>> m_inserted;
    std::set<NodeId> m_removed;
    std::map<ScopeId, std::vector<ValueId>> m_inputs;
    std::map<ScopeId, std::vector<ValueId>> m_initializers;
    std::map<FunctionId, std::vector<OpsetImport>> m_imports;
};

} // namespace scopelens
