// The shapes of operators that cut, join and rearrange tensors.
#include "model/inference/rules.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scopelens::inference {
namespace {

Shape sizesOf(std::span<const Scalar> scalars)
{
    Shape shape;
    std::ranges::transform(scalars, std::back_inserter(shape), &Scalar::whole);
    return shape;
}

Numbers firstAxes(std::size_t count)
{
    Numbers axes(count);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

/// The two products without the factors that they share.
std::pair<Formula, Formula> cancelled(Shape left, const Shape& right)
{
    Formula rest = 1;
    for (const Formula& size : right) {
        if (const auto same = std::ranges::find(left, size); same != left.end() && size != 0)
            left.erase(same);
        else
            rest = rest * size;
    }
    return {productOf(left), rest};
}

/// A computed size that turns out 0 means "copy", and a negative one "the rest". So it counts only where neither
/// can happen, or where only an empty tensor would notice.
Formula requestedSize(Operation& operation, const Scalar& request, std::size_t axis)
{
    const std::optional<Shape>& input = operation.input(0).shape;
    Formula size = request.whole();
    if (!request.neverNegative())
        return {};
    if (operation.integer("allowzero", 0) != 0 || atMost(1, size))
        return size;
    if (!input)
        return {};
    if (size == 0)
        return input->at(axis);
    if (axis >= input->size() || (*input)[axis] == size)
        return size;
    if (!contains(*input, size) && !exactQuotient(productOf(*input), size).known())
        return {};
    operation.requireOrdinarySizes();
    return size;
}

void reshape(Operation& operation)
{
    const std::vector<Scalar> requests = operation.list("shape", 1).value_or(std::vector<Scalar>());
    if (operation.has(1) && operation.shape(1).size() != 1)
        throw Mismatch("the new shape must be a list", {1});
    Shape shape;
    Shape known;
    for (const Scalar& request : requests) {
        shape.push_back(requestedSize(operation, request, shape.size()));
        if (shape.back().known())
            known.push_back(shape.back());
    }
    if (const std::optional<Shape>& input = operation.input(0).shape; input && known.size() + 1 >= shape.size()) {
        const auto [given, asked] = cancelled(*input, known);
        const auto open = std::ranges::find_if_not(shape, &Formula::known);
        const Formula remainder = open == shape.end() ? given - asked : modulo(given, asked);
        if (given.number() && asked.number() && remainder.known() && remainder != 0)
            throw Mismatch("the numbers of elements do not fit", {0, 1});
        if (open == shape.end() && asked.number() && !given.number()) {
            Shape sizes = *input;
            std::erase_if(sizes, [](const Formula& size) { return size.number() || !size.known(); });
            const Formula free = productOf(sizes);
            operation.requireEqual(free, exactQuotient(productOf(shape), exactQuotient(productOf(*input), free)));
        }
        // Beside a size of 0, any other would fit. Runtimes refuse that only for a -1.
        const auto isPositive = [](const Formula& size) { return atMost(1, size); };
        if (open != shape.end()
            && (requests[open - shape.begin()].whole() == -1 || std::ranges::all_of(known, isPositive)))
            *open = floorDivide(given, asked);
    }
    operation.setShape(std::move(shape));
}

void flatten(Operation& operation)
{
    const std::span<const Formula> shape = operation.shape(0);
    const std::int64_t axis = operation.integer("axis", 1);
    const std::size_t front = std::cmp_equal(axis, shape.size()) ? shape.size() : axisIn(axis, shape.size());
    operation.setShape({productOf(shape.first(front)), productOf(shape.subspan(front))});
}

void squeeze(Operation& operation)
{
    const Numbers axes = operation.numbers("axes", 1).value_or(Numbers());
    Shape shape = operation.shape(0);
    if (!axes.empty())
        return;
    operation.replaceShape({});
    // Given an empty list, ONNX squeezes no axis, and ONNX Runtime all.
    if (std::erase(shape, 1) > 0 && operation.list("axes", 1))
        return;
    if (std::ranges::all_of(shape, [](const Formula& size) { return size.number() || atMost(2, size); }))
        operation.setShape(std::move(shape));
}

void expand(Operation& operation)
{
    const Shape target = sizesOf(operation.elements(1));
    operation.setShape(operation.broadcast(operation.shape(0), target, {0, 1}));
}

void tile(Operation& operation)
{
    const Shape repeats = sizesOf(operation.elements(1));
    Shape shape = operation.shape(0);
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = shape[axis] * repeats.at(axis);
    if (operation.inputCount() == 2)
        operation.setShape(std::move(shape));
}

void range(Operation& operation)
{
    const Formula start = operation.only(0).whole();
    const Scalar limit = operation.only(1);
    const Formula step = operation.only(2).whole();
    const Formula count = ceilDivide(limit.whole() - start, step);
    operation.setShape({start == 0 && limit.isSize && atMost(1, step) ? count : maximum(count, 0)});
}

/// ONNX Runtime does not compare the sizes of an empty operand, and takes those of the first that has elements.
Formula sizeBesideJoin(Operation& operation, std::size_t axis)
{
    const auto isPositive = [](const Formula& size) { return atMost(1, size); };
    std::vector<int> candidates;
    for (int slot = 0; slot < operation.inputCount(); ++slot) {
        if (!contains(operation.shape(slot), 0))
            candidates.push_back(slot);
    }
    const auto sizeOf = [&](int slot) { return operation.shape(slot)[axis]; };
    const auto isAsFirst = [&](int slot) { return sizeOf(slot) == sizeOf(0); };
    if (std::ranges::all_of(std::views::iota(0, operation.inputCount()), isAsFirst))
        return sizeOf(0);
    const auto filled = std::ranges::find_if(
        candidates, [&](int slot) { return std::ranges::all_of(operation.shape(slot), isPositive); });
    // A size that could not be followed most likely has its neighbours'. Two formulas may well differ.
    const bool anyLost = std::ranges::any_of(
        candidates, [&](int slot) { return operation.sizes().involves(sizeOf(slot), Sizes::Origin::Lost); });
    if (anyLost)
        operation.requireOrdinarySizes();
    Formula size;
    for (const int slot : candidates) {
        const bool differs = (size - sizeOf(slot)).number().value_or(0) != 0;
        if (anyLost || differs || !size.known())
            size = operation.equal(size, sizeOf(slot), "the sizes beside the joined axis", {candidates.front(), slot});
    }
    return anyLost ? size : filled != candidates.end() ? sizeOf(*filled) : Formula();
}

void concat(Operation& operation)
{
    operation.replaceShape({});
    const auto hasRank = [&](int slot) { return operation.input(slot).shape.has_value(); };
    const auto operands = std::views::iota(0, operation.inputCount());
    const auto ranked = std::ranges::find_if(operands, hasRank);
    if (ranked == operands.end())
        return;
    Shape shape(operation.shape(*ranked).size());
    operation.setShape(shape);
    for (const int slot : operands) {
        if (operation.shape(slot).size() != shape.size())
            throw Mismatch("the ranks differ", {*ranked, slot});
    }
    const std::size_t along = axisIn(operation.integer("axis", 1), shape.size());
    shape[along] = 0;
    for (const int slot : operands)
        shape[along] = shape[along] + operation.shape(slot)[along];
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (axis != along)
            shape[axis] = sizeBesideJoin(operation, axis);
    }
    operation.setShape(std::move(shape));
}

void split(Operation& operation)
{
    for (std::size_t slot = 0; slot < operation.outputs.size(); ++slot)
        operation.setElement(operation.input(0).element(), slot);
    const auto given = operation.list("split", 1);
    Shape shape = operation.shape(0);
    Formula& size = shape[axisIn(operation.integer("axis", 0), shape.size())];
    const std::int64_t count = std::ssize(operation.outputs);
    const Formula each = operation.attribute("num_outputs") ? ceilDivide(size, count) : floorDivide(size, count);
    Shape parts = given ? sizesOf(*given) : Shape(count, each);
    if (!given && operation.attribute("num_outputs"))
        parts.at(count - 1) = size - each * (count - 1);
    for (std::size_t slot = 0; slot < parts.size(); ++slot) {
        size = parts[slot];
        operation.setShape(shape, slot);
    }
}

/// Exporters write the largest integer for "to the end".
constexpr std::int64_t endless = INT32_MAX;

/// An index counted from the front, and not yet clamped. Unknown where its sign is.
Formula fromFront(const Scalar& index, const Formula& size)
{
    Formula whole = index.whole();
    if (const auto number = whole.number();
        number && (*number >= endless || *number <= -endless) && !atMost(endless, size))
        return *number > 0 ? size : -1;
    if (whole + size == 0)
        return 0;
    if (index.neverNegative())
        return whole;
    return atMost(whole, -1) ? size + whole : Formula();
}

SlicedAxis sliceOf(const Formula& size, const Scalar& start, const Scalar& end, std::int64_t step)
{
    const Formula first = start.neverNegative() ? fromFront(start, size) : maximum(fromFront(start, size), 0);
    const Formula stop = end.neverNegative() ? minimum(fromFront(end, size), size) : fromFront(end, size);
    if (step < 0) {
        // Runtimes disagree on where an endless slice ends that runs backwards.
        const Formula last = minimum(first, size - 1);
        const Formula span = atMost(endless, end.whole()) ? Formula() : maximum(last - maximum(stop, -1), 0);
        return {.first = last, .step = step, .length = ceilDivide(span, 0 - Formula(step))};
    }
    Formula span = first == 0 && end.neverNegative() ? stop : maximum(stop - first, 0);
    if (stop == size && atMost(start.whole(), -1))
        span = minimum(size, start.whole() * -1);
    return {.first = first, .step = step, .length = ceilDivide(span, step)};
}

void slice(Operation& operation)
{
    const std::vector<SlicedAxis> sliced = slicedAxes(operation);
    Shape shape = operation.shape(0);
    for (const SlicedAxis& part : sliced)
        shape[part.axis] = part.length;
    operation.replaceShape(std::move(shape));
}

void gather(Operation& operation)
{
    const Shape& shape = operation.shape(0);
    const auto size = shape[axisIn(operation.integer("axis", 0), shape.size())].number();
    for (const Scalar& scalar : operation.input(1).elements.value_or(std::vector<Scalar>())) {
        if (const auto index = scalar.whole().number(); size && index && (*index >= *size || *index < -*size))
            throw Mismatch("the index " + std::to_string(*index) + " is out of range", {0, 1});
    }
}

void pad(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    const Shape pads = sizesOf(operation.list("pads", 1).value_or(std::vector<Scalar>()));
    const auto chosen = operation.numbers("axes", 3);
    Shape shape = operation.shape(0);
    const Numbers axes = chosen.value_or(firstAxes(shape.size()));
    if (pads.size() != 2 * axes.size())
        return;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        Formula& size = shape[axisIn(axes[index], shape.size())];
        size = size + pads[index] + pads[index + axes.size()];
    }
    operation.setShape(std::move(shape));
}

