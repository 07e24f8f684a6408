#pragma once

#include "model/ir/model.h"
#include "model/onnx/skim.h"

#include <onnx/onnx_pb.h>

#include <set>

// Fields that came after ONNX 1.12. Where the linked ONNX lacks one, protobuf keeps it as an unknown field,
// and it is read from there. These throw Error for a damaged one.
namespace scopelens {

inline constexpr int nodeOverloadField = 8;

template <class Message> using Repeated = google::protobuf::RepeatedPtrField<Message>;

Properties toProperties(const Repeated<onnx::StringStringEntryProto>& entries);

std::string overloadOf(const onnx::NodeProto& node);
std::string overloadOf(const onnx::FunctionProto& function);
Properties metadataOf(const onnx::NodeProto& node);
Properties metadataOf(const onnx::GraphProto& graph);
Properties metadataOf(const onnx::FunctionProto& function);
Repeated<onnx::AttributeProto> attributeDefaultsOf(const onnx::FunctionProto& function);
Repeated<onnx::ValueInfoProto> valueInfosOf(const onnx::FunctionProto& function);

void setAttributeDefaults(onnx::FunctionProto& function, const Repeated<onnx::AttributeProto>& attributes);
void setValueInfos(onnx::FunctionProto& function, const Repeated<onnx::ValueInfoProto>& infos);

/// The message to parse text into. Under an old ONNX it also has the fields that decide what a call means,
/// `overload` and `attribute_proto`, since skipping those would show another model.
const google::protobuf::Message& textPrototype(Root root);

/// Those of the two that such a message holds and the linked ONNX lacks, as in "NodeProto.overload".
std::set<std::string> newerFieldsIn(const google::protobuf::Message& message);

} // namespace scopelens
