#include "model/onnx/inference/inference_helper.h"

#include "model/onnx/inference/inference_node.h"
#include "model/onnx/limits.h"
#include "model/onnx/newer_fields.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/schemas.h"
#include "model/onnx/split_model.h"
#include "model/onnx/wire.h"
#include "model/support/name_map.h"

#include <onnx/defs/schema.h>

#include <future>
#include <map>
#include <unordered_set>

// ONNX's own driver stops at the first fault, never enters the graphs of operators that it does not know, and
// keeps nothing of a function's inside. So this one walks the scopes and asks ONNX about one node at a time.
namespace scopelens {
namespace {

using onnx::AttributeProto;
using onnx::GraphProto;
using onnx::NodeProto;
using onnx::TensorProto;

template <class Visit> void forEachGraph(const AttributeProto& attribute, const Visit& visit)
{
    if (attribute.has_g())
        visit(attribute.g());
    for (const GraphProto& graph : attribute.graphs())
        visit(graph);
}

const TensorProto* dataOf(const TensorProto& tensor)
{
    return tensor.data_location() == TensorProto::EXTERNAL ? nullptr : &tensor;
}

struct Callee {
    const onnx::FunctionProto* proto = nullptr;
    Repeated<AttributeProto> defaults;
    Repeated<onnx::ValueInfoProto> valueInfos;
    bool entered = false;
    bool running = false;
};

struct Frame;

/// An attribute, with the scope in which the names of its graphs have their meaning.
struct Argument {
    const AttributeProto* attribute = nullptr;
    const Frame* home = nullptr;
};

struct Frame {
    const Frame* parent = nullptr;
    const Callee* function = nullptr;
    NameMap<Argument> arguments;
    NameMap<KnownValue> values;
    NameMap<const onnx::TypeProto*> declared;

    template <class Item> Item find(NameMap<Item> Frame::* table, std::string_view name) const
    {
        for (const Frame* frame = this; frame && !name.empty(); frame = frame->parent) {
            if (const Item* found = (frame->*table).find(name))
                return *found;
        }
        return {};
    }
    const onnx::TypeProto* declaration(std::string_view name) const
    {
        const auto* found = declared.find(name);
        return found ? *found : nullptr;
    }
    void declare(const Repeated<onnx::ValueInfoProto>& infos)
    {
        for (const auto& info : infos) {
            if (info.type().value_case() != onnx::TypeProto::VALUE_NOT_SET && !declaration(info.name()))
                declared[info.name()] = &info.type();
        }
    }
};

class Walk {
public:
    explicit Walk(const onnx::ModelProto& model) : m_model(model)
    {
        for (const onnx::FunctionProto& function : model.functions()) {
            m_callees.push_back({&function, attributeDefaultsOf(function), valueInfosOf(function)});
            m_calleeByName.try_emplace(
                {std::string(toDomain(function.domain())), function.name(), overloadOf(function)}, &m_callees.back());
        }
    }

    AttributeProto run(std::span<const std::string_view> mainNodes)
    {
        Frame main{.values = NameMap<KnownValue>(mainNodes.size())};
        enterGraph(m_model.graph(), main, {});
        list(m_model.graph());
        visitMain(mainNodes, main);
        for (const auto& training : m_model.training_info()) {
            for (const auto& [present, graph] : {std::pair(training.has_initialization(), &training.initialization()),
                     std::pair(training.has_algorithm(), &training.algorithm())}) {
                if (present) {
                    inferGraph(*graph, main, {});
                    list(*graph);
                }
            }
        }
        m_withoutCall = true;
        for (Callee& callee : m_callees) {
            if (!callee.entered)
                inferCall(callee, {.function = &callee}, {});
        }
        // What was seen at some calls need not hold at the others.
        if (m_skippedCall)
            m_found.clear();
        for (const Callee& callee : m_callees) {
            for (const std::string& name : callee.proto->input())
                list(name);
            list(callee.proto->node());
        }
        for (TypePool::Index index = 0; index < m_pool.size(); ++index)
            *m_answer.add_type_protos() = m_pool[index];
        return std::move(m_answer);
    }

private:
    /// `name` is the definition's own string in the model, whose address tells it from others.
    void define(Frame& frame, const std::string& name, KnownValue value, const onnx::TypeProto* declared)
    {
        if (const auto [found, isNew] = m_found.try_emplace(&name, value.type); !isNew)
            found->second = m_pool.common(found->second, value.type);
        frame.values[name] = {m_pool.refined(declared, value.type), value.data};
    }

