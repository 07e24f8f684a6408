// The shapes of operators that compute.
#include "model/inference/rules.h"

#include <algorithm>

namespace scopelens::inference {
namespace {

void elementwise(Operation& operation)
{
    // Older opsets line the operands up by an attribute.
    if (operation.opset() < 7)
        return;
    Shape shape = operation.shape(0);
    for (int slot = 1; slot < operation.inputCount(); ++slot) {
        const int earlier = slot > 1 && operation.shape(0).size() < operation.shape(slot - 1).size() ? slot - 1 : 0;
        shape = operation.broadcast(std::move(shape), operation.shape(slot), {earlier, slot});
    }
    operation.setShape(std::move(shape));
}

void reduce(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    const Numbers axes = operation.numbers("axes", 1).value_or(Numbers());
    const bool keeps = operation.integer("keepdims", 1) != 0;
    const bool doesNothing = axes.empty() && operation.integer("noop_with_empty_axes", 0) != 0;
    // On an empty tensor, ONNX Runtime ignores both a negative axis and the request to do nothing.
    if (doesNothing || std::ranges::any_of(axes, [](std::int64_t axis) { return axis < 0; })) {
        if (contains(operation.shape(0), 0))
            return operation.replaceShape({});
        if (!std::ranges::all_of(operation.shape(0), [](const Formula& size) { return atMost(1, size); }))
            operation.requireOrdinarySizes();
    }
    if (doesNothing) {
        operation.setShape(operation.shape(0));
    } else if (axes.empty()) {
        operation.setShape(Shape(keeps ? operation.shape(0).size() : 0, 1));
    } else {
        Shape shape = operation.shape(0);
        for (const std::int64_t axis : axes)
            shape[axisIn(axis, shape.size())] = keeps ? 1 : -1;
        std::erase(shape, -1);
        operation.setShape(std::move(shape));
    }
}

void matMul(Operation& operation)
{
    operation.setShape(matrixProduct(operation, operation.shape(0), operation.shape(1)));
}

/// How a kernel moves along one spatial axis.
struct Window {
    Window(const Operation& operation, const Shape& kernel, std::size_t axis)
        : stride(operation.integers("strides", Numbers(kernel.size(), 1)).at(axis)),
          reach((kernel.at(axis) - 1) * operation.integers("dilations", Numbers(kernel.size(), 1)).at(axis) + 1),
          same(operation.text("auto_pad", "").starts_with("SAME")), dilated(reach != kernel.at(axis))
    {
        const Numbers pads = operation.integers("pads", Numbers(2 * kernel.size()));
        if (operation.text("auto_pad", "") != "VALID") {
            endPadding = pads.at(axis + kernel.size());
            padding = endPadding + pads.at(axis);
        }
    }

