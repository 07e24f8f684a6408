#include "model/onnx/message_kinds.h"

#include <onnx/onnx_pb.h>

#include <array>

namespace scopelens {
namespace {

struct Nesting {
    MessageKind outer;
    std::uint32_t field;
    MessageKind inner;
};

// By number, because an old ONNX has no names for some of them.
constexpr auto nestings = std::to_array<Nesting>({
    {MessageKind::Model, 7, MessageKind::Graph},
    {MessageKind::Model, 20, MessageKind::Training},
    {MessageKind::Model, 25, MessageKind::Function},
    {MessageKind::Training, 1, MessageKind::Graph},
    {MessageKind::Training, 2, MessageKind::Graph},
    {MessageKind::Function, 7, MessageKind::Node},
    {MessageKind::Function, 11, MessageKind::Attribute},
    {MessageKind::Function, 12, MessageKind::ValueInfo},
    {MessageKind::Graph, 1, MessageKind::Node},
    {MessageKind::Graph, 5, MessageKind::Tensor},
    {MessageKind::Graph, 11, MessageKind::ValueInfo},
    {MessageKind::Graph, 12, MessageKind::ValueInfo},
    {MessageKind::Graph, 13, MessageKind::ValueInfo},
    {MessageKind::Graph, 15, MessageKind::Sparse},
    {MessageKind::Node, 5, MessageKind::Attribute},
    {MessageKind::Attribute, 5, MessageKind::Tensor},
    {MessageKind::Attribute, 6, MessageKind::Graph},
    {MessageKind::Attribute, 10, MessageKind::Tensor},
    {MessageKind::Attribute, 11, MessageKind::Graph},
    {MessageKind::Attribute, 14, MessageKind::Type},
    {MessageKind::Attribute, 15, MessageKind::Type},
    {MessageKind::Attribute, 22, MessageKind::Sparse},
    {MessageKind::Attribute, 23, MessageKind::Sparse},
    {MessageKind::Sparse, 1, MessageKind::Tensor},
    {MessageKind::Sparse, 2, MessageKind::Tensor},
    {MessageKind::ValueInfo, 2, MessageKind::Type},
});

constexpr auto nestingTable = [] {
    std::array<std::array<MessageKind, 32>, static_cast<std::size_t>(MessageKind::Type)> table{};
    for (const Nesting& nesting : nestings)
        table[static_cast<std::size_t>(nesting.outer)][nesting.field] = nesting.inner;
    return table;
}();

} // namespace

MessageKind innerMessage(MessageKind outer, const WireField& field)
{
    const auto& fields = nestingTable[static_cast<std::size_t>(outer)];
    return field.type == WireType::Bytes && field.number < fields.size() ? fields[field.number] : MessageKind::None;
}

bool isPayload(const WireField& field)
{
    switch (field.number) {
    case onnx::TensorProto::kFloatDataFieldNumber:
    case onnx::TensorProto::kInt32DataFieldNumber:
    case onnx::TensorProto::kStringDataFieldNumber:
    case onnx::TensorProto::kInt64DataFieldNumber:
    case onnx::TensorProto::kRawDataFieldNumber:
    case onnx::TensorProto::kDoubleDataFieldNumber:
    case onnx::TensorProto::kUint64DataFieldNumber:
        return true;
    default:
        return false;
    }
}

} // namespace scopelens
