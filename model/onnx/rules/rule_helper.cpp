#include "model/onnx/rules/rule_helper.h"

#include "model/onnx/proto_types.h"
#include "model/onnx/rules/schema_fit.h"
#include "model/onnx/wire.h"

#include <onnx/defs/shape_inference.h>

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

using onnx::OpSchema;
using onnx::TypeProto;

/// Up to this opset, no operator has untied inputs that ONNX 1.12 ties together.
constexpr std::int64_t lastOpsetWithKnownTies = 27;

bool hasElementType(const TypeProto& type)
{
    const Type converted = toType(type);
    const Type* inner = &converted;
    while (!inner->contents.empty())
        inner = &inner->contents.front();
    return inner->element != ElementType::Undefined;
}

/// The program walks graphs itself, so a rule learns nothing of them.
class RuleContext : public onnx::InferenceContext, onnx::GraphInferencer {
public:
    RuleContext(const onnx::NodeProto& node, std::vector<TypeProto> inputs)
        : outputs(node.output_size()), m_node(node), m_inputs(std::move(inputs))
    {}

    const onnx::AttributeProto* getAttribute(const std::string& name) const override
    {
        return findIf(
            m_node.attribute(), [&](const onnx::AttributeProto& attribute) { return attribute.name() == name; });
    }
    std::size_t getNumInputs() const override { return m_inputs.size(); }
    /// An unknown type is empty and not null, because not every rule checks for null.
    const TypeProto* getInputType(std::size_t slot) const override
    {
        const TypeProto& type = m_inputs.at(slot);
        return m_node.input(static_cast<int>(slot)).empty() ? nullptr : &type;
    }
    const onnx::TensorProto* getInputData(std::size_t slot) const override
    {
        if (!getInputType(slot))
            return nullptr;
        consulted.insert(slot);
        return valueOr(elements, std::to_string(slot));
    }
    const onnx::SparseTensorProto* getInputSparseData(std::size_t /*slot*/) const override { return nullptr; }
    const onnx::TensorShapeProto* getSymbolicInput(std::size_t /*slot*/) const override { return nullptr; }
    std::size_t getNumOutputs() const override { return outputs.size(); }
    TypeProto* getOutputType(std::size_t slot) override { return &outputs.at(slot); }
    onnx::GraphInferencer* getGraphAttributeInferencer(const std::string& /*name*/) override { return this; }
    std::vector<const TypeProto*> doInferencing(
        const std::vector<const TypeProto*>& /*types*/, const std::vector<const onnx::TensorProto*>& /*data*/) override
    {
        return {};
    }

    std::map<std::string, const onnx::TensorProto*> elements;
    std::vector<TypeProto> outputs;
    mutable std::set<std::size_t> consulted;

private:
    const onnx::NodeProto& m_node;
    std::vector<TypeProto> m_inputs;
};

/// An operator without a rule may be defined by a function of other operators.
void runRule(const OpSchema& schema, RuleContext& context)
{
    const onnx::FunctionProto* function =
        schema.has_type_and_shape_inference_function() ? nullptr : schema.GetFunction();
    if (!function) {
        schema.GetTypeAndShapeInferenceFunction()(context);
        return;
    }
    std::map<std::string, TypeProto> types;
    for (int slot = 0; slot < function->input_size(); ++slot) {
        if (std::cmp_less(slot, context.getNumInputs()) && context.getInputType(slot))
            types[function->input(slot)] = *context.getInputType(slot);
    }
    for (const onnx::NodeProto& node : function->node()) {
        const OpSchema* inner = onnx::OpSchemaRegistry::Schema(node.op_type(), schema.since_version(), node.domain());
        if (!inner || std::ranges::any_of(node.attribute(), &onnx::AttributeProto::has_ref_attr_name))
            return;
        std::vector<TypeProto> inputs = transformed(node.input(), [&](const std::string& name) { return types[name]; });
        RuleContext step(node, std::move(inputs));
        runRule(*inner, step);
        for (int slot = 0; slot < node.output_size(); ++slot)
            types[node.output(slot)] = step.outputs[slot];
    }
    for (int slot = 0; slot < function->output_size() && slot < std::ssize(context.outputs); ++slot)
        context.outputs[slot] = types[function->output(slot)];
}

Violation unknownOperator(const onnx::NodeProto& node, int opset, int newest)
{
    for (int later = opset + 1; later <= newest; ++later) {
        if (onnx::OpSchemaRegistry::Schema(node.op_type(), later, node.domain()))
            return {.kind = Violation::Kind::UnknownOperator, .detail = std::to_string(later)};
    }
    return {.kind = Violation::Kind::UnknownOperator};
}