    void enterGraph(const GraphProto& graph, Frame& frame, std::span<const KnownValue> inputs)
    {
        m_entered.insert(&graph);
        frame.declare(graph.input());
        frame.declare(graph.output());
        frame.declare(graph.value_info());
        for (int slot = 0; slot < graph.input_size(); ++slot) {
            const std::string& name = graph.input(slot).name();
            define(frame, name, slot < std::ssize(inputs) ? inputs[slot] : KnownValue(), frame.declaration(name));
        }
        for (const TensorProto& tensor : graph.initializer()) {
            // The default of an input says nothing of the values that replace it.
            KnownValue& value = frame.values[tensor.name()];
            if (value.type == 0 || m_model.ir_version() < 4)
                value = {m_pool.addTensor(tensor.data_type(), tensor.dims()), dataOf(tensor)};
        }
        for (const auto& sparse : graph.sparse_initializer())
            frame.values[sparse.values().name()] = {m_pool.addTensor(sparse.values().data_type(), sparse.dims())};
        for (const NodeProto& node : graph.node())
            visit(node, frame);
    }

    std::vector<KnownValue> inferGraph(const GraphProto& graph, const Frame& home, std::span<const KnownValue> inputs)
    {
        Frame frame{.parent = &home, .function = home.function};
        enterGraph(graph, frame, inputs);
        std::vector<KnownValue> outputs;
        for (const auto& output : graph.output())
            outputs.push_back({m_pool.refined(&output.type(), frame.find(&Frame::values, output.name()).type)});
        return outputs;
    }

    /// Inputs in the wrong slots would give the body wrong types.
    static void requireInputs(const GraphProto& graph, std::span<const KnownValue> inputs)
    {
        const auto spare = graph.input_size() - std::ssize(inputs);
        if (spare < 0 || spare > graph.initializer_size())
            throw std::length_error("The body has another number of inputs");
    }

    std::vector<KnownValue> inferCall(Callee& callee, Frame frame, std::span<const KnownValue> inputs)
    {
        if (callee.running || m_level > limits::inferredLevels || m_nodesInCalls > limits::inferredNodesInCalls) {
            m_skippedCall = true;
            if (!callee.running)
                m_answer.set_i(1);
            return {};
        }
        callee.entered = callee.running = true;
        for (const AttributeProto& attribute : callee.defaults) {
            if (!m_withoutCall && !frame.arguments.find(attribute.name()))
                frame.arguments[attribute.name()] = {&attribute, &frame};
        }
        frame.declare(callee.valueInfos);
        for (int slot = 0; slot < callee.proto->input_size(); ++slot) {
            const std::string& name = callee.proto->input(slot);
            define(frame, name, slot < std::ssize(inputs) ? inputs[slot] : KnownValue(), frame.declaration(name));
        }
        for (const NodeProto& node : callee.proto->node())
            visit(node, frame);
        callee.running = false;
        std::vector<KnownValue> outputs;
        for (const std::string& name : callee.proto->output())
            outputs.push_back(frame.find(&Frame::values, name));
        return outputs;
    }

    std::optional<int> opsetOf(const std::string& domain, const Frame& frame) const
    {
        const auto& ofModel = m_model.opset_import();
        for (const auto* opsets : {frame.function ? &frame.function->proto->opset_import() : &ofModel, &ofModel}) {
            for (const auto& opset : *opsets) {
                if (toDomain(opset.domain()) == domain)
                    return static_cast<int>(std::clamp<std::int64_t>(opset.version(), 0, INT32_MAX));
            }
        }
        return std::nullopt;
    }

    const TensorProto* constantData(const AttributeProto& attribute, std::string_view name)
    {
        if (name != "value_ints" && name != "value_int")
            return attribute.has_t() ? dataOf(attribute.t()) : nullptr;
        TensorProto& tensor = m_madeTensors.emplace_back();
        tensor.set_data_type(TensorProto::INT64);
        *tensor.mutable_int64_data() = attribute.ints();
        if (name == "value_int")
            tensor.add_int64_data(attribute.i());
        else
            tensor.add_dims(attribute.ints_size());
        return &tensor;
    }

    std::vector<KnownValue> outputsOf(const NodeProto& node, const Frame& frame)
    {
        NodeQuestion question{node};
        for (const std::string& name : node.input())
            question.inputs.push_back(frame.find(&Frame::values, name));
        std::vector<Argument> arguments;
        bool waitsForCall = false;
        for (const AttributeProto& attribute : node.attribute()) {
            const Argument argument = attribute.ref_attr_name().empty()
                ? Argument{&attribute, &frame}
                : frame.find(&Frame::arguments, attribute.ref_attr_name());
            waitsForCall = waitsForCall || (!argument.attribute && m_withoutCall);
            if (argument.attribute) {
                arguments.push_back(argument);
                question.attributes.emplace_back(attribute.name(), argument.attribute);
            }
        }
        if (waitsForCall)
            return {};

        const std::string domain(toDomain(node.domain()));
        const auto called = m_calleeByName.empty() ? m_calleeByName.end()
                                                   : m_calleeByName.find({domain, node.op_type(), overloadOf(node)});
        if (called != m_calleeByName.end()) {
            Frame inner{.function = called->second};
            // Of two with one name, the first counts.
            for (std::size_t position = arguments.size(); position-- > 0;)
                inner.arguments[question.attributes[position].first] = arguments[position];
            return inferCall(*called->second, std::move(inner), question.inputs);
        }

        question.inferGraph = [&](std::size_t position, std::span<const KnownValue> inputs) {
            requireInputs(arguments[position].attribute->g(), inputs);
            if (m_level > limits::inferredLevels)
                throw std::length_error("The graphs lie too deep");
            return inferGraph(arguments[position].attribute->g(), *arguments[position].home, inputs);
        };
        std::vector<KnownValue> outputs = inferNode(question, domain, opsetOf(domain, frame), m_pool);
        if (domain.empty() && node.op_type() == "Constant" && outputs.size() == 1 && arguments.size() == 1)
            outputs[0].data = constantData(*arguments[0].attribute, question.attributes[0].first);
        return outputs;
    }

