#include "model/onnx/newer_fields.h"

#include "model/onnx/refusal.h"
#include "model/onnx/wire.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>

namespace scopelens {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

constexpr int functionOverloadField = 13;
constexpr int attributeDefaultsField = 11;
constexpr int functionValueInfoField = 12;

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
            throw unreadable("The model is damaged. Download or export it again.");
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
        return unknownMessages<onnx::AttributeProto>(message.unknown_fields(), attributeDefaultsField);
}

template <class Message> Repeated<onnx::ValueInfoProto> valueInfos(const Message& message)
{
    if constexpr (requires { message.value_info(); })
        return message.value_info();
    else
        return unknownMessages<onnx::ValueInfoProto>(message.unknown_fields(), functionValueInfoField);
}

/// As unknown fields, which are written the same whether ONNX knows them or not.
template <class Item> void replaceField(onnx::FunctionProto& function, int number, const Repeated<Item>& items)
{
    if (const auto* known = onnx::FunctionProto::descriptor()->FindFieldByNumber(number))
        onnx::FunctionProto::GetReflection()->ClearField(&function, known);
    function.mutable_unknown_fields()->DeleteByNumber(number);
    for (const Item& item : items) {
        // Not a temporary: Clang and GCC name protobuf's overload for those differently.
        const std::string bytes = item.SerializeAsString();
        function.mutable_unknown_fields()->AddLengthDelimited(number, bytes);
    }
}

class ExtendedSchema {
public:
    ExtendedSchema()
    {
        using Field = google::protobuf::FieldDescriptorProto;
        google::protobuf::FileDescriptorProto file;
        onnx::ModelProto::descriptor()->file()->CopyTo(&file);
        for (auto& message : *file.mutable_message_type()) {
            const auto add = [&](const char* name, int number, Field::Type type) -> Field* {
                if (std::ranges::any_of(message.field(), [&](const Field& field) { return field.number() == number; }))
                    return nullptr;
                Field* field = message.add_field();
                field->set_name(name);
                field->set_number(number);
                field->set_type(type);
                return field;
            };
            if (message.name() == "NodeProto")
                add("overload", nodeOverloadField, Field::TYPE_STRING);
            if (message.name() != "FunctionProto")
                continue;
            add("overload", functionOverloadField, Field::TYPE_STRING);
            if (Field* defaults = add("attribute_proto", attributeDefaultsField, Field::TYPE_MESSAGE)) {
                defaults->set_label(Field::LABEL_REPEATED);
                defaults->set_type_name("AttributeProto");
            }
        }
        m_pool.BuildFile(file);
    }

    const google::protobuf::Message& counterpart(const google::protobuf::Message& message)
    {
        return *m_factory.GetPrototype(m_pool.FindMessageTypeByName(message.GetDescriptor()->full_name()));
    }

private:
    google::protobuf::DescriptorPool m_pool;
    google::protobuf::DynamicMessageFactory m_factory;
};

} // namespace

const google::protobuf::Message& textPrototype(Root root)
{
    const google::protobuf::Message* message = &onnx::ModelProto::default_instance();
    if (root == Root::Graph)
        message = &onnx::GraphProto::default_instance();
    else if (root == Root::Function)
        message = &onnx::FunctionProto::default_instance();
    if (onnx::NodeProto::descriptor()->FindFieldByNumber(nodeOverloadField))
        return *message;
    static ExtendedSchema schema;
    return schema.counterpart(*message);
}

std::set<std::string> newerFieldsIn(const google::protobuf::Message& message)
{
    const auto* own = message.GetDescriptor();
    const auto* linked = google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(own->full_name());
    std::set<std::string> names;
    if (own == linked)
        return names;
    const auto& reflection = *message.GetReflection();
    std::vector<const google::protobuf::FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const auto* field : fields) {
        if (!linked->FindFieldByNumber(field->number()))
            names.insert(std::string(own->name()) + '.' + std::string(field->name()));
        if (field->message_type() && !field->is_repeated())
            names.merge(newerFieldsIn(reflection.GetMessage(message, field)));
        for (int item = 0; field->message_type() && field->is_repeated() && item < reflection.FieldSize(message, field);
            ++item)
            names.merge(newerFieldsIn(reflection.GetRepeatedMessage(message, field, item)));
    }
    return names;
}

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
    return overload(node, nodeOverloadField);
}

std::string overloadOf(const onnx::FunctionProto& function)
{
    return overload(function, functionOverloadField);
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

void setAttributeDefaults(onnx::FunctionProto& function, const Repeated<onnx::AttributeProto>& attributes)
{
    replaceField(function, attributeDefaultsField, attributes);
}

void setValueInfos(onnx::FunctionProto& function, const Repeated<onnx::ValueInfoProto>& infos)
{
    replaceField(function, functionValueInfoField, infos);
}

} // namespace scopelens
