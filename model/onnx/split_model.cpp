#include "model/onnx/split_model.h"

#include "model/onnx/newer_fields.h"
#include "model/onnx/wire.h"

#include <onnx/onnx_pb.h>

namespace scopelens {

SplitModel::SplitModel(std::string_view slim)
{
    std::string graph;
    const auto takeFromGraph = [&](const WireField& field, std::string_view contents, std::string_view whole) {
        if (field.holds(onnx::GraphProto::kNodeFieldNumber))
            mainNodes.push_back(contents);
        else
            graph += whole;
    };
    forEachField(slim, [&](const WireField& field, std::string_view contents, std::string_view whole) {
        if (field.holds(onnx::ModelProto::kGraphFieldNumber))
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
    forEachField(node, [this](const WireField& field, std::string_view contents, std::string_view) {
        switch (field.type == WireType::Bytes ? field.number : 0) {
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
