#pragma once

#include "model/diff/tensor_comparison.h"
#include "model/onnx/schemas.h"

#include <unordered_map>

namespace scopelens {

/// Covers the name and the value. A tensor counts by its fingerprint, and graphs only by their number.
Digest attributeDigest(const Attribute& attribute, const Fingerprints& fingerprints);

/// Optimizers write defaults out when they save, which is no change.
class AttributeDefaults {
public:
    explicit AttributeDefaults(const Model& model) : m_model(model) {}

    /// Whether the node would mean the same without the attribute.
    bool isDefault(NodeId node, const Attribute& attribute);

private:
    const Model& m_model;
    std::unordered_map<Digest, std::optional<OperatorSchema>> m_schemas;
};

} // namespace scopelens
