// The types and shapes of ONNX Runtime's own operators.
#include "model/inference/rules.h"

#include <algorithm>

namespace scopelens::inference {
namespace {

Shape withLastSize(Shape shape, Formula size)
{
    shape.at(shape.size() - 1) = std::move(size);
    return shape;
}

void setElements(Operation& operation, int like, std::initializer_list<std::size_t> outputs)
{
    for (const std::size_t slot : outputs)
        operation.setElement(operation.input(like).element(), slot);
}

/// The output `Sum` is the input with its skip connection added.
template <std::size_t Sum> void skipNormalization(Operation& operation)
{
    setElements(operation, 0, {0, Sum});
    operation.setShape(operation.shape(0));
    operation.setShape(operation.shape(0), Sum);
}

void embedNormalization(Operation& operation)
{
    setElements(operation, 2, {0, 2});
    operation.setElement(ElementType::Int32, 1);
    const Shape& ids = operation.shape(0);
    for (const std::size_t slot : {0, 2})
        operation.setShape({ids.at(0), ids.at(1), operation.shape(2).at(1)}, slot);
    if (operation.integer("mask_index_type", 1) != 0)
        operation.setShape({ids[0]}, 1);
}

/// With its projections inside, and keys and values in one cache. The results have the type of input `Like`.
template <int Like, int Past> void projectingAttention(Operation& operation)
{
    setElements(operation, Like, {0, 1});
    const Shape& input = operation.shape(0);
    const Numbers widths = operation.integers("qkv_hidden_sizes");
    const Formula width = widths.empty() ? floorDivide(operation.shape(1).at(1), 3) : widths.at(2);
    operation.setShape({input.at(0), input.at(1), width});
    const Formula heads = operation.integer("num_heads");
    Shape present =
        operation.has(Past) ? operation.shape(Past) : Shape{2, input[0], heads, 0, floorDivide(width, heads)};
    if (operation.integer("past_present_share_buffer", 0) == 0)
        present.at(3) = present.at(3) + input[1];
    operation.setShape(std::move(present), 1);
}

void multiHeadAttention(Operation& operation)
{
    constexpr int pastKey = 6;
    constexpr int pastLength = 8; // Only a cache that is updated in place has it.
    setElements(operation, 0, {0, 1, 2});
    const Shape& query = operation.shape(0);
    const Formula heads = operation.integer("num_heads");
    // Keys and values may be packed with the query or each other, or be split into heads already.
    Formula width = query.size() == 5 ? heads * query[4] : query.at(2);
    if (operation.has(2))
        width = operation.shape(2).size() == 4 ? heads * operation.shape(2)[3] : operation.shape(2).at(2);
    else if (query.size() == 3 && !operation.has(1))
        width = {};
    operation.setShape({query.at(0), query.at(1), width});
    for (const int slot : {1, 2}) {
        const Shape& fresh = operation.shape(slot);
        const Formula past = operation.has(pastKey) ? operation.shape(pastKey).at(2) : 0;
        if (fresh.size() == 3)
            operation.setShape(
                {query[0], heads, operation.has(pastLength) ? past : past + fresh[1], floorDivide(fresh[2], heads)},
                slot);
    }
}

void maskedAttention(Operation& operation)
{
    setElements(operation, 0, {0, 1, 2});
    const Shape& query = operation.shape(0);
    operation.setShape({query.at(0), query.at(1), operation.has(1) ? query.at(2) : floorDivide(query.at(2), 3)});
    if (operation.integer("past_present_share_buffer", 0) != 0) {
        operation.setShape(operation.shape(5), 1);
        operation.setShape(operation.shape(6), 2);
    }
}

/// The input `Total` holds the length of the whole sequence, to which a shorter cache grows.
template <int Total> void groupedAttention(Operation& operation)
{
    constexpr int pastKey = 3;
    setElements(operation, 0, {0});
    setElements(operation, operation.has(pastKey) ? pastKey : 0, {1, 2});
    const Formula total = operation.only(Total).whole();
    const Shape& query = operation.shape(0);
    const Formula heads = operation.integer("num_heads");
    const Formula sharedHeads = operation.integer("kv_num_heads");
    const Formula headSize = floorDivide(query.at(2), operation.has(1) ? heads : heads + 2 * sharedHeads);
    operation.setShape({query[0], query[1], heads * headSize});
    const Shape past = operation.has(pastKey) ? operation.shape(pastKey) : Shape{query[0], sharedHeads, 0, headSize};
    for (const std::size_t slot : {1, 2})
        operation.setShape({query[0], sharedHeads, maximum(past.at(2), total), past.at(3)}, slot);
}

void blockQuantizedProduct(Operation& operation)
{
    setElements(operation, 0, {0});
    const Shape& input = operation.shape(0);
    if (operation.integer("transB", 1) == 0)
        return;
    operation.equal(input.at(input.size() - 1), operation.integer("K"), "the last size and K", {0});
    operation.setShape(withLastSize(input, operation.integer("N")));
}

/// The result has the type of input `Like`.
template <int Like> void fusedProduct(Operation& operation)
{
    setElements(operation, Like, {0});
    const auto operand = [&](int slot, const char* batches, const char* transposes) {
        Shape shape = operation.shape(slot);
        if (shape.size() > 2 && operation.integer(batches, 0) != 0)
            std::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
        if (shape.size() > 1 && operation.integer(transposes, 0) != 0)
            std::swap(shape.back(), shape[shape.size() - 2]);
        return shape;
    };
    operation.setShape(
        matrixProduct(operation, operand(0, "transBatchA", "transA"), operand(1, "transBatchB", "transB")));
}

void splitGelu(Operation& operation)
{
    setElements(operation, 0, {0});
    operation.setShape(withLastSize(operation.shape(0), floorDivide(operation.shape(0).at(2), 2)));
}

void positionBias(Operation& operation)
{
    setElements(operation, 0, {0});
    const Formula queries = operation.only(1).whole();
    const Formula keys = operation.only(2).whole();
    operation.setShape({1, operation.shape(0).at(1), queries, keys});
}

/// The result has the type of input `Like`: a zero point or a scale.
template <int Like> void requantized(Operation& operation)
{
    setElements(operation, Like, {0});
    operation.setShape(operation.shape(0));
}

} // namespace

const Rules& runtimeRules()
{
    static const Rules rules = [] {
        Rules all{{"SkipLayerNormalization", {skipNormalization<3>}},
            {"SkipSimplifiedLayerNormalization", {skipNormalization<3>}}, {"SkipGroupNorm", {skipNormalization<1>}},
            {"EmbedLayerNormalization", {embedNormalization}}, {"Attention", {projectingAttention<0, 4>}},
            {"DecoderMaskedSelfAttention", {projectingAttention<0, 4>}}, {"QAttention", {projectingAttention<2, 8>}},
            {"MultiHeadAttention", {multiHeadAttention}}, {"DecoderMaskedMultiHeadAttention", {maskedAttention}},
            {"GroupQueryAttention", {groupedAttention<6>}}, {"SparseAttention", {groupedAttention<7>}},
            {"MatMulNBits", {blockQuantizedProduct}}, {"MatMulBnb4", {blockQuantizedProduct}},
            {"MatMulIntegerToFloat", {fusedProduct<2>}}, {"FusedGemm", {gemm}}, {"FusedConv", {convolution}},
            {"BiasSplitGelu", {splitGelu}}, {"RelativePositionBias", {positionBias}},
            {"QuantizeLinear", {requantized<2>}}, {"DequantizeLinear", {requantized<1>}}};
        for (const char* name :
            {"FusedMatMul", "FusedMatMulActivation", "TransposeMatMul", "GemmFastGelu", "DynamicQuantizeMatMul"})
            all[name] = {fusedProduct<0>};
        for (const char* name : {"Gelu", "FastGelu", "BiasGelu", "QuickGelu", "BiasAdd", "BiasSoftmax", "BiasDropout",
                 "RotaryEmbedding", "GroupNorm", "MoE", "QMoE", "LongformerAttention", "DecoderAttention"})
            all[name] = {sameAsInput};
        for (auto& [name, rule] : all)
            rule.standsAlone = true;
        return all;
    }();
    return rules;
}

} // namespace scopelens::inference
