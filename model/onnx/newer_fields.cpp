#include "model/onnx/newer_fields.h"

#include "model/onnx/refusal.h"
#include "model/onnx/wire.h"

namespace scopelens {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

template <class Visit> void forEachUnknown(const UnknownFieldSet& fields, int number, Visit visit)
{
    for (int index = 0; index < fields.field_count(); ++index) {
        const UnknownField& field = fields.field(index);
        if (field.number() == number && field.type() == UnknownField::TYPE_LENGTH_DELIMITED)
            visit(std::string_view(field.length_delimited()));
    }
}

template <class Item> Repeated<Item> unknownMessages(const UnknownFieldSet& fields, int number)
{
    Repeated<Item> items;
    forEachUnknown(fields, number, [&](std::string_view bytes) {
        if (!parseMessage(bytes, *items.Add()))
            throw Refusal("The model is damaged. Download or export it again.");
    });
    return items;
}

template <class Message> std::string overload(const Message& message, [[maybe_unused]] int number)
{
    if constexpr (requires { message.overload(); }) {
        return std::string(message.overload());
    } else {
        std::string last;
        forEachUnknown(message.unknown_fields(), number, [&](std::string_view bytes) { last = bytes; });
        return last;
    }
}

template <class Message> Properties metadata(const Message& message, [[maybe_unused]] int number)
{
    if constexpr (requires { message.metadata_props(); })
        return toProperties(message.metadata_props());
    else
        return toProperties(unknownMessages<onnx::StringStringEntryProto>(message.unknown_fields(), number));
}

template <class Message> Repeated<onnx::AttributeProto> attributeDefaults(const Message& message)
{
    if constexpr (requires { message.attribute_proto(); })
        return message.attribute_proto();
    else
        return unknownMessages<onnx::AttributeProto>(message.unknown_fields(), 11);
}

template <class Message> Repeated<onnx::ValueInfoProto> valueInfos(const Message& message)
{
    if constexpr (requires { message.value_info(); })
        return message.value_info();
    else
        return unknownMessages<onnx::ValueInfoProto>(message.unknown_fields(), 12);
}

} // namespace

Properties toProperties(const Repeated<onnx::StringStringEntryProto>& entries)
{
    Properties properties;
    properties.reserve(static_cast<std::size_t>(entries.size()));
    for (const auto& entry : entries)
        properties.push_back({entry.key(), entry.value()});
    return properties;
}

std::string overloadOf(const onnx::NodeProto& node)
{
    return overload(node, 8);
}

std::string overloadOf(const onnx::FunctionProto& function)
{
    return overload(function, 13);
}

Properties metadataOf(const onnx::NodeProto& node)
{
    return metadata(node, 9);
}

Properties metadataOf(const onnx::GraphProto& graph)
{
    return metadata(graph, 16);
}

Properties metadataOf(const onnx::FunctionProto& function)
{
    return metadata(function, 14);
}

Repeated<onnx::AttributeProto> attributeDefaultsOf(const onnx::FunctionProto& function)
{
    return attributeDefaults(function);
}

Repeated<onnx::ValueInfoProto> valueInfosOf(const onnx::FunctionProto& function)
{
    return valueInfos(function);
}

} // namespace scopelens
