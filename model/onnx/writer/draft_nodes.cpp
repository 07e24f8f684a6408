// The nodes, attributes and tensors that a draft makes anew.
#include "model/onnx/proto_types.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/onnx/writer/draft.h"
#include "model/onnx/writer/draft_protos.h"

namespace scopelens {
namespace {

void storeTensor(const TensorData& tensor, onnx::TensorProto& proto)
{
    writeType(tensor.type(), proto);
    for (const std::string& text : tensor.strings())
        proto.add_string_data(text);
    if (tensor.isNumeric())
        proto.set_raw_data(tensor.bytes());
}

void storeAsValue(const TensorData& tensor, onnx::NodeProto& constant)
{
    constant.clear_attribute();
    storeTensor(tensor, *addAttribute(constant, "value", onnx::AttributeProto::TENSOR).mutable_t());
}

using Rename = std::function<std::string(const std::string&)>;

void renameWithin(onnx::NodeProto& node, const Rename& rename);

void renameWithin(onnx::GraphProto& graph, const Rename& rename)
{
    for (auto* list : {graph.mutable_input(), graph.mutable_output(), graph.mutable_value_info()}) {
        for (onnx::ValueInfoProto& info : *list)
            info.set_name(rename(info.name()));
    }
    for (onnx::TensorProto& tensor : *graph.mutable_initializer())
        tensor.set_name(rename(tensor.name()));
    for (onnx::SparseTensorProto& tensor : *graph.mutable_sparse_initializer())
        tensor.mutable_values()->set_name(rename(tensor.values().name()));
    for (onnx::NodeProto& node : *graph.mutable_node())
        renameWithin(node, rename);
}

void renameWithin(onnx::NodeProto& node, const Rename& rename)
{
    for (auto* list : {node.mutable_input(), node.mutable_output()}) {
        for (std::string& name : *list)
            name = rename(name);
    }
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g())
            renameWithin(*attribute.mutable_g(), rename);
        for (onnx::GraphProto& graph : *attribute.mutable_graphs())
            renameWithin(graph, rename);
    }
}

} // namespace

onnx::NodeProto makeNode(std::string_view opType, const std::vector<std::string>& inputs, const std::string& output)
{
    onnx::NodeProto node;
    node.set_op_type(std::string(opType));
    for (const std::string& input : inputs)
        node.add_input(input);
    if (!output.empty())
        node.add_output(output);
    return node;
}

onnx::AttributeProto& addAttribute(onnx::NodeProto& node, const char* name, onnx::AttributeProto::AttributeType type)
{
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    attribute.set_type(type);
    return attribute;
}

NodeId Draft::addNode(std::string_view opType, const std::vector<std::string>& inputs, const std::string& output,
    const std::vector<Attribute>& attributes)
{
    auto* node = m_protos->make<onnx::NodeProto>();
    *node = makeNode(opType, inputs, output);
    for (const Attribute& attribute : attributes)
        *node->add_attribute() = toProto(m_model, attribute);
    return m_protos->nodes.add(node);
}

NodeId Draft::addConstant(const std::string& output, const TensorData& tensor)
{
    const NodeId node = addNode("Constant", {}, output);
    storeAsValue(tensor, *m_protos->nodes[node]);
    return node;
}

NodeId Draft::cloneNode(NodeId node, const std::string& name, const Rename& rename)
{
    auto* clone = m_protos->make<onnx::NodeProto>();
    *clone = *m_protos->nodes[node];
    clone->set_name(name);
    renameWithin(*clone, rename);
    return m_protos->nodes.add(clone);
}

void Draft::setTensor(ValueId value, const TensorData& tensor)
{
    if (m_model[value].node)
        return storeAsValue(tensor, *m_protos->nodes[m_model[value].node]);
    DraftProtos::Definition& definition = m_protos->definitions[value];
    definition.dense = m_protos->make<onnx::TensorProto>();
    definition.dense->set_name(std::string(m_model[value].name));
    storeTensor(tensor, *definition.dense);
    definition.sparse = nullptr;
}

void Draft::setOperator(NodeId node, std::string_view opType)
{
    onnx::NodeProto& proto = *m_protos->nodes[node];
    proto.set_op_type(std::string(opType));
    std::vector<onnx::AttributeProto*> graphs = pointersTo(*proto.mutable_attribute());
    std::erase_if(graphs, [](const onnx::AttributeProto* attribute) { return !attribute->has_g(); });
    assignShared(*proto.mutable_attribute(), graphs);
}

void Draft::setAttribute(NodeId node, const Attribute& attribute)
{
    const Attribute* former = m_model[node].attribute(attribute.name);
    *(former ? m_protos->attributes.at(former) : m_protos->nodes[node]->add_attribute()) = toProto(m_model, attribute);
}

} // namespace scopelens
