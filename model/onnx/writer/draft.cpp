#include "model/onnx/writer/draft.h"

#include "model/onnx/proto_types.h"
#include "model/onnx/reader.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/writer/draft_protos.h"
#include "model/onnx/writer/splice.h"

namespace scopelens {
namespace {

void resizeNames(Repeated<std::string>& names, int size)
{
    while (names.size() > size)
        names.RemoveLast();
    while (names.size() < size)
        names.Add();
}

/// Keeps the denotations, where the type stays a tensor of the same rank.
void retype(onnx::ValueInfoProto& info, const Type& type)
{
    const Type old = toType(info.type());
    const onnx::TypeProto fresh = toProto(type);
    if (type.kind != Type::Kind::Tensor || old.kind != type.kind || !old.shape || !type.shape
        || old.shape->size() != type.shape->size()) {
        *info.mutable_type() = fresh;
        return;
    }
    auto& tensor = *info.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(fresh.tensor_type().elem_type());
    for (int axis = 0; auto& dimension : *tensor.mutable_shape()->mutable_dim()) {
        dimension.clear_dim_value();
        dimension.clear_dim_param();
        dimension.MergeFrom(fresh.tensor_type().shape().dim(axis++));
    }
}

template <class Item> Item& insertAt(Repeated<Item>& list, int slot)
{
    Item& item = *list.Add();
    for (int index = list.size() - 1; slot >= 0 && index > slot; --index)
        list.SwapElements(index, index - 1);
    return item;
}

void describe(onnx::ValueInfoProto& proto, const ValueInfo& info)
{
    proto.set_name(info.name);
    if (info.type.known())
        retype(proto, info.type);
}

} // namespace

Draft::Draft(const Model& original) : m_model(original), m_protos(std::make_unique<DraftProtos>(original))
{}

Draft::~Draft() = default;

void Draft::renameDefinition(ValueId value, const std::string& name)
{
    const DraftProtos::Definition& definition = m_protos->definitions[value];
    if (m_model[value].node)
        m_protos->nodes[m_model[value].node]->set_output(m_model[value].slot, name);
    if (definition.input)
        definition.input->set_name(name);
    if (definition.dense)
        definition.dense->set_name(name);
    if (definition.sparse)
        definition.sparse->mutable_values()->set_name(name);
}

void Draft::renameNode(NodeId node, const std::string& name)
{
    m_protos->nodes[node]->set_name(name);
}

void Draft::setNodeInput(NodeId node, int slot, const std::string& name)
{
    m_protos->nodes[node]->set_input(slot, name);
}

void Draft::setScopeOutput(ScopeId scope, int slot, const std::string& name)
{
    m_protos->graphs[scope].proto->mutable_output(slot)->set_name(name);
}

void Draft::resizeSlots(NodeId node, int inputs, int outputs)
{
    resizeNames(*m_protos->nodes[node]->mutable_input(), inputs);
    resizeNames(*m_protos->nodes[node]->mutable_output(), outputs);
}

void Draft::declare(ScopeId scope, std::string_view name, const Type& type)
{
    DraftProtos::Graph& graph = m_protos->graphs[scope];
    DraftProtos::Mentions& mentions = graph.mentions[std::string(name)];
    if (!type.known()) {
        for (const onnx::ValueInfoProto* info : mentions.infos)
            m_protos->movedAnnotations[info] = {};
        return;
    }
    if (mentions.infos.empty() && (mentions.border.empty() || m_model[scope].kind == ScopeKind::Function))
        mentions.infos.emplace_back(graph.proto->add_value_info())->set_name(std::string(name));
    for (const auto* list : {&mentions.border, &mentions.infos}) {
        for (onnx::ValueInfoProto* info : *list)
            retype(*info, type);
    }
}

void Draft::renameAnnotations(ScopeId scope, std::string_view name, const std::string& newName)
{
    const DraftProtos::Mentions& mentions = m_protos->graphs[scope].mentions[std::string(name)];
    for (onnx::ValueInfoProto* info : mentions.infos)
        info->set_name(newName);
    for (onnx::TensorAnnotation* annotation : mentions.annotations)
        annotation->set_tensor_name(newName);
    for (onnx::StringStringEntryProto* parameter : mentions.parameters)
        parameter->set_value(newName);
}

void Draft::moveAnnotations(ScopeId scope, std::string_view name, ScopeId target)
{
    const DraftProtos::Mentions& mentions = m_protos->graphs[scope].mentions[std::string(name)];
    for (const onnx::ValueInfoProto* info : mentions.infos)
        m_protos->movedAnnotations[info] = target;
    for (const onnx::TensorAnnotation* annotation : mentions.annotations)
        m_protos->movedAnnotations[annotation] = target;
}

void Draft::declareOutput(ScopeId scope, int slot, const Type& type)
{
    retype(*m_protos->graphs[scope].proto->mutable_output(slot), type);
}

void Draft::insertNodeInput(NodeId node, int slot, const std::string& name)
{
    insertAt(*m_protos->nodes[node]->mutable_input(), slot) = name;
}

void Draft::insertNodeOutput(NodeId node, int slot, const std::string& name)
{
    insertAt(*m_protos->nodes[node]->mutable_output(), slot) = name;
}

void Draft::insertScopeInput(ScopeId scope, int slot, const ValueInfo& input)
{
    describe(insertAt(*m_protos->graphs[scope].proto->mutable_input(), slot), input);
}

void Draft::insertScopeOutput(ScopeId scope, int slot, const ValueInfo& output)
{
    describe(insertAt(*m_protos->graphs[scope].proto->mutable_output(), slot), output);
}

void Draft::eraseNodeOutput(NodeId node, int slot)
{
    m_protos->nodes[node]->mutable_output()->DeleteSubrange(slot, 1);
}

void Draft::eraseScopeInput(ScopeId scope, int slot)
{
    m_protos->graphs[scope].proto->mutable_input()->DeleteSubrange(slot, 1);
}

void Draft::eraseScopeOutput(ScopeId scope, int slot)
{
    m_protos->graphs[scope].proto->mutable_output()->DeleteSubrange(slot, 1);
}

void Draft::setNodes(ScopeId scope, std::span<const NodeId> nodes)
{
    const std::vector<onnx::NodeProto*> protos = transformed(nodes, [&](NodeId node) { return m_protos->nodes[node]; });
    assignShared(*m_protos->graphs[scope].proto->mutable_node(), protos);
}

void Draft::setInitializers(ScopeId scope, std::span<const ValueId> values)
{
    std::vector<onnx::TensorProto*> dense;
    std::vector<onnx::SparseTensorProto*> sparse;
    for (const ValueId value : values) {
        if (const DraftProtos::Definition& definition = m_protos->definitions[value]; definition.dense)
            dense.push_back(definition.dense);
        else
            sparse.push_back(definition.sparse);
    }
    assignShared(*m_protos->graphs[scope].proto->mutable_initializer(), dense);
    assignShared(*m_protos->graphs[scope].proto->mutable_sparse_initializer(), sparse);
}

void Draft::setInputs(ScopeId scope, std::span<const std::pair<ValueId, Type>> inputs)
{
    std::vector<onnx::ValueInfoProto*> protos;
    for (const auto& [value, type] : inputs) {
        DraftProtos::Definition& definition = m_protos->definitions[value];
        if (!definition.input) {
            definition.input = m_protos->make<onnx::ValueInfoProto>();
            definition.input->set_name(std::string(m_model[value].name));
        }
        if (type.known())
            retype(*definition.input, type);
        protos.push_back(definition.input);
    }
    assignShared(*m_protos->graphs[scope].proto->mutable_input(), protos);
}

void Draft::setOutputs(ScopeId scope, std::span<const ValueInfo> outputs)
{
    onnx::GraphProto& graph = *m_protos->graphs[scope].proto;
    std::unordered_map<std::string_view, onnx::ValueInfoProto*> former;
    for (onnx::ValueInfoProto& info : *graph.mutable_output())
        former.emplace(info.name(), &info);
    std::vector<onnx::ValueInfoProto*> protos;
    for (const ValueInfo& output : outputs) {
        onnx::ValueInfoProto& info = *protos.emplace_back(m_protos->make<onnx::ValueInfoProto>());
        if (const auto found = former.find(output.name); found != former.end())
            info = *found->second;
        info.set_name(output.name);
        retype(info, output.type);
    }
    assignShared(*graph.mutable_output(), protos);
}

void Draft::setIrVersion(std::int64_t version)
{
    m_protos->model->set_ir_version(version);
}

void Draft::bindAttribute(NodeId node, const Attribute& attribute, const Attribute* value)
{
    onnx::AttributeProto* proto = m_protos->attributes.at(&attribute);
    if (value) {
        *proto = *m_protos->attributes.at(value);
        proto->set_name(attribute.name);
        return;
    }
    std::vector<onnx::AttributeProto*> others = pointersTo(*m_protos->nodes[node]->mutable_attribute());
    std::erase(others, proto);
    assignShared(*m_protos->nodes[node]->mutable_attribute(), others);
}

void Draft::setImports(FunctionId function, std::span<const OpsetImport> imports)
{
    auto& list =
        function ? *m_protos->functions[function]->mutable_opset_import() : *m_protos->model->mutable_opset_import();
    Repeated<onnx::OperatorSetIdProto> fresh;
    for (const OpsetImport& import : imports) {
        const auto former = std::ranges::find_if(list, [&](const onnx::OperatorSetIdProto& each) {
            return toDomain(each.domain()) == import.domain && each.version() == import.version;
        });
        onnx::OperatorSetIdProto& entry = *fresh.Add();
        entry.set_domain(import.domain);
        entry.set_version(import.version);
        if (former != list.end())
            entry = *former;
    }
    list = fresh;
}

void Draft::keepFunctions(const std::function<bool(FunctionId)>& keeps)
{
    std::vector<onnx::FunctionProto*> kept;
    for (const FunctionId function : m_model.functions.ids()) {
        if (keeps(function))
            kept.push_back(m_protos->functions[function]);
    }
    assignShared(*m_protos->model->mutable_functions(), kept);
}

void Draft::makeMain(ScopeId scope)
{
    onnx::GraphProto* graph = m_protos->graphs[scope].proto;
    if (graph->name().empty())
        graph->set_name("main");
    m_protos->model->unsafe_arena_set_allocated_graph(graph);
    assignShared(*m_protos->model->mutable_training_info(), {});
}

Draft::Result Draft::finish(const Progress& progress)
{
    const std::unique_ptr<DraftProtos> protos = std::move(m_protos);
    try {
        const auto copy = readInPlaceOf(m_model, splice(protos->serialize(), *m_model.source), progress);
        return {copy, findIds(*protos, m_model, *copy)};
    } catch (const Error& refusal) {
        throw refusal.about(QString::fromStdString(m_model.path));
    }
}

} // namespace scopelens
