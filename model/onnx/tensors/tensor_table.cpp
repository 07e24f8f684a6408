#include "model/onnx/tensors/tensor_table.h"

#include "model/onnx/proto_types.h"
#include "model/onnx/refusal.h"
#include "model/onnx/tensors/elements.h"

namespace scopelens {
namespace {

constexpr std::uint64_t previewElements = 8;
constexpr std::size_t previewStringBytes = 40;

std::string preview(const onnx::TensorProto& tensor, const Type& type, std::string_view numbers)
{
    const std::uint64_t count = elementCount(type).value_or(UINT64_MAX);
    if (count > previewElements || (tensor.dims_size() > 1 && count > 1))
        return {};
    std::string text;
    for (std::uint64_t index = 0; index < count; ++index) {
        if (index > 0)
            text += ", ";
        if (type.element != ElementType::String)
            text += elementText(type.element, numbers, index);
        else if (const auto& item = tensor.string_data(static_cast<int>(index)); item.size() <= previewStringBytes)
            text += '"' + item + '"';
        else
            return {};
    }
    return tensor.dims_size() == 0 ? text : '[' + text + ']';
}

template <class Item, class Field>
bool fill(const Attribute& attribute, ElementType element, onnx::TensorProto& tensor, Field& field)
{
    const auto* items = std::get_if<std::vector<Item>>(&attribute.data);
    if (!items)
        return false;
    tensor.set_data_type(static_cast<int>(element));
    if (attribute.isList)
        tensor.add_dims(static_cast<std::int64_t>(items->size()));
    field.Add(items->begin(), items->end());
    return true;
}

} // namespace

TensorTable::TensorTable(Model& model, ModelSource& source) : m_model(model), m_source(source)
{
    m_model.tensors.reserve(source.spans.size());
}

void TensorTable::Tally::add(const onnx::TensorProto& tensor, const Type& type)
{
    if (count++ == 0) {
        const std::string name = tensor.name().empty() ? "an unnamed one" : '`' + excerpt(tensor.name()) + '`';
        first = name + " of type " + excerpt(typeText(type));
    }
}

TensorSpan TensorTable::spanOf(const google::protobuf::UnknownFieldSet& fields) const
{
    for (int index = fields.field_count() - 1; index >= 0; --index) {
        if (fields.field(index).number() == Skim::spanField)
            return m_source.spans.at(fields.field(index).varint());
    }
    return {};
}

TensorId TensorTable::add(const onnx::TensorProto& tensor)
{
    return m_model.tensors.add(describe(tensor, spanOf(tensor.unknown_fields())));
}

TensorRef TensorTable::describe(const onnx::TensorProto& tensor, const TensorSpan& span)
{
    using Data = TensorRef::Data;
    TensorRef ref{.type = toType(tensor), .offset = span.offset, .length = span.length};
    const bool strings = ref.type.element == ElementType::String;
    const bool knownElement = strings || elementBits(ref.type.element) > 0;
    const auto amount = [&](std::uint64_t held) {
        return !knownElement || held == (strings ? elementCount(ref.type) : byteSize(ref.type)) ? Data::Fits
                                                                                                : Data::WrongAmount;
    };
    if (span.stripped) {
        ref.data = span.rawBytes || span.realBytes > 0 ? amount(span.rawBytes.value_or(span.realBytes))
            : knownElement                             ? Data::Uncounted
                                                       : Data::Fits;
    } else if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
        ref.external = toExternalData(tensor);
        ref.data = !ref.external                   ? Data::NoLocation
            : ref.external->length.value_or(0) > 0 ? amount(ref.external->length.value_or(0))
                                                   : Data::Fits;
        return ref;
    } else if (knownElement) {
        // One that was made up for a Constant has no span, and one that protobuf has merged has several.
        ref.held = tensor.unknown_fields().field_count() == 1
            ? std::string_view(m_source.slim).substr(span.slimOffset, span.slimLength)
            : m_source.kept(tensor.SerializeAsString());
        const std::string numbers = packedNumbers(tensor);
        const std::uint64_t held = strings ? static_cast<std::uint64_t>(tensor.string_data_size()) : numbers.size();
        const int misplaced = tensor.float_data_size() + tensor.double_data_size() + tensor.int32_data_size()
            + tensor.int64_data_size() + tensor.uint64_data_size();
        ref.data = amount(held) == Data::Fits ? Data::Fits
            : held == 0 && misplaced == 0     ? Data::Absent
                                              : Data::WrongAmount;
        if (ref.data == Data::Fits)
            ref.preview = preview(tensor, ref.type, numbers);
    }
    // Glow gives a node its result's type as a tensor without a name or data.
    if (ref.data == Data::Absent && tensor.name().empty() && m_model.isGlow())
        ref.data = Data::Fits;
    if (ref.data == Data::Absent || ref.data == Data::WrongAmount)
        (ref.data == Data::Absent ? m_empty : m_misshapen).add(tensor, ref.type);
    return ref;
}

TensorId TensorTable::add(const onnx::SparseTensorProto& tensor)
{
    const TensorSpan span = spanOf(tensor.unknown_fields());
    const auto partOf = [this](const onnx::TensorProto& part) { return describe(part, spanOf(part.unknown_fields())); };
    const TensorRef values = partOf(tensor.values());
    return m_model.tensors.add({.type = toType(tensor),
        .sparse = true,
        .offset = span.offset,
        .length = span.length,
        .data = values.data,
        .external = values.external,
        .indices = std::make_shared<TensorRef>(partOf(tensor.indices()))});
}

TensorId TensorTable::addConstant(const Node& node)
{
    for (const Attribute& attribute : node.attributes) {
        if (const auto* tensor = attribute.first<TensorId>())
            return *tensor;
        onnx::TensorProto tensor;
        if (attribute.name.starts_with("value_")
            && (fill<std::int64_t>(attribute, ElementType::Int64, tensor, *tensor.mutable_int64_data())
                || fill<float>(attribute, ElementType::Float32, tensor, *tensor.mutable_float_data())
                || fill<std::string>(attribute, ElementType::String, tensor, *tensor.mutable_string_data())))
            return add(tensor);
    }
    return {};
}

void TensorTable::addNotices()
{
    if (m_empty.count > 0) {
        m_model.notices.push_back("The weights seem to have been stripped: there is no data in "
            + counted(m_empty.count, "tensor").toStdString() + ", such as " + m_empty.first + ".");
    }
    if (m_misshapen.count > 0) {
        m_model.notices.push_back("The declared shape disagrees with the data in "
            + counted(m_misshapen.count, "tensor").toStdString() + ", such as " + m_misshapen.first + ".");
    }
}

} // namespace scopelens
