#pragma once

#include "model/onnx/reader.h"
#include "model/onnx/skim.h"

#include <vector>

namespace scopelens {

struct ModelSource;

/// Unpacks and translates `source.bytes`, by their content, until they are binary ONNX.
/// Throws Refusal, SeveralModelsError and Cancelled.
Root unpack(ModelSource& source, const QString& path, const ReadOptions& options, std::vector<std::string>& notices);

} // namespace scopelens
