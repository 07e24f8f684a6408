#include "tests/model/runtime/operator_samples.h"

namespace scopelens::test {

QList<OperatorSample> operatorSamples()
{
    QList<OperatorSample> samples{
        {"Reshape", "float[a,b,c] x", "int64[2] k = {(|0|-1|1|2|), (|0|-1|3|)}",
            "r0 = Reshape <allowzero = (|0|1|)> (x, k)"},
        {"Reshape", "float[a,b,c] x, float[b,a] y", "int64[1] k = {(|-1|1|0|)}",
            "s = Shape (y) t = Concat <axis = 0> (s, k) r0 = Reshape <allowzero = (|0|1|)> (x, t)"},
        {"Flatten", "float[a,b,c] x", "", "r0 = Flatten <axis = (|0|1|3|-1|)> (x)"},
        {"Squeeze", "float[a,b,c] x", "int64[1] k = {(|0|1|2|-1|)}", "r0 = Squeeze (x(||, k|))"},
        {"Unsqueeze", "float[a,b] x", "int64[1] k = {(|0|1|2|-1|)}", "r0 = Unsqueeze (x, k)"},
        {"Expand", "float[a,b] x, float[c,a,b] y", "", "s = Shape (y) r0 = Expand (x, s)"},
        {"ConstantOfShape", "float[a,b] x", "", "s = Shape (x) r0 = ConstantOfShape (s)"},
        {"Tile", "float[a,b] x, float[c,d] y", "", "s = Shape (y) r0 = Tile (x, s)"},
        {"Range", "float[a] x, float[b] y", "int64 k = {(|1|2|-1|-3|)}",
            "s = Size (x) t = Size (y) r0 = Range (s, t, k)"},
        {"Concat", "float[a,b,c] x, float[a,d,c] y", "", "r0 = Concat <axis = 1> (x, y(||, x|))"},
        {"Split", "float[a,b] x", "", "r0, r1 = Split <axis = (|0|1|), num_outputs = 2> (x)"},
        {"Split", "float[a,b] x", "int64[2] k = {(|0|1|), (|1|2|)}", "r0, r1 = Split <axis = (|0|1|)> (x, k)"},
        {"Split", "float[a,b] x", "", "r0, r1 = Split <axis = (|0|1|)> (x)", 13},
        {"Slice", "float[a,b] x",
            "int64[1] s = {(|-9|-2|-1|0|1|2|9|9223372036854775807|)}, int64[1] e = "
            "{(|-9|-2|-1|0|1|2|9|9223372036854775807|)}, int64[1] k = {(|0|1|)}, int64[1] t = {(|1|2|-1|-2|)}",
            "r0 = Slice (x, s, e, k, t)"},
        {"Slice", "float[a,b] x, float[c] y, float[d] z", "",
            "s = Shape (y) t = Shape (z) u = (|Neg|Identity|) (s) v = (|Neg|Identity|) (t) r0 = Slice (x, u, v)"},
        {"Gather", "float[a,b] x, int64[c] i", "", "r0 = Gather <axis = (|0|1|)> (x, i)"},
        {"Pad", "float[a,b] x", "int64[4] k = {(|0|1|-1|), 0, (|0|2|-1|), 1}",
            R"~(r0 = Pad <mode = "(|constant|edge|)"> (x, k))~"},
        {"Resize", "float[1,1,a,b] x", "float[4] k = {1, 1, (|0.5|1.5|2|0.7|), (|0.25|1|3|)}", "r0 = Resize (x, , k)"},
        {"Resize", "float[1,1,a,b] x, float[1,1,c,d] y", "", "s = Shape (y) r0 = Resize (x, , , s)"},
        {"Upsample", "float[1,1,a,b] x", "float[4] k = {1, 1, (|1.5|2|), 3}", "r0 = Upsample (x, k)", 9},
        {"DepthToSpace", "float[a,8,b,c] x", "", "r0 = DepthToSpace <blocksize = 2> (x)"},
        {"SpaceToDepth", "float[a,b,4,c] x", "", "r0 = SpaceToDepth <blocksize = 2> (x)"},
        {"TopK", "float[a,b] x, float[c] y", "", "s = Shape (y) r0, r1 = TopK <axis = (|0|1|)> (x, s)"},
        {"OneHot", "int64[a,b] x, float[c] y", "float[2] k = {0, 1}",
            "s = Size (y) r0 = OneHot <axis = (|0|1|2|-1|)> (x, s, k)"},
        {"SplitToSequence", "float[a,b] x", "int64 k = {(|1|2|)}, int64 i = {(|0|-1|)}",
            "s = SplitToSequence <keepdims = (|0|1|)> (x(||, k|)) r0 = SequenceAt (s, i)"},
        {"MatMul", "float[a,b,c] x, float[(|a,c,d|c,d|c|)] y", "", "r0 = MatMul (x, y)"},
        {"MatMulInteger", "uint8[a,b,c] x, uint8[c,d] y", "", "r0 = MatMulInteger (x, y)"},
        {"Gemm", "float[a,b] x, float[(|b,c|c,b|)] y", "", "r0 = Gemm <transB = (|0|1|)> (x, y)"},
        {"Conv", "float[a,2,b] x, float[3,2,(|1|2|3|)] w", "",
            R"~(r0 = Conv <dilations = [(|1|2|)], strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x, w))~"},
        {"ConvInteger", "uint8[1,2,b] x, uint8[3,2,(|1|2|3|)] w", "",
            R"~(r0 = ConvInteger <strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x, w))~"},
        {"QLinearConv", "uint8[1,2,b] x, uint8[3,2,(|1|2|3|)] w", "float s = {1}, uint8 z = {0}",
            R"~(r0 = QLinearConv <strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x, s, z, w, s, z, s, z))~"},
        {"ConvTranspose", "float[a,2,b] x, float[2,3,(|1|2|3|)] w", "",
            R"~(r0 = ConvTranspose <dilations = [(|1|2|)], output_padding = [(|0|1|)], strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x, w))~"},
        {"MaxPool", "float[a,2,b] x", "",
            R"~(r0 = MaxPool <kernel_shape = [(|2|3|)], ceil_mode = (|0|1|), dilations = [(|1|1|2|)], strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x))~"},
        {"AveragePool", "float[a,2,b] x", "",
            R"~(r0 = AveragePool <kernel_shape = [(|2|3|)], ceil_mode = (|0|1|), dilations = [(|1|1|2|)], strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x))~"},
        {"LpPool", "float[a,2,b] x", "",
            R"~(r0 = LpPool <kernel_shape = [(|2|3|)], ceil_mode = (|0|1|), dilations = [(|1|1|2|)], strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x))~"},
        {"LSTM", "float[(|1|3|),(|1|2|),3] x, float[1,8,3] w, float[1,8,2] v", "",
            "r0, r1 = LSTM <hidden_size = 2> (x, w, v)"},
        {"GRU", "float[(|1|3|),(|1|2|),3] x, float[1,6,3] w, float[1,6,2] v", "",
            "r0, r1 = GRU <hidden_size = 2> (x, w, v)"},
        {"RNN", "float[(|1|3|),(|1|2|),3] x, float[1,2,3] w, float[1,2,2] v", "",
            "r0, r1 = RNN <hidden_size = 2> (x, w, v)"},
        {"STFT", "float[(|1|2|),(|4|5|9|),1] x", "int64 s = {(|1|2|)}, int64 k = {(|2|4|)}",
            "r0 = STFT <onesided = (|0|1|)> (x, s, , k)"},
        {"Einsum", "float[a,b,c] x, float[a,c,d] y", "",
            R"~(r0 = Einsum <equation = "(|...ij,...jk->...ik|bij,bjk->bik|bij,bjk|bij,bjk->kb|)"> (x, y))~"},
        {"Attention", "float[2,2,(|1|3|),4] q, float[2,1,(|1|2|),4] k, float[2,1,3,4] p", "",
            "r0, r1, r2 = Attention (q, k, k, , p, p)", 23},
        {"RMSNormalization", "float[a,b,3] x, float[3] s", "", "r0 = RMSNormalization (x, s)", 23},
        {"SimplifiedLayerNormalization", "float[a,b,3] x, float[3] s", "", "r0 = SimplifiedLayerNormalization (x, s)"},
        {"LayerNormalization", "float[a,b,3] x, float[3] s", "", "r0 = LayerNormalization (x, s)"},
        {"GroupNormalization", "float[a,4,b] x, float[4] s", "", "r0 = GroupNormalization <num_groups = 2> (x, s, s)"},
        {"RotaryEmbedding", "float[2,2,3,4] x, float[2,3,2] s", "", "r0 = RotaryEmbedding (x, s, s)", 23},
        {"MeanVarianceNormalization", "float[a,2,2,b] x", "", "r0 = MeanVarianceNormalization (x)"},
        {"Where", "bool[a,b] k, float[b] x, float[c,a,1] y", "", "r0 = Where (k, x, y)"},
        {"BitShift", "uint8[a,b] x, uint8[b] y", "", R"~(r0 = BitShift <direction = "LEFT"> (x, y))~"},
        {"Cast", "", "(|int64|uint64|double|) k = {(|9007199254740993|300|16777217|70000|)}",
            "s = Cast <to = (|1|2|3|5|6|9|10|11|)> (k) r0 = Cast <to = 7> (s)"},
        {"Clip", "float[a] x", "int64 s = {(|0|2|)}, int64 t = {(|1|3|)}", "u = Size (x) r0 = Clip (u, s, t)"},
        {"Transpose", "float[a,b] x", "", "s = Shape <start = (|0|1|-1|5|)> (x) r0 = Transpose (s)"},
        {"SkipLayerNormalization", "float[(|1|2|),(|1|3|),8] x, float[8] s", "",
            R"~(r0, "", "", r1 = com.microsoft.Skip(||Simplified|)LayerNormalization (x, x, s))~"},
        {"EmbedLayerNormalization", "int32[(|1|2|),(|1|3|)] x, float[5,8] w, float[8] s", "",
            "r0, r1 = com.microsoft.EmbedLayerNormalization (x, , w, w, , s, s)"},
        {"Attention", "float[(|1|2|),(|1|3|),8] x, float[8,24] w, float[24] s", "",
            "r0, r1 = com.microsoft.Attention <num_heads = 2> (x, w, s)"},
        {"QAttention", "uint8[2,(|1|3|),8] x, uint8[8,24] w, float[24] s", "float k = {1}",
            "r0 = com.microsoft.QAttention <num_heads = 2> (x, w, s, k, k)"},
        {"MultiHeadAttention", "float[2,(|1|3|),8] x, float[2,(|1|2|),8] k, float[2,2,b,4] p", "",
            "r0, r1, r2 = com.microsoft.MultiHeadAttention <num_heads = 2> (x, k, k(||, , , , p, p|))"},
        {"GroupQueryAttention", "float[1,1,16] q, float[1,1,8] k, float[1,1,(|2|4|),8] p",
            "int32[1] s = {2}, int32 t = {3}",
            "r0, r1, r2 = com.microsoft.GroupQueryAttention <num_heads = 2, kv_num_heads = 1> (q, k, k, p, p, s, t)"},
        {"MatMulNBits", "float[a,b,16] x, uint8[3,1,8] w, float[3] s", "",
            "r0 = com.microsoft.MatMulNBits <K = 16, N = 3, bits = 4, block_size = 16> (x, w, s)"},
        {"MatMulBnb4", "float[a,b,16] x, uint8[32] w, float[4] s", "",
            "r0 = com.microsoft.MatMulBnb4 <K = 16, N = 4, quant_type = 1, block_size = 16> (x, w, s)"},
        {"MatMulIntegerToFloat", "uint8[a,b,c] x, uint8[c,d] y", "float s = {1}",
            "r0 = com.microsoft.MatMulIntegerToFloat (x, y, s, s)"},
        {"DynamicQuantizeMatMul", "float[a,b,c] x, uint8[c,d] y", "float s = {1}",
            "r0 = com.microsoft.DynamicQuantizeMatMul (x, y, s)"},
        {"FusedGemm", "float[a,b] x, float[b,c] y", "",
            R"~(r0 = com.microsoft.FusedGemm <activation = "Relu"> (x, y))~"},
        {"FusedConv", "float[a,2,b] x, float[3,2,2] w", "",
            R"~(r0 = com.microsoft.FusedConv <activation = "Relu", strides = [(|1|2|3|)], (|pads = [0, 0]|pads = [1, 0]|pads = [1, 1]|auto_pad = "SAME_UPPER"|auto_pad = "VALID"|)> (x, w))~"},
        {"FusedMatMul", "float[a,b,c] x, float[(|a,c,d|a,d,c|)] y", "",
            "r0 = com.microsoft.(|Fused|Transpose|)MatMul <transB = (|0|1|)> (x, y)"},
        {"QuantizeLinear", "float[a,b] x", "float s = {1}, uint8 z = {0}",
            "r0 = com.microsoft.QuantizeLinear (x, s, z) r1 = com.microsoft.DequantizeLinear (r0, s, z)"},
        {"BiasGelu", "float[a,b,3] x, float[3] s", "",
            "r0 = com.microsoft.(|Bias|Fast|)Gelu (x, s) r1 = com.microsoft.(||Quick|)Gelu (x)"},
    };
    const auto addEach = [&](const QString& ops, const QString& inputs, const QString& constants, const QString& node,
                             int opset = 21) {
        for (const QString& op : ops.split(u' '))
            samples.append({op, inputs, constants, node.arg(op), opset});
    };
    addEach("Add Sub Mul Div Pow Min Max Sum Mean Equal Less Greater LessOrEqual GreaterOrEqual PRelu",
        "float[a,b] x, float[(|b|a,b|c,a,b|)] y", "", "r0 = %1 (x, y)");
    addEach("And Or Xor", "bool[a,b] x, bool[b] y", "", "r0 = %1 (x, y)");
    addEach("Mod BitwiseAnd BitwiseOr BitwiseXor", "int32[a,b] x, int32[b] y", "", "r0 = %1 (x, y)");
    addEach("Gelu Mish", "float[a,b] x", "", "r0 = %1 (x)");
    addEach("Swish", "float[a,b] x", "", "r0 = %1 (x)", 24);
    addEach("ReduceSum ReduceMean ReduceProd ReduceMin ReduceMax ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp "
            "ReduceSumSquare",
        "float[a,b,c] x", "int64[1] k = {(|0|1|-1|)}",
        "r0 = %1 <keepdims = (|0|1|), noop_with_empty_axes = (|0|1|)> (x(||, k|))");
    // The elements of small tensors.
    addEach("Add Sub Mul Div Mod Min Max Equal Less GreaterOrEqual", "float[a,b] x", "int64 k = {(|-3|2|7|)}",
        "s = Shape (x) t = (|Neg|Identity|Abs|) (s) r0 = %1 (t, k)");
    addEach("Add Sub Mul Div", "", "int32 s = {(|2147483647|-7|65536|)}, int32 t = {(|65536|-2|3|)}",
        "u = %1 (s, t) r0 = Cast <to = 7> (u)");
    addEach("ReduceSum ReduceProd ReduceMin ReduceMax", "float[a,b,c] x", "", "s = Shape (x) r0 = %1 (s)");
    addEach("Ceil Floor Round Sqrt", "float[a] x", "float k = {(|2|0.3|-2|)}",
        "s = Size (x) t = Cast <to = 1> (s) u = Div (t, k) v = Abs (u) z = %1 (v) r0 = Cast <to = 7> (z)");
    return samples;
}

} // namespace scopelens::test
