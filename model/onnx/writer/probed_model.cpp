// Instrumentation. Each scope begins with an Enter node, each value gets a Probe node, and functions are inlined.
// ONNX Runtime runs a graph depth first from its last leaf. So with the probes behind all nodes and in reverse, it runs
// the nodes in file order, each followed by its probes, and all that was computed before a failure has been seen.
#include "model/onnx/writer/probed_model.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/wire.h"
#include "model/onnx/writer/draft_protos.h"
#include "model/onnx/writer/splice.h"
#include "model/support/error.h"

namespace scopelens {
namespace {

using ProbeKind = ProbePlan::Probe::Kind;

constexpr std::size_t mostInlinedNodes = 1'000'000;
constexpr std::size_t deepestCall = 64;

onnx::NodeProto probingNode(
    const char* op, std::int64_t id, const std::vector<std::string>& inputs, const std::string& output = {})
{
    onnx::NodeProto node = makeNode(op, inputs, output);
    node.set_domain(probing::domain);
    addAttribute(node, "id", onnx::AttributeProto::INT).set_i(id);
    return node;
}

void declareScalar(onnx::ValueInfoProto& info, const std::string& name, ElementType element)
{
    info.set_name(name);
    *info.mutable_type() = toProto(tensorType(element, {}));
}

/// ONNX Runtime lets a custom operator take no other tensors.
bool canProbe(const Type& type)
{
    using enum ElementType;
    if (type.kind == Type::Kind::Sequence || type.kind == Type::Kind::Optional)
        return !type.contents.empty() && canProbe(type.contents.front())
            && (type.kind == Type::Kind::Optional || type.contents.front().kind == Type::Kind::Tensor);
    return !type.known()
        || (type.kind == Type::Kind::Tensor && type.element != Complex64 && type.element != Complex128
            && type.element < Float4E2M1);
}

class Prober {
public:
    Prober(const Model& model, const ProbeChoices& choices, ProbePlan& plan, const Progress& progress)
        : m_model(model), m_choices(choices), m_plan(plan), m_progress(progress), m_protos(model)
    {}

    std::string run()
    {
        onnx::ModelProto result;
        if (!parseMessage(m_model.source->slim, result))
            throw unreadable("The model could not be read again.");
        onnx::GraphProto& main = *result.mutable_graph();
        main.Clear();
        onnx::NodeProto& seed = *main.add_node() = makeNode("Constant", {}, tokenOf({}));
        onnx::TensorProto& zero = *addAttribute(seed, "value", onnx::AttributeProto::TENSOR).mutable_t();
        zero.set_data_type(onnx::TensorProto::FLOAT);
        zero.add_float_data(0);
        writeGraph(m_plan.instances.add({Model::main}), {}, main);

        result.clear_training_info();
        if (m_plan.closedCalls.empty())
            result.clear_functions();
        std::vector<OpsetImport> imports{{probing::domain, 1}};
        for (const Function& function : m_model.functions)
            extend(imports, function.opsets);
        for (std::vector<OpsetImport> known = m_model.opsets; const OpsetImport& import : imports) {
            if (contains(known, import.domain, &OpsetImport::domain))
                continue;
            known.push_back(import);
            onnx::OperatorSetIdProto& added = *result.add_opset_import();
            added.set_domain(import.domain);
            added.set_version(import.version);
        }
        return result.SerializeAsString();
    }

private:
    /// What the names of an inlined function become. Outside functions they stay.
    struct Naming {
        std::string prefix;
        std::map<std::string, std::string, std::less<>> bound;

        std::string operator()(std::string_view name) const
        {
            const auto found = bound.find(name);
            return found != bound.end() ? found->second : name.empty() ? std::string() : prefix + std::string(name);
        }
    };
    /// One graph, while it is written.
    struct Target {
        onnx::GraphProto& graph;
        std::vector<onnx::NodeProto> leaves;

        void finish()
        {
            for (onnx::NodeProto& leaf : leaves | std::views::reverse)
                *graph.add_node() = std::move(leaf);
        }
    };

