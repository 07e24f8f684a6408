#include "model/onnx/inference/inference_node.h"

#include <onnx/defs/schema.h>

#include <algorithm>
#include <list>

namespace scopelens {
namespace {

using onnx::OpSchema;
using onnx::TensorProto;
using onnx::TypeProto;

class Body : public onnx::GraphInferencer {
public:
    Body(const NodeQuestion& question, std::size_t attribute, TypePool& pool)
        : m_question(question), m_attribute(attribute), m_pool(pool)
    {}

    /// The data that comes with the types holds only for the first iteration.
    std::vector<const TypeProto*> doInferencing(
        const std::vector<const TypeProto*>& inputTypes, const std::vector<const TensorProto*>& /*inputData*/) override
    {
        std::vector<KnownValue> inputs;
        inputs.reserve(inputTypes.size());
        for (const TypeProto* type : inputTypes)
            inputs.push_back({type ? m_pool.add(*type) : 0});
        std::vector<const TypeProto*> outputs;
        for (const KnownValue& output : m_question.inferGraph(m_attribute, inputs))
            outputs.push_back(&m_pool[output.type]);
        return outputs;
    }

private:
    const NodeQuestion& m_question;
    std::size_t m_attribute;
    TypePool& m_pool;
};

class Context : public onnx::InferenceContext {
public:
    Context(const NodeQuestion& question, TypePool& pool)
        : m_question(question), m_pool(pool), m_outputs(question.node.output_size())
    {}

    const onnx::AttributeProto* getAttribute(const std::string& name) const override
    {
        const std::size_t position = positionOf(name);
        return position < m_question.attributes.size() ? m_question.attributes[position].second : nullptr;
    }
    std::size_t getNumInputs() const override { return m_question.inputs.size(); }
    /// An unknown type is empty and not null, because not every rule checks for null.
    const TypeProto* getInputType(std::size_t slot) const override
    {
        const TypeProto& type = m_pool[m_question.inputs.at(slot).type];
        return m_question.node.input(static_cast<int>(slot)).empty() ? nullptr : &type;
    }
    const TensorProto* getInputData(std::size_t slot) const override { return m_question.inputs.at(slot).data; }
    const onnx::SparseTensorProto* getInputSparseData(std::size_t /*slot*/) const override { return nullptr; }
    const onnx::TensorShapeProto* getSymbolicInput(std::size_t /*slot*/) const override { return nullptr; }
    std::size_t getNumOutputs() const override { return m_outputs.size(); }
    TypeProto* getOutputType(std::size_t slot) override { return &m_outputs.at(slot); }
    onnx::GraphInferencer* getGraphAttributeInferencer(const std::string& name) override
    {
        const onnx::AttributeProto* attribute = getAttribute(name);
        if (!attribute || !attribute->has_g())
            throw std::out_of_range(name);
        return &m_bodies.emplace_back(m_question, positionOf(name), m_pool);
    }

private:
    std::size_t positionOf(std::string_view name) const
    {
        const auto& attributes = m_question.attributes;
        return std::ranges::find_if(attributes, [&](const auto& entry) { return entry.first == name; })
            - attributes.begin();
    }

