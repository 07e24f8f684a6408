#include "model/rewrite/graph_editor.h"

#include "model/onnx/tensors/tensor_data.h"

namespace scopelens {
namespace {

TensorData integerTensor(const std::vector<std::int64_t>& dims, const std::vector<std::int64_t>& numbers)
{
    return TensorData::ofValues(ElementType::Int64, dims, [&](std::uint64_t index) {
        return static_cast<long double>(numbers[index]);
    }).value();
}

} // namespace

void GraphEditor::insert(Position position, NodeId node)
{
    nodesOf(position.scope);
    m_inserted[{position.scope, position.before}].push_back(node);
}

std::string GraphEditor::compute(Position position, std::string_view opType, const std::vector<std::string>& inputs,
    const std::vector<Attribute>& attributes, const std::string& result)
{
    std::string name = result.empty() ? fresh.like(lowered(opType)) : result;
    insert(position, draft.addNode(opType, inputs, name, attributes));
    return name;
}

std::string GraphEditor::constant(Position position, const TensorData& tensor)
{
    std::string name = fresh.like("constant");
    insert(position, draft.addConstant(name, tensor));
    return name;
}

std::string GraphEditor::integer(Position position, std::int64_t number)
{
    return constant(position, integerTensor({}, {number}));
}

std::string GraphEditor::integers(Position position, const std::vector<std::int64_t>& numbers)
{
    return constant(position, integerTensor({std::ssize(numbers)}, numbers));
}

std::string GraphEditor::cast(
    Position position, const std::string& input, ElementType element, const std::string& result)
{
    return compute(position, "Cast", {input}, {Attribute::integer("to", static_cast<std::int64_t>(element))},
        result.empty() ? fresh.take(input + '_' + elementName(element)) : result);
}

std::string GraphEditor::unsqueeze(Position position, const std::string& input, std::int64_t axis)
{
    return opsetIn(position.scope) >= 13
        ? compute(position, "Unsqueeze", {input, integers(position, {axis})})
        : compute(position, "Unsqueeze", {input}, {Attribute::integers("axes", {axis})});
}

void GraphEditor::remove(NodeId node)
{
    nodesOf(model[node].scope);
    m_removed.insert(node);
}

std::vector<OpsetImport>& GraphEditor::importsOf(FunctionId function)
{
    return m_imports.try_emplace(function, model.importsOf(function)).first->second;
}

std::int64_t GraphEditor::opsetIn(ScopeId scope) const
{
    std::int64_t version = 0;
    for (const OpsetImport& opset : model.importsOf(model[scope].function))
        version = std::max(version, opset.domain.empty() ? opset.version : 0);
    return version;
}

void GraphEditor::store()
{
    for (auto& [scope, former] : m_nodes) {
        std::vector<NodeId> nodes;
        former.emplace_back();
        for (const NodeId node : former) {
            if (const auto inserted = m_inserted.find({scope, node}); inserted != m_inserted.end())
                extend(nodes, inserted->second);
            if (node && !m_removed.contains(node))
                nodes.push_back(node);
        }
        draft.setNodes(scope, nodes);
    }
    for (const auto& [scope, values] : m_initializers)
        draft.setInitializers(scope, values);
    for (const auto& [scope, values] : m_inputs)
        draft.setInputs(scope, transformed(values, [](ValueId value) { return std::pair(value, Type()); }));
    for (const auto& [function, imports] : m_imports)
        draft.setImports(function, imports);
}

} // namespace scopelens