    static std::string tokenOf(InstanceId instance)
    {
        return probing::nodePrefix + ("in" + (instance ? std::to_string(instance.index()) : ""));
    }
    std::string fresh() { return probing::nodePrefix + ('v' + std::to_string(m_freshNames++)); }

    void writeGraph(InstanceId id, const Naming& naming, onnx::GraphProto& graph)
    {
        const onnx::GraphProto& original = *m_protos.graphs[m_plan.instances[id].scope].proto;
        graph.set_name(original.name());
        const auto copyRenamed = [&](const auto& from, auto& to) {
            for (const auto& item : from)
                (*to.Add() = item).set_name(naming(item.name()));
        };
        copyRenamed(original.input(), *graph.mutable_input());
        copyRenamed(original.output(), *graph.mutable_output());
        copyRenamed(original.value_info(), *graph.mutable_value_info());
        copyRenamed(original.initializer(), *graph.mutable_initializer());
        for (const onnx::SparseTensorProto& sparse : original.sparse_initializer())
            (*graph.add_sparse_initializer() = sparse).mutable_values()->set_name(naming(sparse.values().name()));
        // A search refuses a capture that has no declared type.
        declareScalar(*graph.add_value_info(), tokenOf(m_plan.instances[id].parent), ElementType::Float32);

        Target target{graph};
        writeScope(id, naming, target);
        target.finish();
    }

    void writeScope(InstanceId id, const Naming& naming, Target& target)
    {
        const Scope& scope = m_model[m_plan.instances[id].scope];
        *target.graph.add_node() =
            probingNode(probing::enter, id.index(), {tokenOf(m_plan.instances[id].parent)}, tokenOf(id));
        target.leaves.push_back(probingNode(probing::probe, -1, {tokenOf(id), tokenOf(id)}));
        for (const ValueId input : scope.kind == ScopeKind::Function ? std::span<const ValueId>() : scope.inputs)
            probe(id, input, naming(m_model[input].name), target);
        for (const NodeId node : scope.nodes) {
            m_progress.checkpoint();
            if (m_plan.nodes.size() > std::max(mostInlinedNodes, m_model.nodes.size()))
                throw unreadable(
                    "With its functions inlined, the model has more than a million nodes, which is too many to run.");
            if (canInline(m_plan.instances[id], m_model[node]))
                writeCall(id, node, naming, target);
            else
                writeNode(id, node, naming, target);
            for (const ValueId output : m_model[node].results())
                probe(id, output, naming(m_model[output].name), target);
        }
    }

    /// The runtime prefers its own kernel to a function of that name.
    bool canInline(const Instance& instance, const Node& call) const
    {
        if (!call.callee || !call.bodies.empty() || call.domain.empty() || call.domain == microsoftDomain
            || instance.calls.size() >= deepestCall)
            return false;
        const Function& function = m_model[call.callee];
        return call.inputs.size() <= m_model[function.body].inputs.size()
            && call.outputs.size() <= m_model[function.body].outputs.size()
            && std::ranges::none_of(
                function.attributes, [](const Attribute& attribute) { return attribute.first<ScopeId>(); })
            && std::ranges::none_of(instance.calls, [&](NodeId outer) { return m_model[outer].callee == call.callee; });
    }

    void writeCall(InstanceId caller, NodeId id, const Naming& outer, Target& target)
    {
        const Node& call = m_model[id];
        const Scope& body = m_model[m_model[call.callee].body];
        Instance instance{m_model[call.callee].body, m_plan.instances[caller].calls, caller, id};
        instance.calls.push_back(id);
        Naming naming{fresh() + '/'};
        for (std::size_t slot = 0; slot < body.inputs.size(); ++slot)
            naming.bound.emplace(
                m_model[body.inputs[slot]].name, slot < call.inputs.size() ? outer(call.inputs[slot]) : "");
        std::vector<onnx::NodeProto> handOvers;
        for (std::size_t slot = 0; slot < call.outputs.size(); ++slot) {
            const std::string result = call.outputs[slot] ? outer(m_model[call.outputs[slot]].name) : "";
            if (!result.empty() && !naming.bound.emplace(body.outputs[slot].name, result).second)
                handOvers.push_back(makeNode("Identity", {naming(body.outputs[slot].name)}, result));
        }
        writeScope(m_plan.instances.add(std::move(instance)), naming, target);
        for (onnx::NodeProto& node : handOvers)
            *target.graph.add_node() = std::move(node);
    }