    const NodeQuestion& m_question;
    TypePool& m_pool;
    std::vector<TypeProto> m_outputs;
    std::list<Body> m_bodies;
};

const OpSchema::FormalParameter& parameterAt(const std::vector<OpSchema::FormalParameter>& parameters, std::size_t slot)
{
    return parameters[std::min(slot, parameters.size() - 1)];
}

bool hasItsSlots(const NodeQuestion& question, const OpSchema& schema, const Context& context)
{
    const onnx::NodeProto& node = question.node;
    if (node.input_size() < schema.min_input() || node.input_size() > schema.max_input()
        || node.output_size() < schema.min_output() || node.output_size() > schema.max_output())
        return false;
    for (int slot = 0; slot < node.input_size(); ++slot) {
        if (node.input(slot).empty() && parameterAt(schema.inputs(), slot).GetOption() != OpSchema::Optional)
            return false;
    }
    return std::ranges::all_of(schema.attributes(),
        [&](const auto& entry) { return !entry.second.required || context.getAttribute(entry.first); });
}

/// An operator of an opset that ONNX does not know is only inferred where it uses nothing new.
bool usesNothingNewer(const NodeQuestion& question, const OpSchema& schema, const TypePool& pool)
{
    for (std::size_t slot = 0; slot < question.inputs.size(); ++slot) {
        const TypePool::Index type = question.inputs[slot].type;
        const std::string name = schemaName(pool[type]);
        const auto& allowed = parameterAt(schema.inputs(), slot).GetTypes();
        if (type != 0
            && std::ranges::none_of(allowed, [&](const std::string* candidate) { return *candidate == name; }))
            return false;
    }
    return std::ranges::all_of(
        question.attributes, [&](const auto& entry) { return schema.attributes().contains(std::string(entry.first)); });
}

/// The type that the inputs give each of the schema's type parameters; absent where they disagree.
using TypeArguments = std::vector<std::pair<std::string_view, TypePool::Index>>;

TypePool::Index argumentOf(const TypeArguments& arguments, std::string_view parameter)
{
    const auto found = std::ranges::find(arguments, parameter, &TypeArguments::value_type::first);
    return found == arguments.end() ? 0 : found->second;
}

std::optional<TypeArguments> typeArguments(const NodeQuestion& question, const OpSchema& schema, TypePool& pool)
{
    TypeArguments arguments;
    for (std::size_t slot = 0; slot < question.inputs.size(); ++slot) {
        const auto& parameter = parameterAt(schema.inputs(), slot);
        const TypePool::Index given = pool.withoutShape(question.inputs[slot].type);
        if (given == 0 || !parameter.GetIsHomogeneous())
            continue;
        const TypePool::Index earlier = argumentOf(arguments, parameter.GetTypeStr());
        if (earlier == 0)
            arguments.emplace_back(parameter.GetTypeStr(), given);
        else if (earlier != given)
            return std::nullopt;
    }
    return arguments;
}

/// Where the rule fails or is missing, the schema may still fix the element type.
TypePool::Index typeByConstraint(
    const OpSchema::FormalParameter& output, const TypeArguments& arguments, TypePool& pool)
{
    if (output.GetTypes().size() == 1)
        return pool.named(**output.GetTypes().begin());
    return output.GetIsHomogeneous() ? argumentOf(arguments, output.GetTypeStr()) : 0;
}

bool applyRule(const OpSchema& schema, Context& context)
{
    try {
        schema.GetTypeAndShapeInferenceFunction()(context);
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

std::vector<KnownValue> inferNode(
    const NodeQuestion& question, const std::string& domain, std::optional<int> opset, TypePool& pool)
{
    std::vector<KnownValue> outputs(question.node.output_size());
    const auto& ranges = onnx::OpSchemaRegistry::DomainToVersionRange::Instance().Map();
    const auto range = ranges.find(domain);
    if (range == ranges.end())
        return outputs;
    const int newest = range->second.second;
    const OpSchema* schema = onnx::OpSchemaRegistry::Schema(question.node.op_type(), opset.value_or(newest), domain);
    Context context(question, pool);
    if (!schema || !hasItsSlots(question, *schema, context))
        return outputs;
    const auto arguments = typeArguments(question, *schema, pool);
    if (!arguments || ((!opset || *opset > newest) && !usesNothingNewer(question, *schema, pool)))
        return outputs;

    // The rule would only throw, which is slow when a custom operator has left a whole model without types.
    const bool hopeless = !question.inputs.empty() && !outputs.empty() && question.inputs[0].type == 0
        && schema->inputs()[0].GetTypeStr() == schema->outputs()[0].GetTypeStr()
        && schema->outputs()[0].GetIsHomogeneous();
    const bool ruled = !hopeless && applyRule(*schema, context);
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
        outputs[slot].type = ruled ? pool.add(*context.getOutputType(slot)) : 0;
        if (outputs[slot].type == 0)
            outputs[slot].type = typeByConstraint(parameterAt(schema->outputs(), slot), *arguments, pool);
    }
    return outputs;
}

} // namespace scopelens
