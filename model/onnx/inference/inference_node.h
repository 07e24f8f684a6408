#pragma once

#include "model/onnx/inference/inference_types.h"

#include <onnx/defs/shape_inference.h>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace scopelens {

/// What inference knows of a value.
struct KnownValue {
    TypePool::Index type = 0;
    const onnx::TensorProto* data = nullptr; ///< Of a small constant.
};

/// One node with its names and attribute references already looked up.
struct NodeQuestion {
    const onnx::NodeProto& node;
    std::vector<KnownValue> inputs;
    std::vector<std::pair<std::string_view, const onnx::AttributeProto*>> attributes;
    /// Infers the graph in the attribute at this position from its inputs' types, and returns its outputs'.
    std::function<std::vector<KnownValue>(std::size_t, std::span<const KnownValue>)> inferGraph;
};

/// The type of each output, by ONNX's rule for the operator. They stay unknown where the node does not fit its
/// schema, so that one fault causes no others. `opset` is absent where the model imports none.
std::vector<KnownValue> inferNode(
    const NodeQuestion& question, const std::string& domain, std::optional<int> opset, TypePool& pool);

} // namespace scopelens
