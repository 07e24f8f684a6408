#pragma once

#include "model/ir/formula.h"
#include "model/ir/type.h"

namespace scopelens::inference {

/// One element of a small tensor. The default is unknown. A bool is 0 or 1. A float is a number or unknown, never a
/// formula, since it would round a large size.
struct Scalar {
    Formula integer;
    std::optional<double> real;
    bool isSize = false; ///< It is never negative, whether or not its formula shows that.

    static Scalar ofSize(Formula size) { return {.integer = std::move(size), .isSize = true}; }
    /// Rounded as `element` would hold it.
    static Scalar ofReal(double number, ElementType element);

    bool known() const { return real || integer.known(); }
    bool neverNegative() const { return real ? *real >= 0 : isSize || atMost(0, integer); }
    /// Also of a float, where that is a whole number that arithmetic keeps exact.
    Formula whole() const;
    std::optional<bool> truth() const;
    /// False where either is unknown.
    bool operator==(const Scalar& other) const;
};

bool isInteger(ElementType element);
/// The floats whose arithmetic is followed.
bool isReal(ElementType element);

/// Each gives the unknown scalar where the result is not certain. `element` is the type of the operands.
using UnaryOperation = Scalar (*)(const Scalar&, ElementType element);
using BinaryOperation = Scalar (*)(const Scalar&, const Scalar&, ElementType element);
/// By ONNX's name, and "Fmod" for Mod with fmod; null for any other.
UnaryOperation unaryOperation(std::string_view name);
BinaryOperation binaryOperation(std::string_view name);
Scalar converted(const Scalar& scalar, ElementType to);

} // namespace scopelens::inference
