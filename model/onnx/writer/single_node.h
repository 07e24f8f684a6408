#pragma once

#include "model/ir/model.h"

namespace scopelens {

struct DraftProtos;

/// Writes nodes as models of their own, to ask a runtime about one at a time.
class SingleNodeWriter {
public:
    explicit SingleNodeWriter(const Model& model);
    ~SingleNodeWriter();
    SingleNodeWriter(const SingleNodeWriter&) = delete;
    SingleNodeWriter& operator=(const SingleNodeWriter&) = delete;

    /// The node has no bodies. An unknown type leaves an input out. `attributes` has a value or null for each of the
    /// node's. Nodes that differ only in their names give the same bytes.
    std::string write(NodeId node, std::span<const Type> inputs, std::span<const Attribute* const> attributes) const;

private:
    const Model& m_model;
    std::unique_ptr<DraftProtos> m_protos;
};

} // namespace scopelens
