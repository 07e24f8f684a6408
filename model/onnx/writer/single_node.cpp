#include "model/onnx/writer/single_node.h"

#include "model/onnx/proto_types.h"
#include "model/onnx/schemas.h"
#include "model/onnx/writer/draft_protos.h"

namespace scopelens {

SingleNodeWriter::SingleNodeWriter(const Model& model) : m_model(model), m_protos(std::make_unique<DraftProtos>(model))
{}

SingleNodeWriter::~SingleNodeWriter() = default;

std::string SingleNodeWriter::write(
    NodeId id, std::span<const Type> inputs, std::span<const Attribute* const> attributes) const
{
    // Every runtime that Scopelens can load takes it, so that a limit there hides nothing else.
    constexpr int irVersion = 8;
    const Node& node = m_model[id];
    onnx::ModelProto model;
    model.set_ir_version(irVersion);
    onnx::OperatorSetIdProto& opset = *model.add_opset_import();
    opset.set_domain(std::string(node.domain));
    opset.set_version(opsetOf(m_model, id).value_or(1));
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name("node");
    onnx::NodeProto& proto = *graph.add_node() = makeNode(node.opType, {});
    proto.set_domain(std::string(node.domain));
    for (const Type& type : inputs) {
        const std::string name = type.known() ? "in" + std::to_string(proto.input_size()) : "";
        proto.add_input(name);
        if (type.known()) {
            onnx::ValueInfoProto& input = *graph.add_input();
            input.set_name(name);
            *input.mutable_type() = toProto(type);
        }
    }
    for (const ValueId output : node.outputs) {
        proto.add_output(output ? "out" + std::to_string(proto.output_size()) : "");
        if (output)
            graph.add_output()->set_name(*proto.output().rbegin());
    }
    for (std::size_t index = 0; index < attributes.size(); ++index) {
        if (attributes[index])
            (*proto.add_attribute() = *m_protos->attributes.at(attributes[index]))
                .set_name(node.attributes[index].name);
    }
    model.DiscardUnknownFields();
    return model.SerializeAsString();
}

} // namespace scopelens
