#pragma once

#include "model/inference/sizes.h"
#include "model/ir/model.h"

namespace scopelens::inference {

using Attributes = std::vector<std::pair<std::string_view, const Attribute*>>;
using Numbers = std::vector<std::int64_t>;

/// Ends a rule that needs something unknown. What the rule has set stays. So does std::out_of_range, which a rule
/// meets in a node that is malformed.
struct NotKnown : std::exception {};

/// Ends a rule whose operands fail in every run.
struct Mismatch : std::runtime_error {
    Mismatch(const std::string& reason, std::vector<int> inputs) : runtime_error(reason), operands(std::move(inputs)) {}

    std::vector<int> operands;
};

/// One node as a rule sees it. Its outputs start as ONNX's own rule left them.
class Operation {
public:
    /// An input is null where it is left out.
    Operation(const Node& node, std::int64_t opset, const Attributes& attributes, std::vector<const Fact*> inputs,
        Sizes& sizes);

    const Node& node() const { return m_node; }
    std::int64_t opset() const { return m_opset; }
    Sizes& sizes() const { return m_sizes; }

    const Attribute* attribute(std::string_view name) const;
    std::int64_t integer(std::string_view name, std::optional<std::int64_t> otherwise = {}) const;
    Numbers integers(std::string_view name, const Numbers& otherwise = {}) const;
    std::string text(std::string_view name, const char* otherwise) const;

    int inputCount() const { return static_cast<int>(m_inputs.size()); }
    bool has(int slot) const { return slot < inputCount() && m_inputs[slot]; }
    const Fact& input(int slot) const;
    const Shape& shape(int slot) const;
    /// Some may be unknown. The outputs' shapes then depend on this input's value.
    std::vector<Scalar> elements(int slot);
    Scalar only(int slot);
    /// From the attribute in old opsets, and from the input in new ones; absent where the node has neither.
    std::optional<std::vector<Scalar>> list(std::string_view attributeName, int slot);
    std::optional<Numbers> numbers(std::string_view attributeName, int slot);
    void consult(int slot) { m_consulted |= input(slot).valueSources; }
    /// Says that the outputs' shapes may be wrong where a size is 0, or above 2^24.
    void requireOrdinarySizes() { m_consulted |= Source::OrdinarySizes; }
    /// What the outputs' shapes follow from, beyond the shapes of the inputs.
    Sources consulted() const { return m_consulted; }

    /// Does nothing for an output that the node lacks. An unknown dimension keeps what ONNX's rule gave.
    void setShape(Shape shape, std::size_t slot = 0);
    /// The same, where ONNX's rule may be wrong.
    void replaceShape(std::optional<Shape> shape, std::size_t slot = 0);
    /// Makes the output a tensor, where ONNX's rule has not.
    void setElement(ElementType element, std::size_t slot = 0);
    /// These throw Mismatch, which names the two inputs.
    Formula equal(const Formula& left, const Formula& right, const char* what, std::vector<int> operands) const;
    Shape broadcast(Shape left, Shape right, std::vector<int> operands) const;

    /// Notes where that ties an open size of the model's inputs to one number.
    void requireEqual(const Formula& left, const Formula& right) const;

    std::vector<Fact> outputs;
    mutable std::optional<std::pair<Formula, std::int64_t>> tiedSize;

private:
    const Node& m_node;
    std::int64_t m_opset;
    const Attributes& m_attributes;
    std::vector<const Fact*> m_inputs;
    Sizes& m_sizes;
    Sources m_consulted;
};

/// Counted from the front.
std::size_t axisIn(std::int64_t axis, std::size_t rank);
Numbers numbersOf(std::span<const Scalar> scalars);
Numbers numbersOf(const Shape& shape);

} // namespace scopelens::inference
