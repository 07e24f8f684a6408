#pragma once

#include "model/ir/model.h"
#include "model/support/progress.h"

namespace scopelens {

class ByteSource;

struct OrtForm {
    std::string bytes;              ///< The model as binary ONNX.
    std::vector<RuntimeNode> nodes; ///< Depth first: a node, and then those of its bodies.
};

bool isOrt(std::string_view head);
/// Throws Error and Cancelled.
OrtForm translateOrt(const ByteSource& file, const Progress& progress);
/// The same nodes by their ids in the model that was read from OrtForm::bytes.
Table<NodeId, RuntimeNode> runtimeNodesOf(const Model& model, std::vector<RuntimeNode> depthFirst);

} // namespace scopelens
