#pragma once

#include "model/onnx/byte_source.h"
#include "model/onnx/skim.h"

#include <QString>

#include <memory>
#include <memory_resource>
#include <string>

namespace scopelens {

class Archive;

struct ModelSource {
    /// A serialized ModelProto without the large payloads; a tensor that lost its own is marked as external.
    /// Parse it with parseMessage(), which allows deep nesting.
    std::string slim;
    /// Where the tensors of `slim` lie in `bytes`.
    std::vector<TensorSpan> spans;
    /// Holds whatever the model's views point to, other than `slim`.
    std::pmr::monotonic_buffer_resource memory;
    /// The binary form that TensorRef::offset points into.
    std::shared_ptr<const ByteSource> bytes;
    /// The same for tensors that are TensorRef::synthesized.
    std::string synthesized;
    /// The model's folder as an absolute path, or within `archive` where the model came from one.
    QString folder;
    std::shared_ptr<const Archive> archive;
    /// Its name there, where the archive holds other models too.
    QString member;
};

} // namespace scopelens
