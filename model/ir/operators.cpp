#include "model/ir/operators.h"

#include "model/support/ranges.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace scopelens {

namespace {

using OperatorNames = std::initializer_list<std::string_view>;

OperatorCategory categoryByName(std::string_view opType)
{
    using enum OperatorCategory;
    static const std::vector<std::pair<OperatorCategory, std::vector<std::string_view>>> fragments{
        {Attention, {"Attention"}}, {Convolution, {"Conv"}}, {Linear, {"MatMul", "Gemm"}},
        {Recurrent, {"LSTM", "GRU", "RNN"}}, {Quantization, {"uantize"}}, {Normalization, {"Norm", "LRN"}},
        {Activation, {"elu", "Elu", "Sigmoid", "Soft", "Tanh", "Swish", "Mish"}}, {Pooling, {"Pool", "Reduce"}},
        {Indexing, {"Gather", "Scatter", "Sequence"}}};
    for (const auto& [category, parts] : fragments) {
        if (std::ranges::any_of(
                parts, [&](std::string_view part) { return opType.find(part) != std::string_view::npos; }))
            return category;
    }
    return Other;
}

std::unordered_map<std::string_view, OperatorInfo> standardOperators()
{
    std::unordered_map<std::string_view, OperatorInfo> table;
    const auto place = [&](OperatorCategory category, OperatorNames names) {
        for (const std::string_view name : names)
            table[name].category = category;
    };
    const auto give = [&](Trait trait, OperatorNames names) {
        for (const std::string_view name : names)
            table.try_emplace(name, OperatorInfo{categoryByName(name)}).first->second.traits |= trait;
    };
    place(OperatorCategory::Convolution, {"Conv", "ConvTranspose"});
    place(OperatorCategory::Linear, {"MatMul", "Gemm", "Einsum"});
    place(OperatorCategory::Recurrent, {"LSTM", "GRU", "RNN"});
    place(OperatorCategory::Activation, {"Relu", "Sigmoid", "Softmax", "Tanh", "Erf", "Clip", "Gelu"});
    place(OperatorCategory::Arithmetic,
        {"Add", "Sub", "Mul", "Div", "Mod", "Pow", "Sqrt", "Neg", "Abs", "Exp", "Log", "Sin", "Cos", "Reciprocal",
            "Floor", "Ceil", "Round", "Sign", "Min", "Max", "Sum", "Mean", "CumSum", "Where", "And", "Or", "Xor", "Not",
            "Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual", "IsNaN", "IsInf"});
    place(OperatorCategory::Indexing,
        {"Concat", "Split", "Slice", "Pad", "Tile", "Trilu", "Compress", "NonZero", "TopK", "ArgMax", "ArgMin",
            "OneHot", "Resize", "Upsample"});
    place(OperatorCategory::Layout,
        {"Shape", "Size", "Reshape", "Squeeze", "Unsqueeze", "Transpose", "Flatten", "Expand", "Cast", "CastLike",
            "Identity", "Constant", "ConstantOfShape", "Range", "Dropout"});
    place(OperatorCategory::Control, {"If", "Loop", "Scan", "SequenceMap"});

    give(Trait::KeepsElements, {"Identity", "Squeeze", "Unsqueeze", "Reshape", "Flatten"});
    give(Trait::KeepsType,
        {"Identity", "Squeeze", "Unsqueeze", "Reshape", "Flatten", "Gather", "Slice", "Neg", "Abs", "Floor", "Ceil",
            "Sqrt", "Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "ReduceSum", "ReduceMax", "ReduceMin",
            "ReduceMean", "ReduceProd", "ReduceL2"});
    give(Trait::GivesBool,
        {"And", "Or", "Xor", "Not", "Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual", "IsNaN", "IsInf",
            "OptionalHasElement"});
    give(Trait::GivesInt64, {"Shape", "Size", "ArgMax", "ArgMin", "NonZero", "SequenceLength"});
    give(Trait::ReadsOnlyShape, {"Shape", "Size"});
    give(Trait::TakesShape, {"Reshape", "Expand", "CastLike"});
    give(Trait::ShapeFromData,
        {"NonZero", "Compress", "Unique", "NonMaxSuppression", "StringNormalizer", "StringSplit", "ImageDecoder",
            "SequenceAt", "ConcatFromSequence"});
    give(Trait::Random,
        {"RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike", "Multinomial", "Bernoulli",
            "Dropout"});
    give(Trait::MakesSequence,
        {"SequenceConstruct", "SequenceEmpty", "SequenceErase", "SequenceInsert", "SequenceMap", "SplitToSequence"});
    give(Trait::HasBodies, {"If", "Loop", "Scan", "SequenceMap"});
    give(Trait::NeverFails,
        {"Constant", "Identity", "Cast", "CastLike", "Shape", "Size", "Abs", "Neg", "Not", "Relu", "Sigmoid", "Tanh",
            "Exp", "Log", "Sqrt", "Erf", "Floor", "Ceil", "Round", "Sign", "Sin", "Cos", "Reciprocal", "Softplus",
            "Softsign", "LeakyRelu", "Elu", "Selu", "Gelu", "Mish", "HardSigmoid", "HardSwish", "IsNaN", "IsInf"});
    give(Trait::FailsOnlyToBroadcast,
        {"Add", "Sub", "Mul", "Pow", "Min", "Max", "Sum", "Mean", "And", "Or", "Xor", "Equal", "Less", "Greater",
            "LessOrEqual", "GreaterOrEqual", "Where", "PRelu", "Clip"});
    give(Trait::FailsOnlyOnRanks,
        {"Transpose", "Softmax", "LogSoftmax", "Unsqueeze", "ReduceSum", "ReduceMean", "Flatten"});
    give(Trait::FailsOnlyOnSizes,
        {"MatMul", "Gemm", "Conv", "Concat", "MaxPool", "AveragePool", "GlobalAveragePool", "BatchNormalization",
            "LayerNormalization", "Reshape", "Squeeze", "Slice", "Split", "Expand", "Tile", "ReduceMax", "ReduceMin",
            "ReduceProd", "ReduceL2", "ArgMax", "ArgMin"});
    give(Trait::RuntimesOwn,
        {"SimplifiedLayerNormalization", "LayerNormalization", "MemcpyFromHost", "MemcpyToHost",
            "MeanVarianceNormalization", "ThresholdedRelu", "Affine", "Crop", "DynamicSlice", "ImageScaler",
            "ParametricSoftplus", "Scale", "ScaledTanh", "GivenTensorFill", "GRUUnit"});
    return table;
}

constexpr auto updates = std::to_array<StateUpdate>({
    {"", "TensorScatter", 0, 0},
    {"", "Attention", 4, 1, 2},
    {"", "LinearAttention", 3, 1},
    {"", "CausalConvWithState", 3, 1},
    {microsoftDomain, "LinearAttention", 3, 1},
    {microsoftDomain, "CausalConvWithState", 3, 1},
    {microsoftDomain, "GroupQueryAttention", 3, 1, 2},
    {microsoftDomain, "SparseAttention", 3, 1, 2},
    {microsoftDomain, "PagedAttention", 3, 1, 2},
    {microsoftDomain, "MultiHeadAttention", 6, 1, 2},
    {microsoftDomain, "DecoderAttention", 6, 1, 2},
    {microsoftDomain, "DecoderMaskedMultiHeadAttention", 5, 1, 2},
    {microsoftDomain, "Attention", 4, 1},
    {microsoftDomain, "DecoderMaskedSelfAttention", 4, 1},
    {microsoftDomain, "QAttention", 8, 1},
    {microsoftDomain, "InPlaceAccumulator", 0, 0, 1, true},
    {microsoftDomain, "InPlaceAccumulatorV2", 0, 1, 1, true},
    {microsoftDomain, "InplaceClipGradNorm", 0, 0, 1, true},
    {microsoftDomain, "AdamWOptimizer", 2, 1, 1, true},
    {microsoftDomain, "AdamWOptimizer", 4, 2, 2, true},
    {microsoftDomain, "SGDOptimizerV2", 1, 1, 1, true},
    {microsoftDomain, "ZeroGradient", 0, 0, 1, true},
});

} // namespace