    Formula stride;
    Formula reach;
    bool same;
    bool dilated;
    Formula padding = 0;
    Formula endPadding = 0;
};

Shape kernelOf(const Operation& operation, int weights)
{
    if (const Numbers given = operation.integers("kernel_shape"); !given.empty())
        return {given.begin(), given.end()};
    const Shape& shape = operation.shape(weights);
    return {shape.begin() + std::min<std::ptrdiff_t>(2, std::ssize(shape)), shape.end()};
}

Formula positionsOf(Operation& operation, const Formula& size, const Window& window)
{
    // ONNX Runtime pads a pool for its kernel without the dilation.
    if (window.same)
        return window.dilated && !operation.has(1) ? Formula() : ceilDivide(size, window.stride);
    const Formula room = size + window.padding - window.reach;
    if (operation.integer("ceil_mode", 0) == 0) {
        if (atMost(room + window.stride, 0) && operation.has(1))
            throw Mismatch("the kernel is larger than the padded input", {0, 1});
        // Where the kernel is larger than the input, ONNX rounds the quotient down, and ONNX Runtime's pools towards
        // zero.
        if (!operation.has(1) && window.stride != 1 && !atMost(0, room)) {
            if (size.number() || !atMost(window.reach, window.padding + 1))
                return {};
            operation.requireOrdinarySizes();
        }
        return atMost(room, -1) ? Formula() : floorDivide(room, window.stride) + 1;
    }
    // Runtimes disagree on a last window that would start beyond the input.
    const Formula count = ceilDivide(room, window.stride) + 1;
    const bool agreed = atMost(window.stride + window.endPadding, window.reach)
        || atMost((count - 1) * window.stride + 1, size + window.padding - window.endPadding);
    return agreed ? count : Formula();
}

/// Gives the spatial axes of the input their new sizes.
Shape slid(Operation& operation, const Shape& kernel)
{
    Shape shape = operation.shape(0);
    if (shape.size() != kernel.size() + 2)
        throw Mismatch("the input must have " + std::to_string(kernel.size() + 2) + " axes", {0});
    for (std::size_t axis = 0; axis < kernel.size(); ++axis)
        shape[axis + 2] = positionsOf(operation, shape[axis + 2], Window(operation, kernel, axis));
    return shape;
}

void convolve(Operation& operation, int weights)
{
    Shape shape = slid(operation, kernelOf(operation, weights));
    const Shape& filters = operation.shape(weights);
    operation.equal(
        shape[1], filters.at(1) * operation.integer("group", 1), "the numbers of input channels", {0, weights});
    shape[1] = filters[0];
    operation.replaceShape(std::move(shape));
}

void pool(Operation& operation)
{
    const Shape shape = slid(operation, kernelOf(operation, 1));
    for (std::size_t slot = 0; slot < operation.outputs.size(); ++slot)
        operation.replaceShape(shape, slot);
}

void transposedConvolution(Operation& operation)
{
    if (operation.attribute("output_shape"))
        return;
    const Shape kernel = kernelOf(operation, 1);
    Shape shape = operation.shape(0);
    shape.at(1) = operation.shape(1).at(1) * operation.integer("group", 1);
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const Window window(operation, kernel, axis);
        const Formula extra = operation.integers("output_padding", Numbers(kernel.size())).at(axis);
        Formula& size = shape.at(axis + 2);
        if (window.same)
            size = extra == 0 && atMost(window.stride, window.reach) ? size * window.stride : Formula();
        else
            size = (size - 1) * window.stride + extra + window.reach - window.padding;
    }
    operation.replaceShape(std::move(shape));
}

/// The labels of an operand's axes. Those of an ellipsis are numbers below 0, counted from its end.
std::vector<int> labelsOf(std::string_view term, std::size_t ellipsisRank)
{
    const std::size_t dots = std::min(term.find("..."), term.size());
    std::vector<int> labels(term.begin(), term.begin() + dots);
    for (std::size_t axis = dots < term.size() ? ellipsisRank : 0; axis > 0; --axis)
        labels.push_back(-static_cast<int>(axis));
    std::ranges::copy(term.substr(std::min(dots + 3, term.size())), std::back_inserter(labels));
    return labels;
}

/// ONNX takes each size from the first operand that has its label, though operands broadcast.
void einsum(Operation& operation)
{
    operation.replaceShape({});
    std::string equation = operation.text("equation", "");
    std::erase(equation, ' ');
    const std::size_t arrow = std::min(equation.find("->"), equation.size());
    std::map<int, Formula> sizes;
    std::map<int, int> uses;
    for (int slot = 0; const QByteArray& term : QByteArray::fromStdString(equation.substr(0, arrow)).split(',')) {
        const Shape& shape = operation.shape(slot++);
        const std::size_t letters = labelsOf(term.toStdString(), 0).size();
        const std::vector<int> labels = labelsOf(term.toStdString(), shape.size() - std::min(letters, shape.size()));
        if (labels.size() != shape.size())
            return;
        for (std::size_t axis = 0; axis < labels.size(); ++axis) {
            Formula& size = sizes.try_emplace(labels[axis], 1).first->second;
            // ONNX Runtime lets an empty axis give way to one of 1, where NumPy keeps it empty.
            const bool mayBeEmpty = !atMost(1, size) || !atMost(1, shape[axis]);
            size = uses[labels[axis]]++ > 0 && size != shape[axis] && mayBeEmpty && !atMost(2, size)
                    && !atMost(2, shape[axis])
                ? Formula()
                : operation.sizes().broadcast(size, shape[axis]).value_or(Formula());
        }
    }
    std::vector<int> result;
    for (const auto& [label, count] : uses) {
        if (label < 0 || (count == 1 && arrow == equation.size()))
            result.push_back(label);
    }
    if (arrow < equation.size())
        result = labelsOf(equation.substr(arrow + 2), result.size());
    Shape shape;
    std::ranges::transform(result, std::back_inserter(shape), [&](int label) { return sizes.at(label); });
    operation.setShape(std::move(shape));
}

/// ONNX gives the shapes, and does not compare the operands.
void recurrent(Operation& operation)
{
    constexpr int initialState = 5;
    const bool batchFirst = operation.integer("layout", 0) != 0;
    const Shape& input = operation.shape(0);
    if (input.size() != 3)
        throw Mismatch("the input must have 3 axes", {0});
    operation.equal(input[2], operation.shape(1).at(2), "the input sizes", {0, 1});
    for (const int state : {initialState, initialState + 1}) {
        if (operation.has(state))
            operation.equal(input[batchFirst ? 0 : 1], operation.shape(state).at(batchFirst ? 0 : 1), "the batch sizes",
                {0, state});
    }
}

void shortTimeTransform(Operation& operation)
{
    const Formula step = operation.only(1).whole();
    const Formula length = operation.has(3) ? operation.only(3).whole() : operation.shape(2).at(0);
    const Shape& signal = operation.shape(0);
    const Formula bins = operation.integer("onesided", 1) != 0 ? floorDivide(length, 2) + 1 : length;
    operation.setShape({signal.at(0), floorDivide(signal.at(1) - length, step) + 1, bins, 2});
}

void standardAttention(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    const auto byHeads = [&](int slot, const char* heads) {
        const Shape& shape = operation.shape(slot);
        if (shape.size() == 4)
            return shape;
        return Shape{
            shape.at(0), operation.integer(heads), shape.at(1), floorDivide(shape.at(2), operation.integer(heads))};
    };
    const Shape query = byHeads(0, "q_num_heads");
    const Formula width = byHeads(2, "kv_num_heads")[3];
    operation.setShape(operation.shape(0).size() == 4 ? Shape{query[0], query[1], query[2], width}
                                                      : Shape{query[0], query[2], query[1] * width});
    for (const int slot : {1, 2}) {
        Shape present = byHeads(slot, "kv_num_heads");
        present[2] = present[2] + (operation.has(slot + 3) ? operation.shape(slot + 3).at(2) : 0);
        operation.setElement(operation.input(slot).element(), slot);
        operation.setShape({query[0], query[1], query[2], present[2]}, 3);
        operation.setShape(std::move(present), slot);
    }
}

/// Its result has the type of its scale.
void scaledNormalization(Operation& operation)
{
    operation.setElement(operation.input(1).element());
    operation.setShape(operation.shape(0));
}

} // namespace

