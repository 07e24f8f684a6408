#pragma once

#include "model/onnx/byte_source.h"

#include <functional>

namespace onnx {
class TensorProto;
}

namespace scopelens {

struct ModelSource;

struct TensorSpan;

/// May change a tensor, which it gets without any large payload. Returns whether that is to be put back.
using TensorFilter = std::function<bool(onnx::TensorProto& tensor, const TensorSpan& span)>;

/// The reverse of skim(): binary ONNX from `slim` and the payloads of `source`, which are not read yet.
/// Throws Error.
std::shared_ptr<const ByteSource> splice(
    std::string_view slim, const ModelSource& source, const TensorFilter& filter = {});

} // namespace scopelens
