#include "tests/support/mutation.h"

#include <onnx/onnx_pb.h>

#include <cmath>
#include <random>

namespace scopelens::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Site = std::pair<Message*, const FieldDescriptor*>;

/// Every field that is set, and of the others one for each message.
void addSites(Message& message, std::mt19937& random, std::vector<Site>& sites, std::vector<std::string>& words)
{
    const auto& access = *message.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    access.ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
        sites.emplace_back(&message, field);
        const int count = field->is_repeated() ? access.FieldSize(message, field) : 1;
        for (int index = 0; index < count; ++index) {
            if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE)
                addSites(field->is_repeated() ? *access.MutableRepeatedMessage(&message, field, index)
                                              : *access.MutableMessage(&message, field),
                    random, sites, words);
            else if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING && field->is_repeated())
                words.push_back(access.GetRepeatedString(message, field, index));
        }
    }
    const auto& type = *message.GetDescriptor();
    sites.emplace_back(&message, type.field(static_cast<int>(random() % type.field_count())));
}

/// A repeated field gets one more item, and any other a new value.
void putValue(Message& message, const FieldDescriptor* field, std::mt19937& random, const std::string& word)
{
    const auto& access = *message.GetReflection();
    const bool isList = field->is_repeated();
    const int number = static_cast<int>(random() % 5) - 1;
    switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
        return isList ? access.AddInt32(&message, field, number) : access.SetInt32(&message, field, number);
    case FieldDescriptor::CPPTYPE_INT64:
        return isList ? access.AddInt64(&message, field, number) : access.SetInt64(&message, field, number);
    case FieldDescriptor::CPPTYPE_FLOAT:
        return isList ? access.AddFloat(&message, field, 0.25F)
                      : access.SetFloat(&message, field, std::nextafter(access.GetFloat(message, field), 9.0F));
    case FieldDescriptor::CPPTYPE_STRING:
        return isList ? access.AddString(&message, field, word) : access.SetString(&message, field, word);
    case FieldDescriptor::CPPTYPE_ENUM:
        return access.SetEnum(
            &message, field, field->enum_type()->value(static_cast<int>(random() % field->enum_type()->value_count())));
    case FieldDescriptor::CPPTYPE_MESSAGE:
        if (const int size = isList ? access.FieldSize(message, field) : 0; size > 0)
            return access.AddMessage(&message, field)
                ->CopyFrom(access.GetRepeatedMessage(message, field, static_cast<int>(random() % size)));
        [[fallthrough]];
    default:
        access.ClearField(&message, field);
    }
}

} // namespace

Mutant mutated(const std::string& model, unsigned seed)
{
    std::mt19937 random(seed);
    onnx::ModelProto proto;
    if (!proto.ParseFromString(model))
        throw std::runtime_error("This is no binary model.");
    std::vector<Site> sites;
    std::vector<std::string> words;
    addSites(proto, random, sites, words);

    const auto [message, field] = sites[random() % sites.size()];
    const auto& access = *message->GetReflection();
    const std::string before = message->ShortDebugString().substr(0, 200);
    const auto size = [&, message = message, field = field] {
        return field->is_repeated() ? access.FieldSize(*message, field) : 0;
    };
    const auto way = random() % 6;
    if (way == 0 && size() == 0)
        access.ClearField(message, field);
    else if (way > 1 || size() == 0)
        putValue(*message, field, random, random() % 2 == 0 ? "" : words[random() % words.size()]);
    if (size() > 0) {
        access.SwapElements(message, field, static_cast<int>(random() % size()), size() - 1);
        if (way == 0 || way == 2)
            access.RemoveLast(message, field);
    }
    return {proto.SerializeAsString(),
        std::string(field->full_name()) + ": " + before + " became " + message->ShortDebugString().substr(0, 200)};
}

} // namespace scopelens::test
