#pragma once

#include "model/analysis/types/types.h"
#include "model/checks/finding.h"
#include "model/support/progress.h"

namespace scopelens {

struct AssumedInputs;
struct Inference;

/// Every finding, in file order. Without `inference`, the checks that need ONNX's schemas are left out, because
/// loading them would hold up the first picture. Throws only Cancelled.
std::vector<Finding> runChecks(const ResolvedModel& resolved, const Types& types, const Inference& inference,
    const AssumedInputs& assumed, const Progress& progress = {});
/// Such as "Not judged: 12 nodes of com.microsoft, …"; empty where the linked ONNX knows every domain and opset.
QString unjudgedText(const Model& model);

} // namespace scopelens