const char* categoryName(OperatorCategory category)
{
    constexpr std::array names{"", "convolution", "matrix product", "attention", "recurrent", "activation",
        "normalization", "pooling", "quantization", "", "indexing", "", "call"};
    return names.at(static_cast<std::size_t>(category));
}

std::span<const std::string_view> attributeChoices(std::string_view opType, std::string_view attribute)
{
    // Without an operator, a row is for all that have this attribute.
    static const std::vector<std::tuple<std::string_view, std::string_view, std::vector<std::string_view>>> rows{
        {"Pad", "mode", {"constant", "reflect", "edge", "wrap"}}, {"Resize", "mode", {"nearest", "linear", "cubic"}},
        {"Resize", "nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"}},
        {"Resize", "keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"}},
        {"Resize", "coordinate_transformation_mode",
            {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric",
                "tf_half_pixel_for_nn", "tf_crop_and_resize"}},
        {"GridSample", "mode", {"linear", "nearest", "cubic", "bilinear", "bicubic"}},
        {"GridSample", "padding_mode", {"zeros", "border", "reflection"}}, {"DepthToSpace", "mode", {"DCR", "CRD"}},
        {"RoiAlign", "mode", {"avg", "max"}}, {"Gelu", "approximate", {"none", "tanh"}},
        {"BitShift", "direction", {"LEFT", "RIGHT"}}, {"", "direction", {"forward", "reverse", "bidirectional"}},
        {"ScatterND", "reduction", {"none", "add", "mul", "max", "min"}},
        {"ScatterElements", "reduction", {"none", "add", "mul", "max", "min"}},
        {"", "auto_pad", {"NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"}}};
    for (const auto& [op, name, words] : rows) {
        if (name == attribute && (op.empty() || op == opType))
            return words;
    }
    return {};
}

bool OperatorInfo::isLayer() const
{
    using enum OperatorCategory;
    return category == Convolution || category == Linear || category == Attention || category == Recurrent;
}

OperatorInfo operatorInfo(std::string_view domain, std::string_view opType)
{
    static const auto standard = standardOperators();
    constexpr std::array generators{"BeamSearch", "GreedySearch", "Sampling", "WhisperBeamSearch"};
    if (domain == microsoftDomain && contains(generators, opType))
        return {OperatorCategory::Control, Traits(Trait::HasBodies) | Trait::Generator};
    const auto found = standard.find(opType);
    if (found == standard.end())
        return {categoryByName(opType), domain.empty() && opType.ends_with("_TRT") ? Trait::RuntimesOwn : Traits()};
    return domain.empty() ? found->second : OperatorInfo{found->second.category};
}

std::span<const StateUpdate> stateUpdates()
{
    return updates;
}

} // namespace scopelens
