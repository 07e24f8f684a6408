#include "model/onnx/forms/ort_form.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/refusal.h"

#include <onnx/onnx_pb.h>
#include <ort_generated.h>

#include <unordered_map>
#include <unordered_set>

namespace scopelens {
namespace {

constexpr int newestOrtVersion = 6;

/// An absent list is an empty one.
template <class Item> auto itemsOf(const flatbuffers::Vector<Item>* items)
{
    return std::views::iota(0U, items ? items->size() : 0U)
        | std::views::transform([items](unsigned index) { return items->Get(index); });
}

std::string_view viewOf(const flatbuffers::String* text)
{
    return text ? std::string_view(text->c_str(), text->size()) : std::string_view();
}

class OrtTranslator {
public:
    explicit OrtTranslator(const Progress& progress) : m_progress(progress) {}

    OrtForm run(const ort::Model& model) &&
    {
        onnx::ModelProto proto;
        proto.set_ir_version(model.ir_version());
        proto.set_producer_name(copied(model.producer()));
        proto.set_producer_version(copied(model.producer_version()));
        proto.set_domain(copied(model.domain()));
        proto.set_model_version(model.version() == INT64_MAX ? 0 : model.version()); // That stands for none.
        proto.set_doc_string(copied(model.doc()));
        for (const ort::Entry* entry : itemsOf(model.metadata())) {
            onnx::StringStringEntryProto& added = *proto.add_metadata_props();
            added.set_key(copied(entry->key()));
            added.set_value(copied(entry->value()));
        }
        write(*model.graph(), *proto.mutable_graph(), 0);
        proto.mutable_graph()->set_doc_string(copied(model.graph_doc()));
        // The file imports every domain that its runtime knew.
        for (const ort::Import* import : itemsOf(model.imports())) {
            if (!m_domains.contains(viewOf(import->domain())))
                continue;
            onnx::OperatorSetIdProto& added = *proto.add_opset_import();
            added.set_domain(copied(import->domain()));
            added.set_version(import->version());
        }
        return {proto.SerializeAsString(), std::move(m_nodes)};
    }

private:
    /// The parts of a FlatBuffer can share their contents, so a small file may stand for a huge model.
    void spend(std::uint64_t bytes)
    {
        constexpr std::uint64_t overhead = 64;
        m_spent += bytes + overhead;
        if (m_spent > limits::unpackedBytes)
            throw unreadable("Unpacked, the model is larger than the limit of 1 GiB for an .ort file.");
    }

    std::string copied(const flatbuffers::String* text)
    {
        spend(viewOf(text).size());
        return std::string(viewOf(text));
    }

    /// A list of numbers need not be aligned for its type.
    template <class Number, class Field> void copy(const flatbuffers::Vector<Number>* numbers, Field* field)
    {
        const unsigned count = numbers ? numbers->size() : 0;
        spend(std::uint64_t{count} * sizeof(Number));
        for (std::size_t index = 0; index < count; ++index) {
            Number number{};
            std::memcpy(&number, numbers->Data() + index * sizeof(Number), sizeof(Number));
            field->Add(flatbuffers::EndianScalar(number));
        }
    }

    void write(const ort::Type& type, onnx::TypeProto& proto)
    {
        spend(0);
        if (const ort::TensorType* tensor = type.form_as_TensorType()) {
            proto.mutable_tensor_type()->set_elem_type(tensor->element());
            if (tensor->shape())
                write(*tensor->shape(), *proto.mutable_tensor_type()->mutable_shape());
        } else if (const ort::SequenceType* sequence = type.form_as_SequenceType(); sequence && sequence->item()) {
            write(*sequence->item(), *proto.mutable_sequence_type()->mutable_elem_type());
        } else if (const ort::MapType* map = type.form_as_MapType(); map && map->item()) {
            proto.mutable_map_type()->set_key_type(map->key());
            write(*map->item(), *proto.mutable_map_type()->mutable_value_type());
        }
    }

    void write(const ort::Shape& shape, onnx::TensorShapeProto& proto)
    {
        for (const ort::Axis* axis : itemsOf(shape.axes())) {
            spend(0);
            onnx::TensorShapeProto::Dimension& dimension = *proto.add_dim();
            if (axis->extent() && axis->extent()->kind() == ort::ExtentKind::Number)
                dimension.set_dim_value(axis->extent()->number());
            else if (axis->extent() && axis->extent()->kind() == ort::ExtentKind::Symbol)
                dimension.set_dim_param(copied(axis->extent()->symbol()));
        }
    }

