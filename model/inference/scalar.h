#pragma once

#include "model/ir/formula.h"
#include "model/ir/type.h"

namespace scopelens::inference {

/// One element of a small tensor. The default is unknown. A bool is 0 or 1.
struct Scalar {
    Formula numerator;
    std::int64_t denominator = 1; ///< Above 1 only for a float that was computed from sizes.
    std::optional<double> real;   ///< In place of both, for a float that is a plain number.
    bool isSize = false;          ///< It is never negative, whether or not its formula shows that.

    static Scalar ofSize(Formula size) { return {.numerator = std::move(size), .isSize = true}; }
    /// Rounded as `element` would hold it.
    static Scalar ofReal(double number, ElementType element);

    bool known() const { return real || numerator.known(); }
    bool neverNegative() const { return real ? *real >= 0 : isSize || atMost(0, numerator); }
    /// Unknown for a fraction.
    Formula whole() const;
    /// As a numerator and a denominator; unknown for a float that is no short binary fraction.
    Scalar fraction() const;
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