bool hasBody(const onnx::NodeProto& node)
{
    return std::ranges::any_of(node.attribute(), &onnx::AttributeProto::has_g);
}

/// The rule of a Scan also checks the axes and lengths of its operands, once their number is right.
bool needsItsBodies(const onnx::NodeProto& node)
{
    const auto countsScanned = [&](const onnx::AttributeProto& attribute) {
        return attribute.name() == "num_scan_inputs" && attribute.i() > 0 && attribute.i() <= node.input_size();
    };
    return node.domain().empty() && hasBody(node) && std::ranges::none_of(node.attribute(), countsScanned);
}

/// The outputs of a node that does not fit stay unknown, so that one fault causes no others.
NodeAnswer judge(const onnx::GraphProto& graph, const OpSchema& schema)
{
    const onnx::NodeProto& node = graph.node(0);
    NodeAnswer answer{.judged = true, .violations = formViolations(node, schema)};
    if (!answer.violations.empty())
        return answer;
    TypeArguments arguments(schema);
    std::vector<TypeProto> inputs;
    bool allTyped = true;
    for (int slot = 0; slot < node.input_size(); ++slot) {
        inputs.push_back(graph.input(slot).type());
        allTyped = allTyped && (node.input(slot).empty() || hasElementType(inputs.back()));
        if (auto violation = arguments.addInput(slot, inputs.back()))
            answer.violations.push_back(std::move(*violation));
    }
    if (!answer.violations.empty() || needsItsBodies(node))
        return answer;

    RuleContext context(node, std::move(inputs));
    for (const onnx::TensorProto& tensor : graph.initializer())
        context.elements[tensor.name()] = &tensor;
    try {
        runRule(schema, context);
    } catch (const onnx::InferenceError& error) {
        std::ranges::fill(context.outputs, TypeProto());
        // A rule may have missed the graph that it was not shown.
        if (allTyped && (node.op_type() == "Scan" || !hasBody(node)))
            answer.violations.push_back({.kind = Violation::Kind::Shapes, .detail = error.what()});
    } catch (const std::exception&) {
        std::ranges::fill(context.outputs, TypeProto());
    }
    answer.consulted.assign(context.consulted.begin(), context.consulted.end());
    for (std::size_t slot = 0; slot < context.outputs.size(); ++slot) {
        const TypeProto& made = context.outputs[slot];
        answer.outputs.push_back(toType(hasElementType(made) ? made : arguments.outputType(slot)));
        if (auto violation = arguments.checkOutput(slot, made);
            violation && !node.output(static_cast<int>(slot)).empty())
            answer.violations.push_back(std::move(*violation));
    }
    return answer;
}

NodeAnswer answerTo(const onnx::ModelProto& request)
{
    const onnx::NodeProto& node = request.graph().node(0);
    const auto& ranges = onnx::OpSchemaRegistry::DomainToVersionRange::Instance().Map();
    const auto range = ranges.find(node.domain());
    if (range == ranges.end())
        return {};
    const int newest = range->second.second;
    const std::int64_t imported = request.opset_import_size() > 0 ? request.opset_import(0).version() : INT64_MAX;
    const int opset = static_cast<int>(std::clamp<std::int64_t>(imported, 0, newest));
    const OpSchema* schema = onnx::OpSchemaRegistry::Schema(node.op_type(), opset, node.domain());
    const NodeAnswer answer = schema ? judge(request.graph(), *schema)
                                     : NodeAnswer{.judged = true, .violations = {unknownOperator(node, opset, newest)}};
    // In an opset that ONNX does not know, what does not fit may just be new.
    const auto isStillWrong = [&](const Violation& violation) {
        return violation.kind == Violation::Kind::TiedTypes && node.domain().empty()
            && imported <= lastOpsetWithKnownTies;
    };
    return imported <= newest || std::ranges::all_of(answer.violations, isStillWrong) ? answer : NodeAnswer();
}

} // namespace

protocol::RuleAnswerT answerRuleRequest(const protocol::RuleRequestT& request)
{
    onnx::ModelProto question;
    if (!parseMessage(request.model, question) || question.graph().node_size() != 1)
        throw std::invalid_argument("The request is not one node");
    const NodeAnswer found = answerTo(question);
    protocol::RuleAnswerT answer;
    answer.judged = found.judged;
    answer.consulted = found.consulted;
    for (const Type& type : found.outputs)
        answer.outputs.push_back(toProto(type).SerializeAsString());
    for (const auto& [kind, slot, subject, detail] : found.violations)
        answer.violations.push_back(std::make_unique<protocol::ViolationT>(
            protocol::ViolationT{{}, static_cast<std::uint8_t>(kind), slot, subject, detail}));
    return answer;
}

} // namespace scopelens