Formula scaled(Operation& operation, const Formula& size, const Scalar& scale)
{
    if (!scale.real)
        return {};
    if (size.number()) {
        if (!atMost(size, 1 << 24))
            return {};
        // Some runtimes multiply in single precision, and some in double.
        const Scalar single =
            converted(Scalar::ofReal(static_cast<double>(*size.number()) * *scale.real, ElementType::Float32),
                ElementType::Int64);
        return single == converted({.real = static_cast<double>(*size.number()) * *scale.real}, ElementType::Int64)
            ? single.whole()
            : Formula();
    }
    // A float32 holds the product of an ordinary size and a power of two, or of a small whole number.
    int exponent = 0;
    const bool halves = std::frexp(*scale.real, &exponent) == 0.5 && exponent <= 0 && exponent > -24;
    operation.requireOrdinarySizes();
    return halves ? floorDivide(size, std::int64_t{1} << (1 - exponent)) : size * scale.whole();
}

void resize(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    const auto sizes = operation.list("sizes", 3);
    const bool sized = sizes && !sizes->empty();
    const auto factors = sized ? sizes : operation.list("scales", operation.inputCount() <= 2 ? 1 : 2);
    Shape shape = operation.shape(0);
    const Numbers axes = operation.integers("axes", firstAxes(shape.size()));
    const bool plain = sized ? operation.text("keep_aspect_ratio_policy", "stretch") == "stretch"
                             : operation.text("coordinate_transformation_mode", "") != "tf_crop_and_resize";
    if (!plain || !factors || factors->size() != axes.size())
        return;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        Formula& size = shape[axisIn(axes[index], shape.size())];
        size = sized ? (*factors)[index].whole() : scaled(operation, size, (*factors)[index]);
    }
    operation.replaceShape(std::move(shape));
}

