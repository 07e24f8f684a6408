#pragma once

#include "model/ir/tensor_ref.h"

#include <onnx/onnx_pb.h>

namespace scopelens {

Type toType(const onnx::TypeProto& proto);
onnx::TypeProto toProto(const Type& type);
Type toType(const onnx::TensorProto& tensor);
/// The dense type.
Type toType(const onnx::SparseTensorProto& tensor);
/// Absent where the tensor names no file. A number that cannot be read becomes one that no file can satisfy.
std::optional<ExternalData> toExternalData(const onnx::TensorProto& tensor);

/// Empty for the default domain, however the file spells it.
std::string_view toDomain(std::string_view domain);

} // namespace scopelens
