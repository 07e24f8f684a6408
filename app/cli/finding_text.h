#pragma once

#include "model/checks/finding.h"
#include <span>

namespace scopelens {}

namespace scopelens::cli {

/// Such as "model.onnx:main/0.body:2", in the manner of a compiler's file, line and column.
QString locationText(const Model& model, const Place& place);
/// A compiler-style line, and indented under it the repair and what tools do.
QString findingText(const Model& model, const Finding& finding, bool longForm = false);
/// The first in full, and where the others are.
QString alikeText(const Model& model, std::span<const Finding* const> alike);

} // namespace scopelens::cli