void depthToSpace(Operation& operation)
{
    const Shape& in = operation.shape(0);
    const Formula block = operation.integer("blocksize");
    operation.setShape({in.at(0), floorDivide(in.at(1), block * block), in.at(2) * block, in.at(3) * block});
}

void spaceToDepth(Operation& operation)
{
    const Shape& in = operation.shape(0);
    const Formula block = operation.integer("blocksize");
    operation.setShape(
        {in.at(0), in.at(1) * block * block, floorDivide(in.at(2), block), floorDivide(in.at(3), block)});
}

void topK(Operation& operation)
{
    const Formula count = operation.has(1) ? operation.only(1).whole() : operation.integer("k");
    Shape shape = operation.shape(0);
    shape[axisIn(operation.integer("axis", -1), shape.size())] = count;
    operation.setShape(shape, 0);
    operation.setShape(shape, 1);
}

/// With `split`, ONNX keeps the axis whatever `keepdims` says, and ONNX Runtime may drop it.
void splitToSequence(Operation& operation)
{
    if (operation.has(1) && operation.integer("keepdims", 1) == 0)
        operation.replaceShape({});
}

void oneHot(Operation& operation)
{
    const Formula depth = converted(operation.only(1), ElementType::Int64).whole();
    Shape shape = operation.shape(0);
    shape.insert(
        std::next(shape.begin(), static_cast<std::ptrdiff_t>(axisIn(operation.integer("axis", -1), shape.size() + 1))),
        depth);
    operation.setShape(std::move(shape));
}

} // namespace

