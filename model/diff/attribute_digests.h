#pragma once

#include "model/diff/tensor_comparison.h"
#include "model/ir/model.h"
#include "model/onnx/schemas.h"

#include <unordered_map>

namespace scopelens {

/// Tells the attributes of one model's nodes apart by what they mean.
class AttributeDigests {
public:
    AttributeDigests(const Model& model, const Fingerprints& fingerprints)
        : m_model(model), m_fingerprints(fingerprints)
    {}

    /// Of its name and value. Graphs count only by their number.
    Digest of(const Attribute& attribute) const;
    /// Whether leaving it out would mean the same. Optimizers write defaults out when they save.
    bool isDefault(NodeId node, const Attribute& attribute);

private:
    const Model& m_model;
    const Fingerprints& m_fingerprints;
    std::unordered_map<Digest, std::optional<OperatorSchema>> m_schemas;
};

} // namespace scopelens
