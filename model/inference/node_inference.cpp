#include "model/inference/node_inference.h"

#include "model/inference/rules.h"
#include "model/onnx/schemas.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/support/overloaded.h"

#include <algorithm>
#include <array>

namespace scopelens::inference {
namespace {

/// The scales and regions of a Resize fit; more floats than that are weights.
constexpr std::size_t mostReals = 10;
/// Our rules were written against the opsets up to here.
constexpr std::int64_t newestOpsetWithRules = 27;

const Rule* ruleFor(const Node& node)
{
    const auto in = [&](const Rules& rules) { return findIn(rules, node.opType); };
    if (node.domain == "com.microsoft")
        return in(runtimeRules());
    if (!node.domain.empty())
        return nullptr;
    return in(layoutRules()) ? in(layoutRules()) : in(layerRules());
}

/// ONNX's rule refuses these, and ONNX Runtime runs them.
bool runtimeTakes(const Operation& operation)
{
    const Attribute* sizes = operation.node().is("ConvTranspose") ? operation.attribute("output_shape") : nullptr;
    const Numbers* numbers = sizes ? std::get_if<Numbers>(&sizes->data) : nullptr;
    return numbers && operation.has(0) && operation.input(0).shape
        && numbers->size() == operation.input(0).shape->size();
}

/// A rule may stop at anything unknown or malformed.
void tryRule(void (*rule)(Operation&), Operation& operation)
{
    try {
        rule(operation);
    } catch (const NotKnown&) {
        return;
    } catch (const std::out_of_range&) {
        return;
    }
}

template <class Item> void appendBytes(std::string& key, const Item& item)
{
    const auto bytes = std::bit_cast<std::array<char, sizeof item>>(item);
    key.append(bytes.data(), bytes.size());
}

void appendText(std::string& key, std::string_view text)
{
    appendBytes(key, static_cast<std::uint32_t>(text.size()));
    key += text;
}

void addKnownElements(const Fact& fact, NodeQuestion::Operand& operand)
{
    if (!fact.elements)
        return;
    Numbers integers;
    std::vector<double> reals;
    for (const Scalar& scalar : *fact.elements) {
        if (scalar.real)
            reals.push_back(*scalar.real);
        else if (const auto number = scalar.integer.number())
            integers.push_back(*number);
        else
            return;
    }
    if (isReal(fact.element()))
        operand.reals = std::move(reals);
    else
        operand.integers = std::move(integers);
}

} // namespace

NodeInference::NodeInference(const Model& model, OperatorRules& rules, FactPool& facts, Sizes& sizes, bool onnxOnly)
    : m_model(model), m_rules(rules), m_facts(facts), m_sizes(sizes), m_onnxOnly(onnxOnly)
{}

Fact NodeInference::constant(TensorId id) const
{
    const TensorRef& tensor = m_model[id];
    Fact fact = Fact::of(tensor.type, [](const Dimension& dimension) {
        return dimension.size >= 0 ? Formula(dimension.size.value_or(0)) : Formula();
    });
    const std::optional<std::size_t> count = fact.smallCount();
    const ElementType element = fact.element();
    const bool wanted = isInteger(element) || element == ElementType::Bool || (isReal(element) && count <= mostReals);
    if (!count || !wanted || tensor.sparse)
        return fact;
    try {
        const TensorData data(m_model, id);
        std::vector<Scalar> elements;
        for (std::size_t index = 0; index < *count; ++index) {
            if (isReal(element))
                elements.push_back(Scalar::ofReal(data.value(index), element));
            else if (const auto number = data.integer(index))
                elements.push_back({*number});
            else
                elements.emplace_back();
        }
        fact.elements = std::move(elements);
    } catch (const Error&) {
        fact.lacksRule = true;
    }
    return fact;
}

const NodeResult& NodeInference::infer(NodeId node, const Attributes& attributes, std::span<const FactId> inputs)
{
    if (const auto found = m_results.find(keyOf(node, attributes, inputs)); found != m_results.end())
        return found->second;
    const std::size_t uses = m_sizes.uses();
    NodeResult result = compute(node, attributes, inputs);
    NodeResult& kept = uses == m_sizes.uses() ? m_results[m_key] : m_unrepeatable;
    kept = std::move(result);
    return kept;
}

const std::string& NodeInference::keyOf(NodeId id, const Attributes& attributes, std::span<const FactId> inputs)
{
    const Node& node = m_model[id];
    m_key.clear();
    appendText(m_key, node.opType);
    appendText(m_key, node.domain);
    appendBytes(m_key, std::array{opsetOf(m_model, id).value_or(-1), std::ssize(inputs), std::ssize(node.outputs)});
    for (const FactId input : inputs)
        appendBytes(m_key, input);
    for (const ValueId output : node.outputs)
        m_key += output ? 'y' : '-';
    const auto append = Overloaded{[this](const std::string& text) { appendText(m_key, text); },
        [this](const Type& type) { appendText(m_key, typeText(type)); }, [](ScopeId) {},
        [this](TensorId id) {
            const TensorRef& tensor = m_model[id];
            appendText(m_key,
                typeText(tensor.type) + '='
                    + (tensor.preview.empty() ? '#' + std::to_string(id.index()) : tensor.preview));
        },
        [this](auto number) { appendBytes(m_key, number); }};
    for (const auto& [name, attribute] : attributes) {
        appendText(m_key, name);
        m_key += {static_cast<char>(attribute->data.index()), static_cast<char>(attribute->isList)};
        std::visit(Overloaded{[](std::monostate) {},
                       [&](const auto& items) {
                           appendBytes(m_key, items.size());
                           std::ranges::for_each(items, append);
                       }},
            attribute->data);
    }
    return m_key;
}

const NodeAnswer& NodeInference::askOnnx(NodeId node, const Attributes& attributes, Operation& operation)
{
    // ONNX only tells symbols apart, so each formula goes by its position among them.
    Shape symbols;
    const auto spelling = [&](const Formula& size) {
        if (size.number() || !size.known())
            return Dimension{.size = size.number()};
        const auto position = std::ranges::find(symbols, size) - symbols.begin();
        if (position == std::ssize(symbols))
            symbols.push_back(size);
        return Dimension{.symbol = std::to_string(position)};
    };
    const auto meaning = [&](const Dimension& dimension) {
        // Some of its rules take a symbol for 0.
        if (dimension.size || dimension.symbol.empty())
            return dimension.size >= (symbols.empty() ? 0 : 1) ? Formula(dimension.size.value_or(0)) : Formula();
        const auto position = Formula::parse(dimension.symbol, [](std::string_view) { return Formula(); }).number();
        return position >= 0 && position < std::ssize(symbols) ? symbols[position.value_or(0)] : Formula();
    };

    NodeQuestion question{m_model[node], opsetOf(m_model, node), attributes};
    question.inputs.resize(operation.inputCount());
    for (int slot = 0; slot < operation.inputCount(); ++slot) {
        if (operation.has(slot)) {
            question.inputs[slot] = {.given = true, .type = operation.input(slot).toType(spelling)};
            addKnownElements(operation.input(slot), question.inputs[slot]);
        }
    }
    const NodeAnswer& answer = m_rules.ask(question);
    for (std::size_t slot = 0; slot < std::min(answer.outputs.size(), operation.outputs.size()); ++slot)
        operation.outputs[slot] = Fact::of(answer.outputs[slot], meaning);
    for (const int slot : answer.consulted)
        operation.consult(slot);
    return answer;
}

NodeResult NodeInference::compute(NodeId id, const Attributes& attributes, std::span<const FactId> inputs)
{
    const Node& node = m_model[id];
    std::vector<const Fact*> operands =
        transformed(inputs, [&](FactId input) { return input ? &m_facts[input] : nullptr; });
    const std::int64_t opset = opsetOf(m_model, id).value_or(newestOpsetWithRules);
    Operation operation(node, opset, attributes, std::move(operands), m_sizes);
    const NodeAnswer& answer = askOnnx(id, attributes, operation);
    NodeResult result{.violations = answer.violations};

    const auto onlyViolationIs = [&](Violation::Kind kind) {
        return answer.violations.size() == 1 && answer.violations[0].kind == kind;
    };
    if (onlyViolationIs(Violation::Kind::Shapes) && runtimeTakes(operation))
        result.violations.clear();
    const bool wellFormed = answer.judged && (answer.violations.empty() || onlyViolationIs(Violation::Kind::Shapes));
    const bool isNew =
        (!answer.judged || onlyViolationIs(Violation::Kind::UnknownOperator)) && opset <= newestOpsetWithRules;
    if (const Rule* rule = m_onnxOnly ? nullptr : ruleFor(node); rule && (wellFormed || (isNew && rule->standsAlone))) {
        try {
            tryRule(rule->apply, operation);
        } catch (const Mismatch& mismatch) {
            result.violations = {{.kind = Violation::Kind::Shapes, .detail = mismatch.what()}};
            result.operands = mismatch.operands;
        }
    }
    // ONNX wants scalars of a Range whose operands it knows, while runtimes also take lists of one.
    result.doubtful = !m_onnxOnly && node.is("Range") && onlyViolationIs(Violation::Kind::Shapes);
    const bool fits = result.violations.empty() || result.doubtful;
    const bool fails = !fits && result.violations.front().kind == Violation::Kind::Shapes;
    for (Fact& output : operation.outputs) {
        if (fails)
            output.shape.reset();
        m_sizes.complete(output);
    }
    if (const auto& tied = operation.tiedSize; tied && result.violations.empty())
        result.violations = {{.kind = Violation::Kind::OneSizeOnly,
            .subject = tied->first.printable() ? tied->first.text() : "",
            .detail = std::to_string(tied->second)}};
    const Sources consulted = operation.consulted();
    if (fits && node.domain.empty())
        addElements(operation);
    addSources(operation, consulted, answer.judged && fits);
    for (Fact& output : operation.outputs)
        result.outputs.push_back(m_facts.add(std::move(output)));
    return result;
}

void NodeInference::addElements(Operation& operation) const
{
    if (operation.outputs.empty())
        return;
    Fact& output = operation.outputs.front();
    const std::optional<std::size_t> count = output.smallCount();
    const Attribute* value = operation.attribute("value");
    const TensorId* tensor = value ? value->first<TensorId>() : nullptr;
    if (operation.node().is("Constant") && count) {
        if (tensor)
            output = constant(*tensor);
        for (const char* name : {"value_int", "value_ints", "value_float", "value_floats"}) {
            if (auto elements = operation.list(name, 0); elements && elements->size() == count)
                output.elements = std::move(elements);
        }
    } else if (m_onnxOnly || !count) {
        return;
    } else if (operation.node().is("ConstantOfShape")) {
        output.elements = std::vector(*count, tensor ? constant(*tensor).only() : Scalar{.real = 0});
    } else {
        tryRule(evaluateElements, operation);
    }
    for (Fact& fact : operation.outputs) {
        if (fact.elements && !fact.elements->empty() && std::ranges::none_of(*fact.elements, &Scalar::known))
            fact.elements.reset();
    }
}

/// `consulted` are the sources of the values that gave the shapes.
void NodeInference::addSources(Operation& operation, Sources consulted, bool hasRule) const
{
    const Node& node = operation.node();
    Sources values = node.has(Trait::Random) || (!hasRule && operation.inputCount() == 0) ? Source::Data : Sources();
    Sources shapes = consulted;
    bool lacksRule = !hasRule;
    for (int slot = 0; slot < operation.inputCount(); ++slot) {
        if (!operation.has(slot))
            continue;
        const Fact& input = operation.input(slot);
        if (slot == 0 || !node.is("CastLike"))
            values |= input.valueSources;
        shapes |= input.shapeSources;
        lacksRule = lacksRule || input.lacksRule;
    }
    if (node.has(Trait::ReadsOnlyShape))
        values = Source::Shapes;
    if (!hasRule || node.has(Trait::ShapeFromData))
        shapes |= values;
    values |= shapes;
    // Whatever went into it, a formula in the inputs' sizes needs only those.
    const auto lowered = [](Sources sources) {
        const Sources kept = sources & (provisos | Source::Inputs);
        return sources == kept || sources & Source::Declaration ? sources : kept | Source::Shapes;
    };
    const auto isFixed = [this](const Formula& size) { return m_sizes.followsFromInputs(size); };
    const auto hasFixedValue = [&](const Scalar& scalar) { return scalar.real || isFixed(scalar.integer); };
    for (Fact& output : operation.outputs) {
        const bool fixedShape = output.isTensor() && output.shape && std::ranges::all_of(*output.shape, isFixed);
        const bool fixedValue = output.elements && std::ranges::all_of(*output.elements, hasFixedValue);
        output.shapeSources = fixedShape ? lowered(shapes) : shapes;
        output.valueSources = fixedValue ? lowered(values) : values;
        const auto isFormula = [](const Scalar& scalar) { return scalar.integer.known() && !scalar.integer.number(); };
        if (output.elements && elementBits(output.element()) < 64 && std::ranges::any_of(*output.elements, isFormula))
            output.valueSources |= Source::OrdinarySizes; // A larger one would wrap.
        output.lacksRule = (lacksRule || output.lacksRule || !output.type.known()) && !fixedValue;
    }
}

} // namespace scopelens::inference