    void write(const ort::Tensor& tensor, onnx::TensorProto& proto)
    {
        proto.set_name(copied(tensor.name()));
        proto.set_doc_string(copied(tensor.doc()));
        proto.set_data_type(tensor.element());
        copy(tensor.dims(), proto.mutable_dims());
        for (const flatbuffers::String* text : itemsOf(tensor.texts()))
            proto.add_string_data(copied(text));
        if (const auto* bytes = tensor.bytes()) {
            spend(bytes->size());
            proto.set_raw_data(bytes->data(), bytes->size());
        }
    }

    void write(const ort::Sparse& sparse, onnx::SparseTensorProto& proto)
    {
        if (sparse.values())
            write(*sparse.values(), *proto.mutable_values());
        if (sparse.indices())
            write(*sparse.indices(), *proto.mutable_indices());
        copy(sparse.dims(), proto.mutable_dims());
    }

    void write(const ort::Attribute& attribute, onnx::AttributeProto& proto, int depth)
    {
        using Proto = onnx::AttributeProto;
        proto.set_name(copied(attribute.name()));
        if (Proto::AttributeType_IsValid(attribute.type()))
            proto.set_type(static_cast<Proto::AttributeType>(attribute.type()));
        if (proto.type() == Proto::FLOAT)
            proto.set_f(attribute.real());
        else if (proto.type() == Proto::INT)
            proto.set_i(attribute.integer());
        else if (proto.type() == Proto::STRING)
            proto.set_s(copied(attribute.text()));
        else if (proto.type() == Proto::TENSOR && attribute.tensor())
            write(*attribute.tensor(), *proto.mutable_t());
        else if (proto.type() == Proto::GRAPH && attribute.graph())
            write(*attribute.graph(), *proto.mutable_g(), depth + 1);
        copy(attribute.reals(), proto.mutable_floats());
        copy(attribute.integers(), proto.mutable_ints());
        for (const flatbuffers::String* text : itemsOf(attribute.texts()))
            proto.add_strings(copied(text));
        for (const ort::Tensor* tensor : itemsOf(attribute.tensors()))
            write(*tensor, *proto.add_tensors());
        for (const ort::Graph* graph : itemsOf(proto.type() == Proto::GRAPHS ? attribute.graphs() : nullptr))
            write(*graph, *proto.add_graphs(), depth + 1);
    }

    void write(const ort::Node& node, onnx::NodeProto& proto, int depth)
    {
        m_progress.checkpoint();
        if (m_nodes.size() == limits::nodes)
            throw tooManyNodes();
        RuntimeNode& runtime = m_nodes.emplace_back(RuntimeNode{copied(node.provider()), node.index()});
        for (const flatbuffers::String* name : itemsOf(node.implicit_inputs()))
            runtime.implicitInputs.push_back(copied(name));
        m_domains.insert(viewOf(node.domain()));
        proto.set_name(copied(node.name()));
        proto.set_doc_string(copied(node.doc()));
        proto.set_domain(copied(node.domain()));
        proto.set_op_type(copied(node.op()));
        for (const flatbuffers::String* name : itemsOf(node.inputs()))
            proto.add_input(copied(name));
        for (const flatbuffers::String* name : itemsOf(node.outputs()))
            proto.add_output(copied(name));
        for (const ort::Attribute* attribute : itemsOf(node.attributes()))
            write(*attribute, *proto.add_attribute(), depth);
    }

    void write(const ort::Graph& graph, onnx::GraphProto& proto, int depth)
    {
        if (depth > limits::scopeDepth)
            throw tooDeep(depth);
        for (const ort::Tensor* tensor : itemsOf(graph.initializers()))
            write(*tensor, *proto.add_initializer());
        for (const ort::Sparse* sparse : itemsOf(graph.sparse_initializers()))
            write(*sparse, *proto.add_sparse_initializer());
        for (const ort::Node* node : itemsOf(graph.nodes()))
            write(*node, *proto.add_node(), depth);
        declare(graph, proto);
    }

