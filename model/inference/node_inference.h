#pragma once

#include "model/inference/operation.h"
#include "model/onnx/rules/operator_rules.h"

namespace scopelens::inference {

struct NodeResult {
    std::vector<FactId> outputs;
    std::vector<Violation> violations;
    std::vector<int> operands; ///< Those whose shapes do not fit, where a rule can tell.
    bool doubtful = false;     ///< A run would succeed, so the violation counts only if ONNX meets it first.
};

/// Infers one node at a time: by ONNX's rule, and then by our own for what that loses.
class NodeInference {
public:
    /// With `onnxOnly`, it knows what ONNX's own inference would.
    NodeInference(const Model& model, OperatorRules& rules, FactPool& facts, Sizes& sizes, bool onnxOnly);

    /// An input is none where it is left out. The result lasts until the next call.
    const NodeResult& infer(NodeId node, const Attributes& attributes, std::span<const FactId> inputs);
    Fact constant(TensorId tensor) const;

private:
    const std::string& keyOf(NodeId node, const Attributes& attributes, std::span<const FactId> inputs);
    NodeResult compute(NodeId node, const Attributes& attributes, std::span<const FactId> inputs);
    const NodeAnswer& askOnnx(NodeId node, const Attributes& attributes, Operation& operation);
    void addElements(Operation& operation) const;
    void addSources(Operation& operation, Sources consulted, bool hasRule) const;

    const Model& m_model;
    OperatorRules& m_rules;
    FactPool& m_facts;
    Sizes& m_sizes;
    bool m_onnxOnly;
    std::unordered_map<std::string, NodeResult> m_results; ///< Most nodes of a model repeat another.
    std::string m_key;
    NodeResult m_unrepeatable;
};

} // namespace scopelens::inference
