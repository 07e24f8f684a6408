#include "model/onnx/inference/inference_types.h"

#include <cctype>

namespace scopelens {
namespace {

using onnx::TypeProto;

bool isKnown(const TypeProto& type)
{
    if (type.has_sequence_type())
        return isKnown(type.sequence_type().elem_type());
    if (type.has_optional_type())
        return isKnown(type.optional_type().elem_type());
    return type.has_tensor_type() ? type.tensor_type().elem_type() != 0 : type.value_case() != TypeProto::VALUE_NOT_SET;
}

bool haveOneElementType(const TypeProto& left, const TypeProto& right)
{
    return left.has_tensor_type() && left.tensor_type().elem_type() == right.tensor_type().elem_type();
}

bool haveOneRank(const TypeProto::Tensor& left, const TypeProto::Tensor& right)
{
    return left.has_shape() && right.has_shape() && left.shape().dim_size() == right.shape().dim_size();
}

void clearShape(TypeProto& type)
{
    if (type.has_tensor_type())
        type.mutable_tensor_type()->clear_shape();
    else if (type.has_sequence_type())
        clearShape(*type.mutable_sequence_type()->mutable_elem_type());
    else if (type.has_optional_type())
        clearShape(*type.mutable_optional_type()->mutable_elem_type());
    type.clear_denotation();
}

} // namespace

TypePool::TypePool() : m_entries(1)
{}

TypePool::Index TypePool::add(const TypeProto& type)
{
    if (!isKnown(type))
        return 0;
    const auto [entry, isNew] = m_byBytes.try_emplace(type.SerializeAsString(), size());
    if (isNew)
        m_entries.push_back({type});
    return entry->second;
}

TypePool::Index TypePool::addTensor(std::int32_t element, const google::protobuf::RepeatedField<std::int64_t>& sizes)
{
    TypeProto type;
    type.mutable_tensor_type()->set_elem_type(element);
    onnx::TensorShapeProto& shape = *type.mutable_tensor_type()->mutable_shape();
    for (const std::int64_t size : sizes)
        shape.add_dim()->set_dim_value(size);
    return add(type);
}

TypePool::Index TypePool::refined(const TypeProto* declared, Index inferred)
{
    if (!declared || !isKnown(*declared))
        return inferred;
    if (!haveOneElementType(*declared, (*this)[inferred]))
        return add(*declared);
    if (!declared->tensor_type().has_shape())
        return inferred;

    TypeProto type = *declared;
    const TypeProto::Tensor& more = (*this)[inferred].tensor_type();
    for (int axis = 0; haveOneRank(type.tensor_type(), more) && axis < more.shape().dim_size(); ++axis) {
        auto& dimension = *type.mutable_tensor_type()->mutable_shape()->mutable_dim(axis);
        if (!dimension.has_dim_value() && dimension.dim_param().empty())
            dimension = more.shape().dim(axis);
    }
    return add(type);
}

TypePool::Index TypePool::common(Index left, Index right)
{
    if (left == right)
        return left;
    if (!haveOneElementType((*this)[left], (*this)[right]))
        return withoutShape(left) == withoutShape(right) ? withoutShape(left) : 0;

    TypeProto type = (*this)[left];
    TypeProto::Tensor& tensor = *type.mutable_tensor_type();
    const TypeProto::Tensor& other = (*this)[right].tensor_type();
    if (!haveOneRank(tensor, other))
        tensor.clear_shape();
    for (int axis = 0; axis < tensor.shape().dim_size(); ++axis) {
        if (tensor.shape().dim(axis).SerializeAsString() != other.shape().dim(axis).SerializeAsString())
            tensor.mutable_shape()->mutable_dim(axis)->Clear();
    }
    return add(type);
}

TypePool::Index TypePool::withoutShape(Index index)
{
    Entry& entry = m_entries[index];
    if (!entry.withoutShape) {
        TypeProto type = entry.type;
        clearShape(type);
        entry.withoutShape = add(type);
    }
    return *entry.withoutShape;
}

TypePool::Index TypePool::named(const std::string& name)
{
    TypeProto type;
    for (int element = 1; element <= onnx::TensorProto::DataType_MAX; ++element) {
        type.mutable_tensor_type()->set_elem_type(element);
        if (schemaName(type) == name)
            return add(type);
    }
    return 0;
}

// ONNX has this too, but not every build of the library exports it.
std::string schemaName(const TypeProto& type)
{
    if (type.has_sequence_type())
        return "seq(" + schemaName(type.sequence_type().elem_type()) + ")";
    if (type.has_optional_type())
        return "optional(" + schemaName(type.optional_type().elem_type()) + ")";
    if (!type.has_tensor_type() || !onnx::TensorProto::DataType_IsValid(type.tensor_type().elem_type()))
        return {};
    std::string element =
        onnx::TensorProto::DataType_Name(static_cast<onnx::TensorProto::DataType>(type.tensor_type().elem_type()));
    for (char& letter : element)
        letter = static_cast<char>(std::tolower(letter));
    return "tensor(" + element + ")";
}

} // namespace scopelens
