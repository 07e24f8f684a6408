#pragma once

#include "model/onnx/rules/operator_rules.h"

namespace scopelens {

/// What ONNX's own checker says of a model's structure. It runs in the helper, and never sees the large weights.
struct CheckerVerdict {
    bool asked = false;    ///< Not where the linked ONNX is older than the model, or the helper fails.
    std::string complaint; ///< Empty where it passes.
};

/// Throws only Cancelled.
CheckerVerdict askOnnxChecker(const Model& model, const RuleOptions& options = {}, const Progress& progress = {});

/// The helper's side. Returns the complaint.
std::string runOnnxChecker(const std::string& path);

} // namespace scopelens
