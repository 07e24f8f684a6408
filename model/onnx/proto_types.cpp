#include "model/onnx/proto_types.h"

#include <QByteArray>

namespace scopelens {
namespace {

template <class TensorType> Type shapedType(Type::Kind kind, const TensorType& proto)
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
        return shapedType(Type::Kind::Tensor, proto.tensor_type());
    case onnx::TypeProto::kSparseTensorType:
        return shapedType(Type::Kind::SparseTensor, proto.sparse_tensor_type());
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
    return tensorType(static_cast<ElementType>(tensor.data_type()),
        {tensor.dims().data(), static_cast<std::size_t>(tensor.dims_size())});
}

Type toType(const onnx::SparseTensorProto& tensor)
{
    return tensorType(static_cast<ElementType>(tensor.values().data_type()),
        {tensor.dims().data(), static_cast<std::size_t>(tensor.dims_size())});
}

void writeType(const Type& type, onnx::TensorProto& tensor)
{
    tensor.set_data_type(static_cast<int>(type.element));
    for (const Dimension& dimension : type.dimensions())
        tensor.add_dims(dimension.size.value_or(0));
}

onnx::AttributeProto toProto(const Model& model, const Attribute& attribute)
{
    using Proto = onnx::AttributeProto;
    // In the order of Attribute::Data.
    constexpr std::array singles{
        Proto::INT, Proto::FLOAT, Proto::STRING, Proto::TENSOR, Proto::GRAPH, Proto::TYPE_PROTO};
    constexpr std::array lists{
        Proto::INTS, Proto::FLOATS, Proto::STRINGS, Proto::TENSORS, Proto::GRAPHS, Proto::TYPE_PROTOS};
    const bool isList = attribute.isList;
    Proto proto;
    proto.set_name(attribute.name);
    if (attribute.data.index() > 0)
        proto.set_type((isList ? lists : singles).at(attribute.data.index() - 1));
    const auto addTensor = [&](TensorId id) {
        if (!model[id].sparse)
            return writeType(model[id].type, isList ? *proto.add_tensors() : *proto.mutable_t());
        proto.set_type(isList ? Proto::SPARSE_TENSORS : Proto::SPARSE_TENSOR);
        onnx::SparseTensorProto& sparse = isList ? *proto.add_sparse_tensors() : *proto.mutable_sparse_tensor();
        writeType(model[id].type, *sparse.mutable_values());
        *sparse.mutable_dims() = sparse.values().dims();
    };
    attribute.forEachItem(
        Overloaded{addTensor, [&](std::int64_t number) { isList ? proto.add_ints(number) : proto.set_i(number); },
            [&](float number) { isList ? proto.add_floats(number) : proto.set_f(number); },
            [&](const std::string& text) { isList ? proto.add_strings(text) : proto.set_s(text); },
            [&](ScopeId) { (isList ? proto.add_graphs() : proto.mutable_g())->Clear(); },
            [&](const Type& type) { *(isList ? proto.add_type_protos() : proto.mutable_tp()) = toProto(type); }});
    return proto;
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

void setExternalEntries(onnx::TensorProto& tensor, const Properties& entries)
{
    auto& held = *tensor.mutable_external_data();
    for (auto entry = held.begin(); entry != held.end();) {
        const bool outdated = entry->key() == "checksum" || contains(entries, entry->key(), &Property::key);
        entry = outdated ? held.erase(entry) : entry + 1;
    }
    for (const Property& property : entries) {
        onnx::StringStringEntryProto& entry = *held.Add();
        entry.set_key(property.key);
        entry.set_value(property.value);
    }
}

std::string_view toDomain(std::string_view domain)
{
    return domain == "ai.onnx" ? std::string_view() : domain;
}

} // namespace scopelens
