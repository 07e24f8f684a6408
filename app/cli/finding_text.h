#pragma once

#include "model/checks/finding.h"

namespace scopelens {
struct Model;
}

namespace scopelens::cli {

/// Such as "model.onnx:main/0.body:2", in the manner of a compiler's file, line and column.
QString locationText(const Model& model, const Place& place);
/// A compiler-style line, and indented under it the repair and what tools do.
QString findingText(const Model& model, const Finding& finding);

} // namespace scopelens::cli
