#pragma once

#include "model/report/report.h"

namespace scopelens {

/// Flattening gives no model more nodes than this, unless it has them already.
inline constexpr std::size_t mostFlatNodes = 100'000;

/// Every If, Loop and Scan, in file order.
std::vector<NodeId> controlFlowOf(const Model& model);

/// The type in which ONNX Runtime can pick between two tensors of this one without loss; undefined where there is none.
ElementType typeForWhere(ElementType element);

/// Why the node cannot be unrolled or turned into Where, such as "its count depends on data"; empty where it can.
Text obstacleToFlattening(const Report& report, NodeId node);

/// A sentence with the command that removes the node, or the reason why none can.
Text howToRemove(const Report& report, NodeId node);

} // namespace scopelens
