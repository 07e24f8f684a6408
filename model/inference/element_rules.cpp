// The elements of small tensors.
#include "model/inference/rules.h"

#include <algorithm>
#include <numeric>

namespace scopelens::inference {
namespace {

using Elements = std::vector<Scalar>;

/// A small input, read by index.
class Operand {
public:
    Operand(Operation& operation, int slot)
        : shape(numbersOf(operation.shape(slot))), m_elements(operation.elements(slot))
    {}

    /// The index may have more axes, and any position on an axis of size 1, as in broadcasting.
    const Scalar& at(std::span<const std::int64_t> index) const
    {
        if (index.size() < shape.size())
            throw NotKnown();
        index = index.last(shape.size());
        std::size_t offset = 0;
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            offset = offset * shape[axis] + (shape[axis] == 1 ? 0 : axisIn(index[axis], shape[axis]));
        return m_elements.at(offset);
    }

    const Numbers shape;

private:
    Elements m_elements;
};

/// Fills an output from a function of each index.
template <class ElementAt> void fill(Operation& operation, const ElementAt& elementAt, std::size_t slot = 0)
{
    Fact& output = operation.outputs.at(slot);
    const std::optional<std::size_t> count = output.smallCount();
    if (!count || !output.shape)
        throw NotKnown();
    const Numbers shape = numbersOf(*output.shape);
    Elements elements;
    for (Numbers index(shape.size()); elements.size() < *count;) {
        elements.push_back(elementAt(index));
        for (std::size_t axis = shape.size(); axis-- > 0;) {
            if (++index[axis] < shape[axis])
                break;
            index[axis] = 0;
        }
    }
    output.elements = std::move(elements);
}

void setElementList(Operation& operation, const Elements& elements)
{
    std::size_t next = 0;
    fill(operation, [&](const Numbers&) { return elements.at(next++); });
}

void copyElements(Operation& operation)
{
    setElementList(operation, operation.elements(0));
}

void shapeElements(Operation& operation)
{
    const Shape& shape = operation.shape(0);
    const std::int64_t start = operation.integer("start", 0);
    const std::int64_t first =
        std::clamp<std::int64_t>(start < 0 ? start + std::ssize(shape) : start, 0, std::ssize(shape));
    fill(operation, [&](const Numbers& index) { return Scalar::ofSize(shape.at(first + index.at(0))); });
}

void castElements(Operation& operation)
{
    const Operand input(operation, 0);
    fill(operation, [&](const Numbers& index) { return converted(input.at(index), operation.outputs[0].element()); });
}

void expandElements(Operation& operation)
{
    const Operand input(operation, 0);
    fill(operation, [&](const Numbers& index) { return input.at(index); });
}

void tileElements(Operation& operation)
{
    const Operand input(operation, 0);
    fill(operation, [&](Numbers index) {
        for (std::size_t axis = 0; axis < index.size(); ++axis)
            index[axis] %= std::max<std::int64_t>(input.shape.at(axis), 1);
        return input.at(index);
    });
}

void gatherElements(Operation& operation)
{
    const Operand data(operation, 0);
    const Operand indices(operation, 1);
    const std::size_t axis = axisIn(operation.integer("axis", 0), data.shape.size());
    fill(operation, [&](const Numbers& index) {
        if (index.size() + 1 != data.shape.size() + indices.shape.size())
            throw NotKnown();
        const std::span<const std::int64_t> all = index;
        const auto chosen = indices.at(all.subspan(axis, indices.shape.size())).whole().number();
        Numbers source(all.first(axis).begin(), all.first(axis).end());
        source.push_back(chosen.value_or(0));
        std::ranges::copy(all.subspan(axis + indices.shape.size()), std::back_inserter(source));
        return chosen ? data.at(source) : Scalar();
    });
}

void sliceElements(Operation& operation)
{
    const Operand data(operation, 0);
    const std::vector<SlicedAxis> sliced = slicedAxes(operation);
    fill(operation, [&](Numbers index) {
        for (const SlicedAxis& part : sliced)
            index.at(part.axis) = numbersOf(Shape{part.first + Formula(part.step) * index.at(part.axis)})[0];
        return data.at(index);
    });
}

void concatElements(Operation& operation)
{
    std::vector<Operand> parts;
    parts.reserve(operation.inputCount());
    for (int slot = 0; slot < operation.inputCount(); ++slot)
        parts.emplace_back(operation, slot);
    fill(operation, [&](Numbers index) {
        const std::size_t axis = axisIn(operation.integer("axis", 1), index.size());
        std::size_t part = 0;
        for (; index[axis] >= parts.at(part).shape.at(axis); ++part)
            index[axis] -= parts[part].shape[axis];
        return parts[part].at(index);
    });
}

void splitElements(Operation& operation)
{
    const Operand data(operation, 0);
    const std::size_t axis = axisIn(operation.integer("axis", 0), data.shape.size());
    std::int64_t offset = 0;
    for (std::size_t slot = 0; slot < operation.outputs.size(); ++slot) {
        const auto elementAt = [&](Numbers index) {
            index.at(axis) += offset;
            return data.at(index);
        };
        fill(operation, elementAt, slot);
        offset += std::min(numbersOf(operation.outputs[slot].shape.value_or(Shape())).at(axis), mostElements);
    }
}

void transposeElements(Operation& operation)
{
    const Operand data(operation, 0);
    Numbers reversed(data.shape.size());
    std::iota(reversed.rbegin(), reversed.rend(), 0);
    const Numbers order = operation.integers("perm", reversed);
    fill(operation, [&](const Numbers& index) {
        Numbers source(index.size());
        for (std::size_t axis = 0; axis < index.size(); ++axis)
            source.at(order.at(axis)) = index[axis];
        return data.at(source);
    });
}

void rangeElements(Operation& operation)
{
    const ElementType element = operation.input(0).element();
    const Formula start = operation.only(0).whole();
    const Formula step = operation.only(2).whole();
    fill(operation, [&](const Numbers& index) { return converted({start + step * index.at(0)}, element); });
}

void whereElements(Operation& operation)
{
    const Operand condition(operation, 0);
    const Operand chosen(operation, 1);
    const Operand other(operation, 2);
    fill(operation, [&](const Numbers& index) {
        if (const auto truth = condition.at(index).truth())
            return (*truth ? chosen : other).at(index);
        return chosen.at(index) == other.at(index) ? chosen.at(index) : Scalar();
    });
}

void clipElements(Operation& operation)
{
    if (operation.attribute("min") || operation.attribute("max"))
        return;
    Elements elements = operation.elements(0);
    for (const int slot : {1, 2}) {
        for (Scalar& scalar : operation.has(slot) ? std::span(elements) : std::span<Scalar>())
            scalar =
                binaryOperation(slot == 1 ? "Max" : "Min")(scalar, operation.only(slot), operation.input(0).element());
    }
    setElementList(operation, elements);
}

/// Of integers to one number. The order in which floats are summed is the runtime's own.
void reduceElements(Operation& operation)
{
    const ElementType element = operation.input(0).element();
    const Elements elements = operation.elements(0);
    if (operation.outputs.at(0).smallCount() != 1 || isReal(element))
        return;
    const BinaryOperation combine = binaryOperation(operation.node().opType.substr(std::size("Reduce") - 1));
    Scalar result = elements.at(0);
    for (const Scalar& next : std::span(elements).subspan(1))
        result = combine(result, next, element);
    setElementList(operation, {result});
}

void binaryElements(Operation& operation, BinaryOperation combine)
{
    std::vector<Operand> operands;
    operands.reserve(operation.inputCount());
    for (int slot = 0; slot < operation.inputCount(); ++slot)
        operands.emplace_back(operation, slot);
    fill(operation, [&](const Numbers& index) {
        Scalar result = operands.at(0).at(index);
        for (const Operand& next : std::span(operands).subspan(1))
            result = combine(result, next.at(index), operation.input(0).element());
        return result;
    });
}

} // namespace

void evaluateElements(Operation& operation)
{
    static const std::map<std::string_view, void (*)(Operation&)> rules{{"Identity", copyElements},
        {"Reshape", copyElements}, {"Squeeze", copyElements}, {"Unsqueeze", copyElements}, {"Flatten", copyElements},
        {"Shape", shapeElements},
        {"Size", [](Operation& size) { setElementList(size, {Scalar::ofSize(productOf(size.shape(0)))}); }},
        {"Cast", castElements}, {"CastLike", castElements}, {"Expand", expandElements}, {"Tile", tileElements},
        {"Gather", gatherElements}, {"Slice", sliceElements}, {"Concat", concatElements}, {"Split", splitElements},
        {"Transpose", transposeElements}, {"Range", rangeElements}, {"Where", whereElements}, {"Clip", clipElements},
        {"ReduceSum", reduceElements}, {"ReduceProd", reduceElements}, {"ReduceMin", reduceElements},
        {"ReduceMax", reduceElements}};
    const std::string_view name = operation.node().opType;
    if (const auto rule = rules.find(name); rule != rules.end()) {
        rule->second(operation);
    } else if (const UnaryOperation apply = unaryOperation(name)) {
        const Operand input(operation, 0);
        fill(operation, [&](const Numbers& index) { return apply(input.at(index), operation.input(0).element()); });
    } else if (const BinaryOperation combine = binaryOperation(operation.integer("fmod", 0) != 0 ? "Fmod" : name);
        combine && !operation.attribute("axis")) {
        binaryElements(operation, combine);
    }
}

} // namespace scopelens::inference
