#include "model/onnx/split_model.h"

#include "model/onnx/newer_fields.h"
#include "model/onnx/wire.h"

#include <onnx/onnx_pb.h>

namespace scopelens {
namespace {

/// Visits each field's number, its contents and all of its bytes. The number is 0 for a field that is no string
/// or message. The skim has checked that the bytes are well formed.
template <class Visit> void forEachField(std::string_view message, const Visit& visit)
{
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const std::uint8_t*>(message.data()), static_cast<int>(message.size()));
    for (std::size_t start = 0; start < message.size();) {
        const std::optional<WireField> field = readField(input);
        const auto contents = static_cast<std::size_t>(input.CurrentPosition());
        if (!field || !input.Skip(static_cast<int>(field->length())))
            throw WireError(start, {});
        const auto end = static_cast<std::size_t>(input.CurrentPosition());
        visit(field->type == WireType::Bytes ? static_cast<int>(field->number) : 0,
            message.substr(contents, end - contents), message.substr(start, end - start));
        start = end;
    }
}

} // namespace

SplitModel::SplitModel(std::string_view slim)
{
    std::string graph;
    const auto takeFromGraph = [&](int number, std::string_view contents, std::string_view whole) {
        if (number == onnx::GraphProto::kNodeFieldNumber)
            mainNodes.push_back(contents);
        else
            graph += whole;
    };
    forEachField(slim, [&](int number, std::string_view contents, std::string_view whole) {
        if (number == onnx::ModelProto::kGraphFieldNumber)
            forEachField(contents, takeFromGraph);
        else
            rest += whole;
    });
    appendField(rest, {onnx::ModelProto::kGraphFieldNumber, WireType::Bytes, graph.size()});
    rest += graph;
}

void NodeText::read(std::string_view node)
{
    name = opType = domain = overload = doc = {};
    inputs.clear();
    outputs.clear();
    hasOtherFields = false;
    forEachField(node, [this](int number, std::string_view contents, std::string_view) {
        switch (number) {
        case onnx::NodeProto::kInputFieldNumber:
            inputs.push_back(contents);
            break;
        case onnx::NodeProto::kOutputFieldNumber:
            outputs.push_back(contents);
            break;
        case onnx::NodeProto::kNameFieldNumber:
            name = contents;
            break;
        case onnx::NodeProto::kOpTypeFieldNumber:
            opType = contents;
            break;
        case onnx::NodeProto::kDomainFieldNumber:
            domain = contents;
            break;
        case onnx::NodeProto::kDocStringFieldNumber:
            doc = contents;
            break;
        case nodeOverloadField:
            overload = contents;
            break;
        default:
            hasOtherFields = true;
        }
    });
}

} // namespace scopelens
