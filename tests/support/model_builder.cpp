#include "tests/support/model_builder.h"

#include "model/onnx/reader.h"
#include "tests/support/file_forms.h"

#include <onnx/onnx_pb.h>

namespace scopelens::test {
namespace {

void writeType(const QString& text, onnx::TypeProto& proto)
{
    if (text.startsWith("sequence<")) {
        writeType(text.section(u'<', 1).chopped(1), *proto.mutable_sequence_type()->mutable_elem_type());
        return;
    }
    auto& tensor = *proto.mutable_tensor_type();
    const std::string element = text.section(u'[', 0, 0).toStdString();
    for (int number = 1; number <= static_cast<int>(ElementType::Int2) && !tensor.has_elem_type(); ++number) {
        if (elementName(static_cast<ElementType>(number)) == element)
            tensor.set_elem_type(number);
    }
    if (!text.contains(u'['))
        return;
    auto& shape = *tensor.mutable_shape();
    for (const QString& word : text.section(u'[', 1).chopped(1).split(u',', Qt::SkipEmptyParts)) {
        auto& dimension = *shape.add_dim();
        if (word.front().isDigit())
            dimension.set_dim_value(word.toLongLong());
        else if (word != u'?')
            dimension.set_dim_param(word.toStdString());
    }
}

void write(const ValueSpec& spec, onnx::ValueInfoProto& proto)
{
    proto.set_name(spec.name);
    if (!spec.type.empty())
        writeType(QString::fromStdString(spec.type), *proto.mutable_type());
    if (!spec.doc.empty())
        proto.set_doc_string(spec.doc);
}

void write(const Property& property, onnx::StringStringEntryProto& proto)
{
    proto.set_key(property.key);
    proto.set_value(property.value);
}

void write(const ValueSpec& spec, onnx::TensorProto& proto)
{
    onnx::TypeProto type;
    writeType(QString::fromStdString(spec.type), type);
    proto.set_name(spec.name);
    proto.set_data_type(type.tensor_type().elem_type());
    std::size_t bytes = elementBits(static_cast<ElementType>(proto.data_type())) / 8;
    for (const auto& dimension : type.tensor_type().shape().dim()) {
        proto.add_dims(dimension.dim_value());
        bytes *= dimension.dim_value();
    }
    if (spec.externalFile.empty()) {
        proto.set_raw_data(std::string(bytes - spec.lastBytes.size(), '\0') + spec.lastBytes);
    } else {
        proto.set_data_location(onnx::TensorProto::EXTERNAL);
        write(Property{"location", spec.externalFile}, *proto.add_external_data());
    }
}

void write(const OpsetImport& opset, onnx::OperatorSetIdProto& proto)
{
    proto.set_domain(opset.domain);
    proto.set_version(opset.version);
}

void write(const GraphSpec& spec, onnx::GraphProto& proto);
void write(const NodeSpec& spec, onnx::NodeProto& proto);
void write(const AttributeSpec& spec, onnx::AttributeProto& proto);

template <class Specs, class Protos> void writeAll(const Specs& specs, Protos* protos)
{
    for (const auto& spec : specs)
        write(spec, *protos->Add());
}

void write(const AttributeSpec& spec, onnx::AttributeProto& proto)
{
    proto.set_name(spec.name);
    if (const auto* number = std::get_if<int>(&spec.value)) {
        proto.set_type(onnx::AttributeProto::INT);
        proto.set_i(*number);
    } else if (const auto* text = std::get_if<std::string>(&spec.value)) {
        proto.set_type(onnx::AttributeProto::STRING);
        proto.set_s(*text);
    } else if (const auto* numbers = std::get_if<std::vector<std::int64_t>>(&spec.value)) {
        proto.set_type(onnx::AttributeProto::INTS);
        proto.mutable_ints()->Add(numbers->begin(), numbers->end());
    } else if (const auto* graph = std::get_if<GraphSpec>(&spec.value)) {
        proto.set_type(onnx::AttributeProto::GRAPH);
        write(*graph, *proto.mutable_g());
    } else if (const auto* graphs = std::get_if<std::vector<GraphSpec>>(&spec.value)) {
        proto.set_type(onnx::AttributeProto::GRAPHS);
        writeAll(*graphs, proto.mutable_graphs());
    } else if (const auto* reference = std::get_if<Reference>(&spec.value)) {
        proto.set_ref_attr_name(reference->name);
    }
}

void write(const NodeSpec& spec, onnx::NodeProto& proto)
{
    proto.set_op_type(spec.opType);
    proto.set_name(spec.name);
    proto.set_domain(spec.domain);
    for (const std::string& name : spec.inputs)
        proto.add_input(name);
    for (const std::string& name : spec.outputs)
        proto.add_output(name);
    writeAll(spec.attributes, proto.mutable_attribute());
}

void write(const GraphSpec& spec, onnx::GraphProto& proto)
{
    proto.set_name("graph");
    writeAll(spec.inputs, proto.mutable_input());
    writeAll(spec.initializers, proto.mutable_initializer());
    writeAll(spec.nodes, proto.mutable_node());
    writeAll(spec.outputs, proto.mutable_output());
    writeAll(spec.valueInfos, proto.mutable_value_info());
}

/// By its field's number, because ONNX 1.12 does not know attribute_proto.
void addDefault(const AttributeSpec& spec, onnx::FunctionProto& function)
{
    constexpr std::uint32_t number = 11;
    onnx::AttributeProto attribute;
    write(spec, attribute);
    if (!function.MergeFromString(wireField(number, attribute.SerializeAsString())))
        throw std::runtime_error("Cannot add the default of " + spec.name);
}

void write(const FunctionSpec& spec, onnx::FunctionProto& proto)
{
    proto.set_name(spec.name);
    proto.set_domain(spec.domain);
    for (const ValueSpec& input : spec.body.inputs)
        proto.add_input(input.name);
    for (const ValueSpec& output : spec.body.outputs)
        proto.add_output(output.name);
    writeAll(spec.body.nodes, proto.mutable_node());
    for (const AttributeSpec& attribute : spec.attributes) {
        if (std::holds_alternative<std::monostate>(attribute.value))
            proto.add_attribute(attribute.name);
        else
            addDefault(attribute, proto);
    }
}

void collect(GraphSpec& graph, std::vector<GraphSpec*>& graphs)
{
    graphs.push_back(&graph);
    for (NodeSpec& node : graph.nodes) {
        for (AttributeSpec& attribute : node.attributes) {
            if (auto* body = std::get_if<GraphSpec>(&attribute.value)) {
                collect(*body, graphs);
            } else if (auto* bodies = std::get_if<std::vector<GraphSpec>>(&attribute.value)) {
                for (GraphSpec& entry : *bodies)
                    collect(entry, graphs);
            }
        }
    }
}

} // namespace

std::vector<GraphSpec*> graphsOf(ModelSpec& model)
{
    std::vector<GraphSpec*> graphs;
    collect(model.graph, graphs);
    for (FunctionSpec& function : model.functions)
        collect(function.body, graphs);
    return graphs;
}

NodeSpec ifNode(
    std::string condition, std::vector<std::string> outputs, GraphSpec then, GraphSpec otherwise, std::string name)
{
    NodeSpec node{"If", {std::move(condition)}, std::move(outputs), std::move(name)};
    node.attributes.push_back({"then_branch", std::move(then)});
    node.attributes.push_back({"else_branch", std::move(otherwise)});
    return node;
}

GraphSpec returning(const std::string& read, const std::string& output, const std::string& type)
{
    return {.nodes = {{"Identity", {read}, {output}}}, .outputs = {{output, type}}};
}

std::string serialize(const ModelSpec& model)
{
    onnx::ModelProto proto;
    proto.set_ir_version(model.irVersion);
    proto.set_producer_name(model.producer);
    writeAll(model.opsets, proto.mutable_opset_import());
    writeAll(model.metadata, proto.mutable_metadata_props());
    write(model.graph, *proto.mutable_graph());
    for (const FunctionSpec& function : model.functions) {
        onnx::FunctionProto& added = *proto.add_functions();
        write(function, added);
        writeAll(model.opsets, added.mutable_opset_import());
    }
    for (const TrainingSpec& training : model.training) {
        onnx::TrainingInfoProto& added = *proto.add_training_info();
        write(training.algorithm, *added.mutable_algorithm());
        writeAll(training.updateBindings, added.mutable_update_binding());
    }
    return proto.SerializeAsString();
}

void writeModel(const ModelSpec& model, const QString& path)
{
    writeFile(path, serialize(model));
}

std::shared_ptr<const ResolvedModel> resolve(const ModelSpec& model)
{
    return std::make_shared<ResolvedModel>(readModelBytes(serialize(model), "built.onnx"));
}

std::shared_ptr<const ResolvedModel> resolve(const QString& path)
{
    return std::make_shared<ResolvedModel>(readModel(path));
}

} // namespace scopelens::test