    /// The file has one list of types for each graph, which also keeps the names that were optimized away.
    void declare(const ort::Graph& graph, onnx::GraphProto& proto)
    {
        std::unordered_map<std::string_view, const ort::Declaration*> declarations;
        for (const ort::Declaration* declaration : itemsOf(graph.declarations())) {
            spend(viewOf(declaration->name()).size());
            declarations.emplace(viewOf(declaration->name()), declaration);
        }
        std::unordered_set<std::string_view> declared{""};
        const auto describe = [&](const flatbuffers::String* name, onnx::ValueInfoProto& info) {
            info.set_name(copied(name));
            declared.insert(viewOf(name));
            if (const auto found = declarations.find(viewOf(name)); found != declarations.end()) {
                info.set_doc_string(copied(found->second->doc()));
                if (found->second->type())
                    write(*found->second->type(), *info.mutable_type());
            }
        };
        for (const flatbuffers::String* name : itemsOf(graph.inputs()))
            describe(name, *proto.add_input());
        for (const flatbuffers::String* name : itemsOf(graph.outputs()))
            describe(name, *proto.add_output());
        for (const ort::Tensor* tensor : itemsOf(graph.initializers()))
            declared.insert(viewOf(tensor->name()));
        for (const ort::Node* node : itemsOf(graph.nodes())) {
            for (const auto* names : {node->inputs(), node->outputs()}) {
                for (const flatbuffers::String* name : itemsOf(names)) {
                    if (!declared.contains(viewOf(name)) && declarations.contains(viewOf(name)))
                        describe(name, *proto.add_value_info());
                }
            }
        }
    }

    const Progress& m_progress;
    std::uint64_t m_spent = 0;
    std::vector<RuntimeNode> m_nodes;
    std::unordered_set<std::string_view> m_domains{"", "ai.onnx"};
};

Error damagedOrt()
{
    return unreadable("The .ort file is damaged or truncated. Download or convert it again.");
}

/// Before the rest is verified, which a newer version need not pass.
void requireKnownVersion(const ort::File& file, flatbuffers::Verifier verifier)
{
    const auto& table = reinterpret_cast<const flatbuffers::Table&>(file);
    if (!table.VerifyTableStart(verifier) || !table.VerifyOffset(verifier, ort::File::VT_VERSION)
        || !verifier.VerifyString(file.version()))
        throw damagedOrt();
    const std::string_view version = viewOf(file.version());
    if (QByteArray(version.data(), std::ssize(version)).toDouble() >= newestOrtVersion + 1)
        throw unreadable("The .ort file has the format version " + excerpt(version) + ", and Scopelens reads up to "
            + std::to_string(newestOrtVersion) + ". Open the .onnx file that it was made from.");
}

void listDepthFirst(const Model& model, ScopeId scope, std::vector<NodeId>& nodes)
{
    for (const NodeId node : model[scope].nodes) {
        nodes.push_back(node);
        for (const ScopeId body : model[node].bodies)
            listDepthFirst(model, body, nodes);
    }
}

} // namespace

bool isOrt(std::string_view head)
{
    return head.size() >= 2 * sizeof(flatbuffers::uoffset_t) && ort::FileBufferHasIdentifier(head.data());
}

OrtForm translateOrt(const ByteSource& file, const Progress& progress)
{
    if (file.size() > limits::unpackedBytes)
        throw unreadable("The file is larger than the limit of 1 GiB for an .ort file. Open the .onnx file instead.");
    const std::string bytes = file.head(file.size());
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    // No table is smaller than its offset, so more of them than that are one table many times over.
    flatbuffers::Verifier verifier(
        data, bytes.size(), 2 * limits::messageDepth, static_cast<flatbuffers::uoffset_t>(bytes.size() / 4));
    if (flatbuffers::ReadScalar<flatbuffers::uoffset_t>(data) > bytes.size() - sizeof(flatbuffers::soffset_t))
        throw damagedOrt();
    const ort::File& root = *ort::GetFile(data);
    requireKnownVersion(root, verifier);
    if (!ort::VerifyFileBuffer(verifier) || !root.model() || !root.model()->graph())
        throw damagedOrt();
    return OrtTranslator(progress).run(*root.model());
}

Table<NodeId, RuntimeNode> runtimeNodesOf(const Model& model, std::vector<RuntimeNode> depthFirst)
{
    std::vector<NodeId> order;
    listDepthFirst(model, Model::main, order);
    if (order.size() != depthFirst.size())
        throw damagedOrt();
    Table<NodeId, RuntimeNode> nodes(model.nodes.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        nodes[order[index]] = std::move(depthFirst[index]);
    return nodes;
}

} // namespace scopelens
