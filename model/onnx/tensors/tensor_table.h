#pragma once

#include "model/ir/model.h"
#include "model/onnx/source.h"

#include <onnx/onnx_pb.h>

namespace scopelens {

/// Fills a model's table of tensors, and notes what is wrong with their data.
class TensorTable {
public:
    TensorTable(Model& model, ModelSource& source);

    TensorId add(const onnx::TensorProto& tensor);
    TensorId add(const onnx::SparseTensorProto& tensor);
    /// The tensor that a Constant node yields; none where its value comes from a function's attribute.
    TensorId addConstant(const Node& node);
    void addNotices();

private:
    struct Tally {
        std::uint64_t count = 0;
        std::string first;

        void add(const onnx::TensorProto& tensor, const Type& type);
    };

    TensorSpan spanOf(const google::protobuf::UnknownFieldSet& fields) const;
    TensorRef describe(const onnx::TensorProto& tensor, const TensorSpan& span);

    Model& m_model;
    ModelSource& m_source;
    Tally m_empty;
    Tally m_misshapen;
};

} // namespace scopelens
