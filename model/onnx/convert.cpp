#include "model/onnx/convert.h"

#include "model/onnx/newer_fields.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/refusal.h"
#include "model/onnx/schemas.h"
#include "model/onnx/source.h"
#include "model/onnx/split_model.h"
#include "model/onnx/tensors/tensor_table.h"
#include "model/onnx/wire.h"
#include "model/support/name_map.h"

#include <map>
#include <tuple>
#include <unordered_map>

namespace scopelens {
namespace {

using onnx::AttributeProto;

OpsetImport toOpset(const onnx::OperatorSetIdProto& opset)
{
    return {std::string(toDomain(opset.domain())), opset.version()};
}

ValueInfo toValueInfo(const onnx::ValueInfoProto& info)
{
    return {info.name(), toType(info.type()), info.doc_string()};
}

/// The types for which it has data, in the order in which they count.
std::vector<AttributeProto::AttributeType> typesHeld(const AttributeProto& proto)
{
    const std::initializer_list<std::pair<bool, AttributeProto::AttributeType>> contents{
        {proto.graphs_size() > 0, AttributeProto::GRAPHS},
        {proto.has_g(), AttributeProto::GRAPH},
        {proto.has_t(), AttributeProto::TENSOR},
        {proto.has_i(), AttributeProto::INT},
        {proto.has_f(), AttributeProto::FLOAT},
        {proto.has_s(), AttributeProto::STRING},
        {proto.has_sparse_tensor(), AttributeProto::SPARSE_TENSOR},
        {proto.has_tp(), AttributeProto::TYPE_PROTO},
        {proto.ints_size() > 0, AttributeProto::INTS},
        {proto.floats_size() > 0, AttributeProto::FLOATS},
        {proto.strings_size() > 0, AttributeProto::STRINGS},
        {proto.tensors_size() > 0, AttributeProto::TENSORS},
        {proto.sparse_tensors_size() > 0, AttributeProto::SPARSE_TENSORS},
        {proto.type_protos_size() > 0, AttributeProto::TYPE_PROTOS},
    };
    std::vector<AttributeProto::AttributeType> held;
    for (const auto& [present, type] : contents) {
        if (present)
            held.push_back(type);
    }
    return held;
}

bool isList(AttributeProto::AttributeType type)
{
    return (type >= AttributeProto::FLOATS && type <= AttributeProto::GRAPHS) || type == AttributeProto::SPARSE_TENSORS
        || type == AttributeProto::TYPE_PROTOS;
}

void parseOrRefuse(std::string_view bytes, google::protobuf::MessageLite& message)
{
    if (!parseMessage(bytes, message))
        throw unreadable("The model is damaged, or a type in it is nested deeper than the limit of "
            + std::to_string(limits::messageDepth) + " parts. Download or export it again.");
}

/// The tables grow while a scope's contents are added, so nothing here keeps a reference across such a call.
class Converter {
public:
    Converter(const Skim& skim, Model& model, ModelSource& source, const Progress& progress)
        : m_model(model), m_source(source), m_tensors(model, source), m_progress(progress), m_nodeCount(skim.nodes)
    {
        m_model.nodes.reserve(skim.nodes);
        m_model.values.reserve(skim.values);
    }

    void run(const onnx::ModelProto& proto, std::span<const std::string_view> mainNodes)
    {
        m_model.irVersion = proto.ir_version();
        m_model.producer = proto.producer_name();
        if (proto.producer_name() == "ONNXModelWriter" || proto.producer_name() == "GlowONNXModelWriter")
            m_model.dialect = proto.producer_name() == "ONNXModelWriter" ? Dialect::Glow : Dialect::GlowWithSaves;
        m_model.producerVersion = proto.producer_version();
        m_model.domain = proto.domain();
        m_model.version = proto.model_version();
        m_model.doc = proto.doc_string();
        m_model.opsets = transformed(proto.opset_import(), toOpset);
        m_model.metadata = toProperties(proto.metadata_props());

        addMainNodes(mainNodes, addScopeOf(proto.graph(), {}));
        for (const auto& training : proto.training_info())
            addTraining(training);
        for (const auto& function : proto.functions())
            addFunction(function);
        linkCalls();
        m_tensors.addNotices();
    }

private:
    std::string_view kept(std::string_view text) { return m_source.kept(text); }

    ScopeId addScope(Scope scope)
    {
        const ScopeId parent = scope.parent;
        if (parent) {
            scope.depth = m_model[parent].depth + 1;
            scope.function = m_model[parent].function;
        }
        const ScopeId id = m_model.scopes.add(std::move(scope));
        if (parent)
            m_model.scopes[parent].children.push_back(id);
        return id;
    }

