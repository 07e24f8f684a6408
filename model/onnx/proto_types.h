#pragma once

#include "model/ir/model.h"

#include <onnx/onnx_pb.h>

namespace scopelens {

Type toType(const onnx::TypeProto& proto);
onnx::TypeProto toProto(const Type& type);
Type toType(const onnx::TensorProto& tensor);
/// The dense type.
Type toType(const onnx::SparseTensorProto& tensor);
void writeType(const Type& type, onnx::TensorProto& tensor);
/// Its tensors have only their types, and its graphs are empty.
onnx::AttributeProto toProto(const Model& model, const Attribute& attribute);
/// Absent where the tensor names no file. A number that cannot be read becomes one that no file can satisfy.
std::optional<ExternalData> toExternalData(const onnx::TensorProto& tensor);
/// Replaces these entries of its external_data, and drops a checksum, which is that of the whole file.
void setExternalEntries(onnx::TensorProto& tensor, const Properties& entries);

/// Empty for the default domain, however the file spells it.
std::string_view toDomain(std::string_view domain);

} // namespace scopelens