std::vector<SlicedAxis> slicedAxes(Operation& operation)
{
    for (int slot = 1; slot < operation.inputCount(); ++slot) {
        if (operation.has(slot))
            operation.consult(slot);
    }
    const Shape& shape = operation.shape(0);
    const std::vector<Scalar> starts = operation.list("starts", 1).value_or(std::vector<Scalar>());
    const std::vector<Scalar> ends = operation.list("ends", 2).value_or(std::vector<Scalar>());
    const Numbers axes = operation.numbers("axes", 3).value_or(firstAxes(starts.size()));
    const std::vector<Scalar> steps = operation.list("steps", 4).value_or(std::vector(starts.size(), Scalar{1}));
    std::vector<SlicedAxis> sliced;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const std::size_t axis = axisIn(axes[index], shape.size());
        const std::int64_t step = steps.at(index).whole().number().value_or(0);
        if (contains(sliced, axis, &SlicedAxis::axis))
            throw NotKnown();
        sliced.push_back(step == 0 ? SlicedAxis() : sliceOf(shape[axis], starts.at(index), ends.at(index), step));
        sliced.back().axis = axis;
        // The largest int32 is "to the end" only for a shorter axis.
        for (const Scalar& bound : {starts.at(index), ends.at(index)}) {
            const double reach = std::abs(static_cast<double>(bound.whole().number().value_or(0)));
            if (reach >= endless && reach < 0x1p62 && !shape[axis].number())
                operation.requireOrdinarySizes();
        }
    }
    return sliced;
}

const Rules& layoutRules()
{
    static const Rules rules{{"Reshape", {reshape}}, {"Flatten", {flatten}}, {"Squeeze", {squeeze}},
        {"Expand", {expand}},
        {"ConstantOfShape", {[](Operation& operation) { operation.setShape(sizesOf(operation.elements(0))); }}},
        {"Tile", {tile}}, {"Range", {range}}, {"Concat", {concat}}, {"Split", {split, true}}, {"Slice", {slice}},
        {"Gather", {gather}}, {"Pad", {pad, true}}, {"Resize", {resize, true}}, {"Upsample", {resize}},
        {"DepthToSpace", {depthToSpace}}, {"SpaceToDepth", {spaceToDepth}}, {"TopK", {topK}}, {"OneHot", {oneHot}},
        {"SplitToSequence", {splitToSequence}}};
    return rules;
}

} // namespace scopelens::inference