    void addInput(ScopeId scope, ValueInfo info)
    {
        auto& inputs = m_model.scopes[scope].inputs;
        inputs.push_back(m_model.values.add({.name = kept(info.name),
            .scope = scope,
            .kind = ValueKind::Input,
            .slot = static_cast<int>(inputs.size()),
            .declared = std::move(info.type),
            .doc = kept(info.doc)}));
    }

    ScopeId addGraph(const onnx::GraphProto& graph, Scope scope)
    {
        const ScopeId id = addScopeOf(graph, std::move(scope));
        addNodes(graph.node(), id);
        return id;
    }

    /// All of the graph but its nodes.
    ScopeId addScopeOf(const onnx::GraphProto& graph, Scope scope)
    {
        scope.name = graph.name();
        scope.doc = graph.doc_string();
        scope.metadata = metadataOf(graph);
        scope.outputs = transformed(graph.output(), toValueInfo);
        scope.valueInfos = transformed(graph.value_info(), toValueInfo);
        for (const auto& annotation : graph.quantization_annotation()) {
            for (const auto& parameter : annotation.quant_parameter_tensor_names())
                scope.quantizationParameters.emplace(
                    parameter.value(), Property{parameter.key(), annotation.tensor_name()});
        }
        const ScopeId id = addScope(std::move(scope));
        for (const auto& input : graph.input())
            addInput(id, toValueInfo(input));
        addInitializers(graph, id);
        return id;
    }

    void addInitializers(const onnx::GraphProto& graph, ScopeId id)
    {
        if (graph.initializer_size() + graph.sparse_initializer_size() == 0)
            return;
        Scope& scope = m_model.scopes[id];
        std::unordered_map<std::string_view, ValueId> inputs;
        for (int slot = 0; slot < graph.input_size(); ++slot)
            inputs.emplace(graph.input(slot).name(), scope.inputs[static_cast<std::size_t>(slot)]);

        const auto add = [&](const onnx::TensorProto& named, TensorId tensor, ValueKind kind) {
            const auto input = named.name().empty() ? inputs.end() : inputs.find(named.name());
            if (input != inputs.end() && !m_model[input->second].tensor) {
                m_model.values[input->second].tensor = tensor;
                scope.initializers.push_back(input->second);
                return;
            }
            scope.initializers.push_back(m_model.values.add({.name = kept(named.name()),
                .scope = id,
                .kind = kind,
                .slot = static_cast<int>(scope.initializers.size()),
                .tensor = tensor,
                .doc = kept(named.doc_string())}));
        };
        for (const auto& tensor : graph.initializer())
            add(tensor, m_tensors.add(tensor), ValueKind::Initializer);
        for (const auto& tensor : graph.sparse_initializer())
            add(tensor.values(), m_tensors.add(tensor), ValueKind::SparseInitializer);
    }

    void addNodes(const Repeated<onnx::NodeProto>& nodes, ScopeId scope)
    {
        m_model.scopes[scope].nodes.reserve(static_cast<std::size_t>(nodes.size()));
        const auto keep = [this](const std::string& name) { return kept(name); };
        for (const auto& node : nodes) {
            addNode({.name = kept(node.name()),
                        .opType = kept(node.op_type()),
                        .domain = kept(node.domain()),
                        .overload = kept(overloadOf(node)),
                        .doc = kept(node.doc_string()),
                        .inputs = transformed(node.input(), keep),
                        .outputs = transformed(node.output(), keep)},
                node, scope);
        }
        declareTypes(m_model[scope]);
    }

    void addMainNodes(std::span<const std::string_view> nodes, ScopeId scope)
    {
        m_model.scopes[scope].nodes.reserve(nodes.size());
        NodeText text;
        onnx::NodeProto proto;
        for (const std::string_view bytes : nodes) {
            text.read(bytes);
            if (text.hasOtherFields)
                parseOrRefuse(bytes, proto);
            addNode(text, text.hasOtherFields ? proto : onnx::NodeProto::default_instance(), scope);
        }
        declareTypes(m_model[scope]);
    }

