#include "model/onnx/rules/operator_rules.h"

#include "model/onnx/proto_types.h"
#include "model/onnx/wire.h"
#include "model/support/helper_process.h"

#include <algorithm>

namespace scopelens {
namespace {

/// Each costs a new start of the helper.
constexpr int mostHelperFailures = 3;

/// Without the names of the node and its values, so that like nodes ask the same.
onnx::ModelProto requestFor(const Model& model, const NodeQuestion& question)
{
    onnx::ModelProto request;
    if (question.opset)
        request.add_opset_import()->set_version(*question.opset);
    onnx::NodeProto& node = *request.mutable_graph()->add_node();
    node.set_op_type(std::string(question.node.opType));
    node.set_domain(std::string(question.node.domain));
    for (const NodeQuestion::Operand& input : question.inputs) {
        node.add_input(input.given ? "x" : "");
        *request.mutable_graph()->add_input()->mutable_type() = toProto(input.type);
    }
    for (const ValueId output : question.node.outputs)
        node.add_output(output ? "y" : "");
    for (const auto& [name, attribute] : question.attributes) {
        (*node.add_attribute() = toProto(model, *attribute)).set_name(std::string(name));
    }
    return request;
}

void addElements(const NodeQuestion::Operand& operand, std::size_t slot, onnx::GraphProto& graph)
{
    onnx::TensorProto tensor;
    if (operand.integers && operand.type.element == ElementType::Int64)
        tensor.mutable_int64_data()->Add(operand.integers->begin(), operand.integers->end());
    else if (operand.integers && operand.type.element == ElementType::Int32)
        tensor.mutable_int32_data()->Add(operand.integers->begin(), operand.integers->end());
    else if (operand.reals && operand.type.element == ElementType::Float32)
        tensor.mutable_float_data()->Add(operand.reals->begin(), operand.reals->end());
    else if (operand.reals && operand.type.element == ElementType::Float64)
        tensor.mutable_double_data()->Add(operand.reals->begin(), operand.reals->end());
    else
        return;
    writeType(operand.type, tensor);
    tensor.set_name(std::to_string(slot));
    *graph.add_initializer() = std::move(tensor);
}

NodeAnswer decodeAnswer(const protocol::RuleAnswerT& sent)
{
    NodeAnswer answer{.judged = sent.judged, .consulted = sent.consulted};
    for (const std::string& bytes : sent.outputs) {
        onnx::TypeProto type;
        answer.outputs.push_back(parseMessage(bytes, type) ? toType(type) : Type());
    }
    for (const auto& each : sent.violations)
        answer.violations.push_back(
            {static_cast<Violation::Kind>(each->kind), each->slot, each->subject, each->detail});
    return answer;
}

} // namespace

OperatorRules::OperatorRules(const Model& model, const RuleOptions& options, const Progress& progress)
    : m_model(model), m_limit(options.limit), m_progress(progress),
      m_helper(HelperProcess::ofThisThread(options.helper)), m_answers(options.shared ? *options.shared : m_own)
{}

const NodeAnswer& OperatorRules::ask(const NodeQuestion& question)
{
    // Few rules look at elements, and without them far more nodes are alike.
    onnx::ModelProto request = requestFor(m_model, question);
    const NodeAnswer& first = ask(request.SerializeAsString());
    for (std::size_t slot = 0; !first.consulted.empty() && slot < question.inputs.size(); ++slot)
        addElements(question.inputs[slot], slot, *request.mutable_graph());
    return request.graph().initializer_size() == 0 ? first : ask(request.SerializeAsString());
}

const NodeAnswer& OperatorRules::ask(const std::string& request)
{
    if (const NodeAnswer* known = findIn(m_answers, request))
        return *known;
    if (m_own.contains(request) || m_failures >= mostHelperFailures)
        return m_own[request];
    try {
        const auto answer =
            m_helper.ask<protocol::RuleAnswerT>(protocol::RuleRequestT{.model = request}, m_limit, m_progress);
        return m_answers[request] = decodeAnswer(answer);
    } catch (const Error& failure) {
        m_failure = failure.what();
        // A rule may crash on one node and serve the others. Any other failure would only recur.
        m_failures = failure.code == Error::Code::HelperCrashed ? m_failures + 1 : mostHelperFailures;
    }
    return m_own[request];
}

} // namespace scopelens
