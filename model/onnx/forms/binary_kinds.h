#pragma once

#include "model/onnx/refusal.h"
#include "model/onnx/skim.h"

#include <QString>

// Protobuf does not say which message it holds, and parses most wrong ones without complaint.
// These tell by the first fields.
namespace scopelens {

/// The ONNX message that the bytes begin like, even if they are cut short.
std::optional<Root> binaryRoot(const ByteSource& bytes);
/// All that can be told of a model whose graph is too long for protobuf.
bool mayBeModelHead(const ByteSource& bytes);
/// What bytes that are neither that nor text seem to be, and what to do with them.
Error binaryRefusal(const ByteSource& bytes, const QString& name);

} // namespace scopelens