    /// Each node is visited once, so its types go straight into the answer.
    void visitMain(std::span<const std::string_view> nodes, Frame& frame)
    {
        NodeText text;
        NodeProto reused;
        for (const std::string_view bytes : nodes) {
            text.read(bytes);
            // Attributes are pointed to later on.
            NodeProto& node = text.hasOtherFields ? *reused.New(m_model.GetArena()) : reused;
            if (!parseMessage(bytes, node))
                throw std::invalid_argument("The request has a damaged node");
            const std::vector<KnownValue> outputs = enterNode(node, frame);
            for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
                const std::string_view name = text.outputs[slot];
                frame.values[name] = {m_pool.refined(frame.declaration(name), outputs[slot].type), outputs[slot].data};
                m_answer.add_ints(name.empty() ? 0 : outputs[slot].type);
            }
            listBodies(node);
        }
    }

    void visit(const NodeProto& node, Frame& frame)
    {
        const std::vector<KnownValue> outputs = enterNode(node, frame);
        for (int slot = 0; slot < node.output_size(); ++slot)
            define(frame, node.output(slot), outputs[slot], frame.declaration(node.output(slot)));
    }

    /// Its outputs, once all its bodies are visited.
    std::vector<KnownValue> enterNode(const NodeProto& node, const Frame& frame)
    {
        m_nodesInCalls += frame.function ? 1 : 0;
        ++m_level;
        for (const AttributeProto& attribute : node.attribute())
            forEachGraph(attribute, [&](const GraphProto& graph) { m_entered.erase(&graph); });
        std::vector<KnownValue> outputs = outputsOf(node, frame);
        for (const AttributeProto& attribute : node.attribute()) {
            forEachGraph(attribute, [&](const GraphProto& graph) {
                if (!m_entered.contains(&graph))
                    inferGraph(graph, frame, {});
            });
        }
        --m_level;
        outputs.resize(node.output_size());
        return outputs;
    }

    void list(const std::string& name)
    {
        const auto found = m_found.find(&name);
        m_answer.add_ints(found == m_found.end() || name.empty() ? 0 : found->second);
    }

    void list(const Repeated<NodeProto>& nodes)
    {
        for (const NodeProto& node : nodes) {
            for (const std::string& name : node.output())
                list(name);
            listBodies(node);
        }
    }

    void listBodies(const NodeProto& node)
    {
        for (const AttributeProto& attribute : node.attribute())
            forEachGraph(attribute, [&](const GraphProto& graph) { list(graph); });
    }

    void list(const GraphProto& graph)
    {
        for (const auto& input : graph.input())
            list(input.name());
        list(graph.node());
    }

    const onnx::ModelProto& m_model;
    std::deque<Callee> m_callees;
    std::map<std::tuple<std::string, std::string, std::string>, Callee*> m_calleeByName;
    TypePool m_pool;
    std::deque<TensorProto> m_madeTensors;
    std::unordered_map<const std::string*, TypePool::Index> m_found;
    std::unordered_set<const GraphProto*> m_entered;
    AttributeProto m_answer;
    int m_level = 0;
    int m_nodesInCalls = 0;
    bool m_skippedCall = false;
    bool m_withoutCall = false; ///< In a function that nothing calls, whose attributes could be anything.
};

} // namespace

std::string answerInference(const std::string& request)
{
    // Registering the schemas takes about as long as parsing a large model.
    const auto schemas = std::async(std::launch::async, loadSchemas);
    google::protobuf::Arena arena;
    auto& model = *google::protobuf::Arena::Create<onnx::ModelProto>(&arena);
    const SplitModel split(request);
    if (!parseMessage(split.rest, model))
        throw std::invalid_argument("The request is not a model");
    schemas.wait();
    return Walk(model).run(split.mainNodes).SerializeAsString();
}

} // namespace scopelens