    /// `proto` gives the attributes and the metadata.
    void addNode(const NodeText& text, const onnx::NodeProto& proto, ScopeId scope)
    {
        const NodeId id = m_model.nodes.add({});
        if (id.index() % 4096 == 0)
            m_progress.report(id.index() / static_cast<double>(m_nodeCount));
        Node node{.name = text.name,
            .opType = text.opType,
            .domain = toDomain(text.domain),
            .overload = text.overload,
            .info = operatorInfo(toDomain(text.domain), text.opType),
            .scope = scope,
            .position = static_cast<int>(m_model[scope].nodes.size()),
            .inputs = m_source.keptItems(text.inputs),
            .doc = text.doc,
            .metadata = metadataOf(proto)};
        m_model.scopes[scope].nodes.push_back(id);

        m_outputs.clear();
        for (const std::string_view name : text.outputs) {
            const int slot = static_cast<int>(m_outputs.size());
            m_outputs.push_back(name.empty()
                    ? ValueId()
                    : m_model.values.add({.name = name, .scope = scope, .node = id, .slot = slot}));
        }
        node.outputs = m_source.keptItems(m_outputs);
        node.attributes = transformed(
            proto.attribute(), [&](const AttributeProto& attribute) { return toAttribute(attribute, scope, id); });
        for (const Attribute& attribute : node.attributes) {
            if (const auto* bodies = std::get_if<std::vector<ScopeId>>(&attribute.data))
                node.bodies.insert(node.bodies.end(), bodies->begin(), bodies->end());
        }
        if (node.is("Constant") && !node.outputs.empty() && node.outputs.front())
            m_model.values[node.outputs.front()].tensor = m_tensors.addConstant(node);
        m_model.nodes[id] = std::move(node);
    }

    /// Without an owner, the attribute is a function's default.
    Attribute toAttribute(const AttributeProto& proto, ScopeId scope, NodeId owner)
    {
        // Old files leave the type out, and some writers a zero. Graphs are scopes, whatever it says.
        const std::vector<AttributeProto::AttributeType> held = typesHeld(proto);
        const bool hasGraphs = proto.has_g() || proto.graphs_size() > 0;
        const auto type =
            held.empty() || (!hasGraphs && proto.type() != AttributeProto::UNDEFINED) ? proto.type() : held.front();
        Attribute attribute{.name = proto.name(), .reference = proto.ref_attr_name(), .isList = isList(type)};
        attribute.malformed =
            m_model.irVersion >= 2 && (!proto.has_type() || std::ranges::count(held, proto.type()) != std::ssize(held));
        if (!hasGraphs) {
            if (attribute.reference.empty())
                attribute.data = toData(proto, type);
            return attribute;
        }
        std::vector<ScopeId> bodies;
        const auto addBody = [&](const onnx::GraphProto& graph) {
            bodies.push_back(addGraph(graph,
                {.kind = owner ? ScopeKind::Body : ScopeKind::FunctionDefault,
                    .parent = scope,
                    .owner = owner,
                    .attribute = proto.name(),
                    .index = attribute.isList ? static_cast<int>(bodies.size()) : -1}));
        };
        if (proto.has_g())
            addBody(proto.g());
        for (const auto& graph : proto.graphs())
            addBody(graph);
        attribute.data = std::move(bodies);
        return attribute;
    }

    Attribute::Data toData(const AttributeProto& proto, AttributeProto::AttributeType type)
    {
        const auto addTensor = [&](const auto& tensor) { return m_tensors.add(tensor); };
        switch (type) {
        case AttributeProto::INT:
            return std::vector<std::int64_t>{proto.i()};
        case AttributeProto::FLOAT:
            return std::vector{proto.f()};
        case AttributeProto::STRING:
            return std::vector{proto.s()};
        case AttributeProto::TENSOR:
            return std::vector{addTensor(proto.t())};
        case AttributeProto::SPARSE_TENSOR:
            return std::vector{addTensor(proto.sparse_tensor())};
        case AttributeProto::TYPE_PROTO:
            return std::vector{toType(proto.tp())};
        case AttributeProto::INTS:
            return std::vector<std::int64_t>(proto.ints().begin(), proto.ints().end());
        case AttributeProto::FLOATS:
            return std::vector<float>(proto.floats().begin(), proto.floats().end());
        case AttributeProto::STRINGS:
            return std::vector<std::string>(proto.strings().begin(), proto.strings().end());
        case AttributeProto::TENSORS:
            return transformed(proto.tensors(), addTensor);
        case AttributeProto::SPARSE_TENSORS:
            return transformed(proto.sparse_tensors(), addTensor);
        case AttributeProto::TYPE_PROTOS:
            return transformed(proto.type_protos(), [](const onnx::TypeProto& item) { return toType(item); });
        case AttributeProto::GRAPHS:
            return std::vector<ScopeId>();
        default:
            return {};
        }
    }

