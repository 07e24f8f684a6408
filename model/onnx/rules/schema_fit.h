#pragma once

#include "model/onnx/rules/operator_rules.h"

#include <onnx/defs/schema.h>

#include <map>

// Holds one node against its operator's schema.
namespace scopelens {

/// Of its slots and attributes.
std::vector<Violation> formViolations(const onnx::NodeProto& node, const onnx::OpSchema& schema);

/// The types that a node gives to the type parameters of its schema, such as T.
class TypeArguments {
public:
    /// The node has the right number of slots.
    explicit TypeArguments(const onnx::OpSchema& schema) : m_schema(schema) {}

    std::optional<Violation> addInput(std::size_t slot, const onnx::TypeProto& type);
    std::optional<Violation> checkOutput(std::size_t slot, const onnx::TypeProto& type) const;
    /// Without a shape; empty where the schema leaves it open.
    onnx::TypeProto outputType(std::size_t slot) const;

private:
    const onnx::OpSchema& m_schema;
    std::map<std::string, std::string> m_bound;
};

} // namespace scopelens
