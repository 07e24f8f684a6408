#include "model/onnx/writer/draft_protos.h"

#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/wire.h"

namespace scopelens {

DraftProtos::DraftProtos(const Model& original)
    : model(make<onnx::ModelProto>()), graphs(original.scopes.size()), nodes(original.nodes.size()),
      definitions(original.values.size()), m_original(original)
{
    if (!parseMessage(original.source->slim, *model))
        throw unreadable("The model is damaged. Download or export it again.");
    indexGraph(Model::main, *model->mutable_graph());
    for (int index = 0; const Training& training : original.training) {
        onnx::TrainingInfoProto& proto = *model->mutable_training_info(index++);
        if (training.initialization)
            indexGraph(training.initialization, *proto.mutable_initialization());
        if (training.algorithm)
            indexGraph(training.algorithm, *proto.mutable_algorithm());
    }
    for (int index = 0; const Function& function : original.functions)
        indexFunction(function, *model->mutable_functions(index++));
}

void DraftProtos::indexGraph(ScopeId id, onnx::GraphProto& graph)
{
    const Scope& scope = m_original[id];
    graphs[id].proto = &graph;
    auto& mentions = graphs[id].mentions;
    for (auto* list : {graph.mutable_input(), graph.mutable_output()}) {
        for (onnx::ValueInfoProto& info : *list)
            mentions[info.name()].border.push_back(&info);
    }
    for (onnx::ValueInfoProto& info : *graph.mutable_value_info())
        mentions[info.name()].infos.push_back(&info);
    for (onnx::TensorAnnotation& annotation : *graph.mutable_quantization_annotation()) {
        mentions[annotation.tensor_name()].annotations.push_back(&annotation);
        for (onnx::StringStringEntryProto& parameter : *annotation.mutable_quant_parameter_tensor_names())
            mentions[parameter.value()].parameters.push_back(&parameter);
    }

    for (int slot = 0; const ValueId input : scope.inputs)
        definitions[input].input = graph.mutable_input(slot++);
    for (int slot = 0; const ValueId value : scope.initializers) {
        if (slot < graph.initializer_size())
            definitions[value].dense = graph.mutable_initializer(slot);
        else
            definitions[value].sparse = graph.mutable_sparse_initializer(slot - graph.initializer_size());
        ++slot;
    }
    for (const NodeId node : scope.nodes) {
        nodes[node] = graph.mutable_node(m_original[node].position);
        for (const ValueId output : m_original[node].results())
            definitions[output].output = &nodes[node]->output(m_original[output].slot);
        for (int index = 0; const Attribute& attribute : m_original[node].attributes)
            indexAttribute(attribute, *nodes[node]->mutable_attribute(index++));
    }
}

void DraftProtos::indexAttribute(const Attribute& attribute, onnx::AttributeProto& proto)
{
    attributes[&attribute] = &proto;
    const auto* bodies = std::get_if<std::vector<ScopeId>>(&attribute.data);
    if (!bodies)
        return;
    for (int index = proto.has_g() ? -1 : 0; const ScopeId body : *bodies) {
        indexGraph(body, index < 0 ? *proto.mutable_g() : *proto.mutable_graphs(index));
        ++index;
    }
}

void DraftProtos::indexFunction(const Function& function, onnx::FunctionProto& proto)
{
    functions.add(&proto);
    auto& graph = *make<onnx::GraphProto>();
    graph.set_name(proto.name());
    graph.mutable_node()->Swap(proto.mutable_node());
    for (const std::string& name : proto.input())
        graph.add_input()->set_name(name);
    for (const std::string& name : proto.output())
        graph.add_output()->set_name(name);
    *graph.mutable_value_info() = valueInfosOf(proto);
    indexGraph(function.body, graph);
    auto& defaults = *m_defaults.emplace_back(make<onnx::NodeProto>())->mutable_attribute();
    defaults = attributeDefaultsOf(proto);
    for (int index = proto.attribute_size(); onnx::AttributeProto& value : defaults)
        indexAttribute(function.attributes[index++], value);
}

template <class Item> void DraftProtos::settleAnnotations(Repeated<Item>* (onnx::GraphProto::*list)())
{
    Table<ScopeId, std::vector<Item*>> lists(graphs.size());
    for (const ScopeId scope : graphs.ids()) {
        for (Item* item : pointersTo(*(graphs[scope].proto->*list)())) {
            if (const ScopeId holder = valueOr(movedAnnotations, item, scope))
                lists[holder].push_back(item);
        }
    }
    for (const ScopeId scope : graphs.ids())
        assignShared(*(graphs[scope].proto->*list)(), lists[scope]);
}

void DraftProtos::restoreFunction(FunctionId id)
{
    onnx::FunctionProto& function = *functions[id];
    onnx::GraphProto& graph = *graphs[m_original[id].body].proto;
    const auto constant = [&](const onnx::TensorProto& named) -> onnx::NodeProto& {
        return *function.add_node() = makeNode("Constant", {}, named.name());
    };
    for (const onnx::TensorProto& tensor : graph.initializer())
        *addAttribute(constant(tensor), "value", onnx::AttributeProto::TENSOR).mutable_t() = tensor;
    for (const onnx::SparseTensorProto& tensor : graph.sparse_initializer())
        *addAttribute(constant(tensor.values()), "sparse_value", onnx::AttributeProto::SPARSE_TENSOR)
             .mutable_sparse_tensor() = tensor;
    for (onnx::NodeProto* node : pointersTo(*graph.mutable_node()))
        function.mutable_node()->UnsafeArenaAddAllocated(node);
    function.clear_input();
    function.clear_output();
    for (const onnx::ValueInfoProto& info : graph.input())
        function.add_input(info.name());
    for (const onnx::ValueInfoProto& info : graph.output())
        function.add_output(info.name());
    setAttributeDefaults(function, m_defaults[id.index()]->attribute());
    setValueInfos(function, graph.value_info());
}

std::string DraftProtos::serialize()
{
    settleAnnotations(&onnx::GraphProto::mutable_value_info);
    settleAnnotations(&onnx::GraphProto::mutable_quantization_annotation);
    for (const FunctionId function : functions.ids())
        restoreFunction(function);
    return model->SerializeAsString();
}

} // namespace scopelens
