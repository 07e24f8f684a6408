#pragma once

#include "model/onnx/limits.h"
#include "model/support/error.h"

#include <string>

namespace scopelens {

/// Bytes from a file, made short and plain enough for a message.
std::string excerpt(std::string_view bytes, std::size_t limit = 200);

Error tooDeep(int levels);
Error tooManyNodes();
Error notOnnx(std::string_view what, std::string_view remedy);
Error syntaxError(std::string_view form, int line, int column, std::string_view detail);

namespace remedies {
constexpr const char* pytorch = "Load it in PyTorch and export it with torch.onnx.export.";
constexpr const char* tensorflow = "Convert it with tf2onnx.";
constexpr const char* caffe = "Convert it to ONNX first.";
constexpr const char* tensor = "Open the model that it belongs to.";
constexpr const char* weights = "It holds weights and no graph, so export the original model to ONNX.";
} // namespace remedies

} // namespace scopelens