    void writeNode(InstanceId instance, NodeId id, const Naming& naming, Target& target)
    {
        const Node& node = m_model[id];
        onnx::NodeProto& proto = *target.graph.add_node();
        if (node.bodies.empty()) {
            proto = *m_protos.nodes[id];
            proto.clear_input();
            proto.clear_output();
            proto.clear_attribute();
        } else {
            proto.set_op_type(std::string(node.opType));
            proto.set_domain(std::string(node.domain));
        }
        proto.set_name(probing::nodePrefix + std::to_string(m_plan.nodes.size()));
        m_plan.nodes.emplace_back(instance, id);
        if (node.callee)
            m_plan.closedCalls.push_back(id);
        for (const std::string_view input : node.inputs)
            proto.add_input(naming(input));
        for (const ValueId output : node.outputs) {
            const std::string name = output ? naming(m_model[output].name) : "";
            // The CPU computes float16 as float32, and drops the casts between two nodes unless a third stands there.
            const Type* type =
                output && m_choices.roundsFloat16 ? m_choices.typeOf(output, m_plan.instances[instance]) : nullptr;
            const bool rounds = type && type->kind == Type::Kind::Tensor && type->element == ElementType::Float16;
            proto.add_output(rounds ? fresh() : name);
            if (rounds)
                *target.graph.add_node() = makeNode("Identity", {*proto.output().rbegin()}, name);
        }
        for (const Attribute& attribute : node.attributes) {
            const Attribute* given =
                attribute.reference.empty() ? &attribute : m_choices.attributeOf(attribute, m_plan.instances[instance]);
            if (!given)
                continue;
            const ScopeId* body =
                given == &attribute && !attribute.isList && !node.callee ? attribute.first<ScopeId>() : nullptr;
            if (!body) {
                (*proto.add_attribute() = *m_protos.attributes.at(given)).set_name(attribute.name);
                continue;
            }
            writeGraph(m_plan.instances.add({*body, m_plan.instances[instance].calls, instance, id, !node.is("If")}),
                naming, *addAttribute(proto, attribute.name.c_str(), onnx::AttributeProto::GRAPH).mutable_g());
        }
    }

    void probe(InstanceId instance, ValueId value, const std::string& name, Target& target)
    {
        if (const Type* type = name.empty() ? nullptr : m_choices.typeOf(value, m_plan.instances[instance]);
            type && canProbe(*type))
            probeAs(*type, {instance, value}, name, target);
    }

