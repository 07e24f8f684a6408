#pragma once

#include "model/onnx/wire.h"

// The messages that can hold a graph, a tensor or a type, for code that walks a model's bytes.
namespace scopelens {

enum class MessageKind : std::uint8_t {
    None,
    Model,
    Training,
    Function,
    Graph,
    Node,
    Attribute,
    Tensor,
    Sparse,
    ValueInfo,
    Type
};

MessageKind innerMessage(MessageKind outer, const WireField& field);
/// Whether this field of a tensor holds its values.
bool isPayload(const WireField& field);

} // namespace scopelens
