#include "model/inference/operation.h"

#include <algorithm>

namespace scopelens::inference {
namespace {

template <class Item> Item required(const std::optional<Item>& item)
{
    if (!item)
        throw NotKnown();
    return *item;
}

/// Formulas may hold variables, which mean nothing to a reader.
std::string versus(const Formula& left, const Formula& right)
{
    return left.printable() && right.printable() ? " (" + left.text() + " and " + right.text() + ')' : std::string();
}

} // namespace

Operation::Operation(
    const Node& node, std::int64_t opset, const Attributes& attributes, std::vector<const Fact*> inputs, Sizes& sizes)
    : outputs(node.outputs.size()), m_node(node), m_opset(opset), m_attributes(attributes), m_inputs(std::move(inputs)),
      m_sizes(sizes)
{}

const Attribute* Operation::attribute(std::string_view name) const
{
    const auto found = std::ranges::find(m_attributes, name, &Attributes::value_type::first);
    return found == m_attributes.end() ? nullptr : found->second;
}

std::int64_t Operation::integer(std::string_view name, std::optional<std::int64_t> otherwise) const
{
    return attribute(name) ? integers(name).at(0) : required(otherwise);
}

Numbers Operation::integers(std::string_view name, const Numbers& otherwise) const
{
    const Attribute* found = attribute(name);
    if (found && !std::holds_alternative<Numbers>(found->data))
        throw NotKnown();
    return found ? std::get<Numbers>(found->data) : otherwise;
}

std::string Operation::text(std::string_view name, const char* otherwise) const
{
    const Attribute* found = attribute(name);
    return found && found->first<std::string>() ? *found->first<std::string>() : otherwise;
}

const Fact& Operation::input(int slot) const
{
    if (!has(slot))
        throw NotKnown();
    return *m_inputs[slot];
}

const Shape& Operation::shape(int slot) const
{
    const Fact& fact = input(slot);
    if (!fact.isTensor() || !fact.shape)
        throw NotKnown();
    return *fact.shape;
}

std::vector<Scalar> Operation::elements(int slot)
{
    consult(slot);
    const Fact& fact = input(slot);
    return fact.elements ? *fact.elements : std::vector<Scalar>(required(fact.smallCount()));
}

Scalar Operation::only(int slot)
{
    consult(slot);
    return input(slot).only();
}

std::optional<std::vector<Scalar>> Operation::list(std::string_view attributeName, int slot)
{
    const Attribute* given = attribute(attributeName);
    if (!given)
        return has(slot) ? std::optional(elements(slot)) : std::nullopt;
    std::vector<Scalar> scalars;
    if (const auto* reals = std::get_if<std::vector<float>>(&given->data)) {
        for (const float real : *reals)
            scalars.push_back(Scalar::ofReal(real, ElementType::Float32));
    } else {
        for (const std::int64_t number : integers(attributeName))
            scalars.push_back({number});
    }
    return scalars;
}

std::optional<Numbers> Operation::numbers(std::string_view attributeName, int slot)
{
    const auto scalars = list(attributeName, slot);
    return scalars ? std::optional(numbersOf(*scalars)) : std::nullopt;
}

void Operation::setShape(Shape shape, std::size_t slot)
{
    if (slot >= outputs.size() || !outputs[slot].isTensor() || shape.size() > mostAxes)
        return;
    std::optional<Shape>& earlier = outputs[slot].shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (const auto number = shape[axis].number(); number && *number < 0)
            throw Mismatch("axis " + std::to_string(axis) + " would have the size " + std::to_string(*number), {});
        if (!shape[axis].known() && earlier && earlier->size() == shape.size())
            shape[axis] = (*earlier)[axis];
    }
    earlier = std::move(shape);
}

void Operation::replaceShape(std::optional<Shape> shape, std::size_t slot)
{
    if (slot < outputs.size())
        outputs[slot].shape.reset();
    if (shape)
        setShape(std::move(*shape), slot);
}

void Operation::setElement(ElementType element, std::size_t slot)
{
    if (slot < outputs.size() && !outputs[slot].type.known() && element != ElementType::Undefined)
        outputs[slot] = Fact::tensor(element, {});
}

void Operation::requireEqual(const Formula& left, const Formula& right) const
{
    const Formula& open = left.number() ? right : left;
    const std::optional<std::int64_t> number = (left.number() ? left : right).number();
    if (number && !open.number() && m_sizes.followsFromInputs(open))
        tiedSize.emplace(open, *number);
}

Formula Operation::equal(const Formula& left, const Formula& right, const char* what, std::vector<int> operands) const
{
    requireEqual(left, right);
    Sources sources = m_consulted;
    for (const Fact* operand : m_inputs)
        sources |= operand ? operand->shapeSources : Sources();
    if (const auto size = m_sizes.equate(left, right, sources))
        return *size;
    throw Mismatch(what + (" differ" + versus(left, right)), std::move(operands));
}

Shape Operation::broadcast(Shape left, Shape right, std::vector<int> operands) const
{
    const std::size_t rank = std::max(left.size(), right.size());
    left.insert(left.begin(), rank - left.size(), 1);
    right.insert(right.begin(), rank - right.size(), 1);
    // The first n rows of a table, such as a mask or the positions, broadcast against n only where it has that many.
    for (std::size_t axis = 0; axis < rank; ++axis) {
        for (const auto& [rows, wanted] : {std::pair(left[axis], right[axis]), std::pair(right[axis], left[axis])}) {
            if (const auto capped = rows.asCapped(); capped && capped->first == wanted && capped->second > 1) {
                for (Shape* shape : {&left, &right})
                    std::ranges::transform(
                        *shape, shape->begin(), [&](const Formula& size) { return size.uncapped(rows); });
            }
        }
    }
    for (std::size_t axis = 0; axis < rank; ++axis) {
        const auto size = m_sizes.broadcast(left[axis], right[axis]);
        if (!size)
            throw Mismatch(
                "the sizes on axis " + std::to_string(axis) + " do not broadcast" + versus(left[axis], right[axis]),
                std::move(operands));
        left[axis] = *size;
    }
    return left;
}

std::size_t axisIn(std::int64_t axis, std::size_t rank)
{
    const std::optional<std::size_t> index = axisIndex(axis, rank);
    return index ? *index : throw NotKnown();
}

Numbers numbersOf(std::span<const Scalar> scalars)
{
    Numbers numbers;
    for (const Scalar& scalar : scalars)
        numbers.push_back(required(scalar.whole().number()));
    return numbers;
}

Numbers numbersOf(const Shape& shape)
{
    Numbers numbers;
    for (const Formula& size : shape)
        numbers.push_back(required(size.number()));
    return numbers;
}

} // namespace scopelens::inference
