#pragma once

#include "model/onnx/tensors/tensor_data.h"
#include "model/report/report.h"

// What a user gives as the new value of something. All of it throws Error.
namespace scopelens {

/// From a literal, or from the file of that name. It has the value's element type, and one number fills its shape.
TensorData tensorFor(const Report& report, ValueId value, const std::string& argument, const Progress& progress);

/// Of the type that the operator's schema, the called function or the node itself gives this attribute.
Attribute attributeFor(const Model& model, NodeId node, const std::string& name, const std::string& argument);

/// The names of the node's attributes that attributeFor() takes, also those that it does not have yet.
std::vector<std::string> settableAttributes(const Model& model, NodeId node);

} // namespace scopelens
