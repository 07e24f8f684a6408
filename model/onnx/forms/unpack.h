#pragma once

#include "model/ir/model.h"
#include "model/onnx/reader.h"
#include "model/onnx/skim.h"

#include <vector>

namespace scopelens {

struct ModelSource;

struct Unpacked {
    Root root = Root::Model;
    std::optional<std::vector<RuntimeNode>> runtimeNodes; ///< Of an .ort file.
};

/// Unpacks and translates `source.bytes`, by their content, until they are binary ONNX.
/// Throws Error and Cancelled.
Unpacked unpack(
    ModelSource& source, const QString& path, const ReadOptions& options, std::vector<std::string>& notices);

} // namespace scopelens