    /// A custom operator takes only tensors, so a Loop unpacks a sequence, and an If an optional.
    void probeAs(const Type& type, ProbePlan::Probe what, const std::string& name, Target& target)
    {
        const auto report = [&](ProbeKind kind, const std::string& tensor, Target& into) {
            into.leaves.push_back(
                probingNode(probing::probe, std::ssize(m_plan.probes), {tokenOf(what.instance), tensor}));
            m_plan.probes.push_back({what.instance, what.value, kind});
        };
        const auto compute = [&](Target& into, const char* op, const std::vector<std::string>& inputs) {
            return (*into.graph.add_node() = makeNode(op, inputs, fresh())).output(0);
        };
        const auto addGraph = [&](onnx::NodeProto& owner, const char* attribute) -> onnx::GraphProto& {
            onnx::GraphProto& graph = *addAttribute(owner, attribute, onnx::AttributeProto::GRAPH).mutable_g();
            graph.set_name(fresh());
            return graph;
        };
        if (type.kind == Type::Kind::Sequence) {
            const std::string length = compute(target, "SequenceLength", {name});
            report(ProbeKind::Length, length, target);
            onnx::NodeProto loop = makeNode("Loop", {length, ""}, fresh());
            Target body{addGraph(loop, "body")};
            declareScalar(*body.graph.add_input(), fresh(), ElementType::Int64);
            declareScalar(*body.graph.add_input(), fresh(), ElementType::Bool);
            for (int output = 0; output < 2; ++output)
                declareScalar(*body.graph.add_output(), compute(body, "Identity", {body.graph.input(1).name()}),
                    ElementType::Bool);
            report(ProbeKind::Item, compute(body, "SequenceAt", {name, body.graph.input(0).name()}), body);
            body.finish();
            target.leaves.push_back(std::move(loop));
        } else if (type.kind == Type::Kind::Optional) {
            const std::string isThere = compute(target, "OptionalHasElement", {name});
            report(ProbeKind::Presence, isThere, target);
            onnx::NodeProto choice = makeNode("If", {isThere}, fresh());
            for (const bool then : {true, false}) {
                Target branch{addGraph(choice, then ? "then_branch" : "else_branch")};
                declareScalar(*branch.graph.add_output(), compute(branch, "Identity", {isThere}), ElementType::Bool);
                if (then)
                    probeAs(type.contents.front(), what, compute(branch, "OptionalGetElement", {name}), branch);
                branch.finish();
            }
            target.leaves.push_back(std::move(choice));
        } else {
            report(ProbeKind::Tensor, name, target);
        }
    }

    const Model& m_model;
    const ProbeChoices& m_choices;
    ProbePlan& m_plan;
    const Progress& m_progress;
    DraftProtos m_protos;
    std::size_t m_freshNames = 0;
};

void pointAtFile(onnx::TensorProto& tensor, const QString& path, std::uint64_t offset, std::uint64_t length)
{
    tensor.clear_external_data();
    tensor.set_data_location(onnx::TensorProto::EXTERNAL);
    setExternalEntries(tensor,
        {{"location", path.mid(1).toStdString()}, {"offset", std::to_string(offset)},
            {"length", std::to_string(length)}});
}

/// The runtime maps large weights from wherever they lie, also from within the model's own file.
std::string withWeightsInPlace(const Model& model, std::string_view slim)
{
    constexpr std::uint64_t largestCopied = 1 << 20;
    const QString ownFile = model.source->bytes->pathOnDisk();
    std::map<std::string, QString> files;
    const auto place = [&](onnx::TensorProto& proto, const TensorSpan& span) {
        if (span.stripped && !ownFile.isEmpty() && span.rawBytes > largestCopied) {
            pointAtFile(proto, ownFile, span.rawOffset, *span.rawBytes);
            return false;
        }
        const TensorRef tensor{.type = toType(proto), .external = toExternalData(proto)};
        if (span.stripped || !tensor.external)
            return true;
        const auto [file, isNew] = files.try_emplace(tensor.external->location);
        if (isNew) {
            requireUnchanged(model, tensor.external->location);
            file->second = openExternal(model, tensor)->pathOnDisk();
        }
        if (!file->second.isEmpty()) {
            pointAtFile(proto, file->second, tensor.external->offset, externalLength(tensor));
        } else {
            proto.set_raw_data(readExternal(model, tensor));
            proto.clear_external_data();
            proto.clear_data_location();
        }
        return true;
    };
    const auto bytes = splice(slim, *model.source, place);
    return bytes->read(0, bytes->size());
}

} // namespace

std::string probedModel(const Model& model, const ProbeChoices& choices, ProbePlan& plan, const Progress& progress)
{
    return withWeightsInPlace(model, Prober(model, choices, plan, progress).run());
}

std::string plainModel(const Model& model)
{
    return withWeightsInPlace(model, model.source->slim);
}

} // namespace scopelens
