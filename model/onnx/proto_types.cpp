#include "model/onnx/proto_types.h"

#include <QByteArray>

namespace scopelens {
namespace {

template <class TensorType> Type tensorType(Type::Kind kind, const TensorType& proto)
{
    Type type{.kind = kind, .element = static_cast<ElementType>(proto.elem_type())};
    if (!proto.has_shape())
        return type;
    auto& shape = type.shape.emplace();
    shape.reserve(static_cast<std::size_t>(proto.shape().dim_size()));
    for (const auto& dimension : proto.shape().dim()) {
        shape.push_back({.size = dimension.has_dim_value() ? std::optional(dimension.dim_value()) : std::nullopt,
            .symbol = dimension.dim_param()});
    }
    return type;
}

template <class TensorType> void writeShapedType(const Type& type, TensorType& proto)
{
    proto.set_elem_type(static_cast<int>(type.element));
    if (!type.shape)
        return;
    onnx::TensorShapeProto& shape = *proto.mutable_shape();
    for (const Dimension& dimension : *type.shape) {
        auto& written = *shape.add_dim();
        if (dimension.size)
            written.set_dim_value(*dimension.size);
        else if (!dimension.symbol.empty())
            written.set_dim_param(dimension.symbol);
    }
}

Type denseType(int element, const google::protobuf::RepeatedField<std::int64_t>& sizes)
{
    Type type{.kind = Type::Kind::Tensor, .element = static_cast<ElementType>(element)};
    auto& shape = type.shape.emplace();
    shape.reserve(static_cast<std::size_t>(sizes.size()));
    for (const std::int64_t size : sizes)
        shape.push_back({.size = size});
    return type;
}

Type containerType(Type::Kind kind, const onnx::TypeProto& contents, int key = 0)
{
    Type type{.kind = kind, .element = static_cast<ElementType>(key)};
    if (Type inner = toType(contents); inner.known())
        type.contents.push_back(std::move(inner));
    return type;
}

std::uint64_t byteCount(const std::string& text)
{
    bool valid = false;
    const qlonglong count = QByteArray::fromStdString(text).toLongLong(&valid);
    return static_cast<std::uint64_t>(valid && count >= 0 ? count : INT64_MAX);
}

} // namespace

Type toType(const onnx::TypeProto& proto)
{
    switch (proto.value_case()) {
    case onnx::TypeProto::kTensorType:
        return tensorType(Type::Kind::Tensor, proto.tensor_type());
    case onnx::TypeProto::kSparseTensorType:
        return tensorType(Type::Kind::SparseTensor, proto.sparse_tensor_type());
    case onnx::TypeProto::kSequenceType:
        return containerType(Type::Kind::Sequence, proto.sequence_type().elem_type());
    case onnx::TypeProto::kOptionalType:
        return containerType(Type::Kind::Optional, proto.optional_type().elem_type());
    case onnx::TypeProto::kMapType:
        return containerType(Type::Kind::Map, proto.map_type().value_type(), proto.map_type().key_type());
    case onnx::TypeProto::kOpaqueType:
        return {.kind = Type::Kind::Opaque};
    default:
        return {};
    }
}

onnx::TypeProto toProto(const Type& type)
{
    onnx::TypeProto proto;
    const auto contents = [&] { return type.contents.empty() ? onnx::TypeProto() : toProto(type.contents.front()); };
    switch (type.kind) {
    case Type::Kind::Tensor:
        writeShapedType(type, *proto.mutable_tensor_type());
        break;
    case Type::Kind::SparseTensor:
        writeShapedType(type, *proto.mutable_sparse_tensor_type());
        break;
    case Type::Kind::Sequence:
        *proto.mutable_sequence_type()->mutable_elem_type() = contents();
        break;
    case Type::Kind::Optional:
        *proto.mutable_optional_type()->mutable_elem_type() = contents();
        break;
    case Type::Kind::Map:
        proto.mutable_map_type()->set_key_type(static_cast<int>(type.element));
        *proto.mutable_map_type()->mutable_value_type() = contents();
        break;
    case Type::Kind::Opaque:
        proto.mutable_opaque_type();
        break;
    case Type::Kind::Unknown:
        break;
    }
    return proto;
}

Type toType(const onnx::TensorProto& tensor)
{
    return denseType(tensor.data_type(), tensor.dims());
}

Type toType(const onnx::SparseTensorProto& tensor)
{
    return denseType(tensor.values().data_type(), tensor.dims());
}

std::optional<ExternalData> toExternalData(const onnx::TensorProto& tensor)
{
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL)
        return std::nullopt;
    ExternalData data;
    bool located = false;
    for (const auto& entry : tensor.external_data()) {
        if (entry.key() == "location") {
            data.location = entry.value();
            located = true;
        } else if (entry.key() == "offset") {
            data.offset = byteCount(entry.value());
        } else if (entry.key() == "length") {
            data.length = byteCount(entry.value());
        }
    }
    return located ? std::optional(data) : std::nullopt;
}

std::string_view toDomain(std::string_view domain)
{
    return domain == "ai.onnx" ? std::string_view() : domain;
}

} // namespace scopelens