    void declareTypes(const Scope& scope)
    {
        NameMap<const ValueInfo*> infos(scope.outputs.size() + scope.valueInfos.size());
        for (const auto* list : {&scope.outputs, &scope.valueInfos}) {
            for (const ValueInfo& info : *list) {
                if (auto& known = infos[info.name]; !known || !known->type.known())
                    known = &info;
            }
        }
        const auto declare = [&](std::span<const ValueId> ids) {
            for (const ValueId id : ids) {
                const auto* info = id ? infos.find(m_model[id].name) : nullptr;
                if (!info)
                    continue;
                Value& value = m_model.values[id];
                if (!value.declared.known())
                    value.declared = (*info)->type;
                if (value.doc.empty())
                    value.doc = kept((*info)->doc);
            }
        };
        declare(scope.inputs);
        declare(scope.initializers);
        for (const NodeId node : scope.nodes)
            declare(m_model[node].outputs);
    }

    void addTraining(const onnx::TrainingInfoProto& proto)
    {
        const auto add = [&](const onnx::GraphProto& graph, ScopeKind kind) {
            return addGraph(
                graph, {.kind = kind, .parent = Model::main, .index = static_cast<int>(m_model.training.size())});
        };
        Training training{.initializationBindings = toProperties(proto.initialization_binding()),
            .updateBindings = toProperties(proto.update_binding())};
        if (proto.has_initialization())
            training.initialization = add(proto.initialization(), ScopeKind::TrainingInitialization);
        if (proto.has_algorithm())
            training.algorithm = add(proto.algorithm(), ScopeKind::TrainingAlgorithm);
        m_model.training.push_back(std::move(training));
    }

    void addFunction(const onnx::FunctionProto& proto)
    {
        Scope scope{.kind = ScopeKind::Function,
            .function = FunctionId(m_model.functions.size()),
            .name = proto.name(),
            .outputs = transformed(proto.output(), [](const std::string& name) { return ValueInfo{.name = name}; }),
            .valueInfos = transformed(valueInfosOf(proto), toValueInfo),
            .doc = proto.doc_string(),
            .metadata = metadataOf(proto)};
        Function function{.domain = std::string(toDomain(proto.domain())),
            .name = proto.name(),
            .overload = overloadOf(proto),
            .body = addScope(std::move(scope)),
            .attributes =
                transformed(proto.attribute(), [](const std::string& name) { return Attribute{.name = name}; }),
            .opsets = transformed(proto.opset_import(), toOpset)};
        for (const std::string& name : proto.input())
            addInput(function.body, {.name = name});
        addNodes(proto.node(), function.body);
        for (const auto& attribute : attributeDefaultsOf(proto))
            function.attributes.push_back(toAttribute(attribute, function.body, {}));
        m_model.functions.add(std::move(function));
    }

    void linkCalls()
    {
        std::map<std::tuple<std::string_view, std::string_view, std::string_view>, FunctionId> functions;
        // As in ONNX Runtime, the last of two alike counts, and none replaces a standard operator.
        for (const FunctionId id : m_model.functions.ids())
            functions[{m_model[id].name, m_model[id].domain, m_model[id].overload}] = id;
        const auto isStandard = [this](NodeId node) {
            return highestOpset(m_model[node].domain) && m_model[node].overload.empty() && findSchema(m_model, node);
        };
        for (const NodeId id : m_model.nodes.ids()) {
            Node& node = m_model.nodes[id];
            if (const auto found = functions.find({node.opType, node.domain, node.overload});
                found != functions.end() && !isStandard(id)) {
                node.callee = found->second;
                m_model.functions[node.callee].calls.push_back(id);
            }
        }
    }

    Model& m_model;
    ModelSource& m_source;
    TensorTable m_tensors;
    const Progress& m_progress;
    std::size_t m_nodeCount;
    std::vector<ValueId> m_outputs; ///< Of the node that is being added.
};

} // namespace

void convert(const Skim& skim, Model& model, ModelSource& source, const Progress& progress)
{
    google::protobuf::ArenaOptions options;
    options.max_block_size = 1 << 20;
    google::protobuf::Arena arena(options);
    auto* proto = onnx::ModelProto::default_instance().New(&arena);
    const SplitModel split(source.slim);
    parseOrRefuse(split.rest, *proto);
    Converter(skim, model, source, progress).run(*proto, split.mainNodes);
}

} // namespace scopelens