void sameAsInput(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    operation.setShape(operation.shape(0));
}

void convolution(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    convolve(operation, 1);
}

void gemm(Operation& operation)
{
    operation.setElement(operation.input(0).element());
    Shape left = operation.shape(0);
    Shape right = operation.shape(1);
    if (left.size() != 2 || right.size() != 2)
        return;
    if (operation.integer("transA", 0) != 0)
        std::ranges::reverse(left);
    if (operation.integer("transB", 0) != 0)
        std::ranges::reverse(right);
    operation.setShape(matrixProduct(operation, std::move(left), std::move(right)));
}

Shape matrixProduct(const Operation& operation, Shape left, Shape right)
{
    if (left.empty() || right.empty())
        throw NotKnown();
    Shape matrix;
    if (left.size() > 1)
        matrix.push_back(left[left.size() - 2]);
    if (right.size() > 1)
        matrix.push_back(right.back());
    operation.equal(left.back(), right[right.size() > 1 ? right.size() - 2 : 0], "the inner sizes", {0, 1});
    left.resize(std::max<std::size_t>(left.size(), 2) - 2);
    right.resize(std::max<std::size_t>(right.size(), 2) - 2);
    Shape shape = operation.broadcast(std::move(left), std::move(right), {0, 1});
    extend(shape, matrix);
    return shape;
}

const Rules& layerRules()
{
    static const Rules rules = [] {
        Rules all{{"MatMul", {matMul}}, {"MatMulInteger", {matMul}}, {"Gemm", {gemm}}, {"Conv", {convolution}},
            {"ConvInteger", {convolution}}, {"QLinearConv", {[](Operation& operation) { convolve(operation, 3); }}},
            {"ConvTranspose", {transposedConvolution}}, {"MaxPool", {pool}}, {"AveragePool", {pool}},
            {"LpPool", {pool}}, {"LSTM", {recurrent}}, {"GRU", {recurrent}}, {"RNN", {recurrent}},
            {"STFT", {shortTimeTransform}}, {"Einsum", {einsum}}, {"Attention", {standardAttention, true}},
            {"RMSNormalization", {scaledNormalization, true}},
            {"SimplifiedLayerNormalization", {scaledNormalization, true}}};
        for (const char* name : {"Add", "Sub", "Mul", "Div", "Mod", "Pow", "Min", "Max", "Sum", "Mean", "And", "Or",
                 "Xor", "Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual", "Where", "BitShift", "BitwiseAnd",
                 "BitwiseOr", "BitwiseXor", "PRelu"})
            all[name] = {elementwise};
        for (const char* name : {"ReduceSum", "ReduceMean", "ReduceProd", "ReduceMin", "ReduceMax", "ReduceL1",
                 "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceSumSquare"})
            all[name] = {reduce, true};
        for (const char* name : {"Gelu", "Mish", "Swish", "LayerNormalization", "GroupNormalization", "RotaryEmbedding",
                 "MeanVarianceNormalization", "TensorScatter"})
            all[name] = {sameAsInput, true};
        return all;
    }();
    return rules;
}

} // namespace scopelens::inference
