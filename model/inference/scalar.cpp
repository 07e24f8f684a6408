#include "model/inference/scalar.h"

#include <bit>
#include <cmath>
#include <limits>
#include <map>

namespace scopelens::inference {
namespace {

/// Times a size, a longer fraction would be rounded.
constexpr std::int64_t largestDenominator = 1024;
/// A float32 holds every whole number up to here.
constexpr double largestExactReal = 1 << 24;

Scalar ofTruth(std::optional<bool> truth)
{
    return truth ? Scalar{*truth ? 1 : 0} : Scalar();
}

/// Unknown where the type would wrap it round.
Scalar fitted(const Scalar& scalar, ElementType element)
{
    using enum ElementType;
    if (isReal(element)) {
        if (const auto number = scalar.numerator.number())
            return Scalar::ofReal(static_cast<double>(*number) / static_cast<double>(scalar.denominator), element);
        return scalar.denominator <= largestDenominator ? scalar : Scalar();
    }
    const bool isSigned = element == Int64 || element == Int32 || element == Int16 || element == Int8;
    const int bits = elementBits(element) - (isSigned ? 1 : 0);
    if (!isInteger(element) || (!isSigned && !scalar.neverNegative()))
        return {};
    const auto number = scalar.numerator.number();
    const bool fits = number ? bits >= 63 || (*number >> bits) == (*number < 0 ? -1 : 0) : bits >= 31;
    return fits ? scalar : Scalar();
}

/// A quotient by three has been rounded, so only its floor and ceiling are certain.
Scalar exactFraction(const Scalar& scalar)
{
    return std::has_single_bit(static_cast<std::uint64_t>(scalar.denominator)) ? scalar.fraction() : Scalar();
}

/// Both over one denominator.
struct Aligned {
    Aligned(const Scalar& one, const Scalar& other)
    {
        const Scalar first = exactFraction(one);
        const Scalar second = exactFraction(other);
        denominator = std::max(first.denominator, second.denominator);
        left = first.numerator * (denominator / first.denominator);
        right = second.numerator * (denominator / second.denominator);
    }

    Formula left;
    Formula right;
    std::int64_t denominator = 1;
};

Scalar sizeIf(bool isSize, Formula numerator, std::int64_t denominator, ElementType element)
{
    return fitted({.numerator = std::move(numerator), .denominator = denominator, .isSize = isSize}, element);
}

Scalar add(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real + *right.real, element);
    const Aligned both(left, right);
    return sizeIf(left.neverNegative() && right.neverNegative(), both.left + both.right, both.denominator, element);
}

Scalar negate(const Scalar& scalar, ElementType element)
{
    return scalar.real ? Scalar{.real = -*scalar.real} : fitted({scalar.numerator * -1, scalar.denominator}, element);
}

Scalar subtract(const Scalar& left, const Scalar& right, ElementType element)
{
    return add(left, negate(right, isReal(element) ? element : ElementType::Int64), element);
}

Scalar multiply(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real * *right.real, element);
    const Scalar one = exactFraction(left);
    const Scalar other = exactFraction(right);
    return sizeIf(left.neverNegative() && right.neverNegative(), one.numerator * other.numerator,
        one.denominator * other.denominator, element);
}

/// Towards zero.
Formula truncatedQuotient(const Scalar& dividend, const Formula& divisor, bool divisorIsSize)
{
    if (const Formula exact = exactQuotient(dividend.numerator, divisor); exact.known())
        return exact;
    const int sign = dividend.neverNegative() ? 1 : atMost(dividend.numerator, 0) ? -1 : 0;
    const int divisorSign = divisorIsSize ? 1 : atMost(divisor, 0) ? -1 : 0;
    return floorDivide(dividend.numerator * sign, divisor * divisorSign) * (sign == 0 ? Formula() : sign * divisorSign);
}

Scalar divide(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real / *right.real, element);
    const bool isSize = left.neverNegative() && right.neverNegative();
    if (!isReal(element))
        return sizeIf(isSize, truncatedQuotient(left, right.numerator, right.neverNegative()), 1, element);
    const Aligned both(left, right);
    const std::int64_t divisor = both.right.number().value_or(0);
    return divisor > 0 ? sizeIf(isSize, both.left, divisor, element) : Scalar();
}

Scalar floorRemainder(const Scalar& left, const Scalar& right, ElementType element)
{
    return isReal(element) ? Scalar()
                           : sizeIf(right.neverNegative(), modulo(left.numerator, right.numerator), 1, element);
}

Scalar truncatedRemainder(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(std::fmod(*left.real, *right.real), element);
    return left.neverNegative() && right.neverNegative() ? floorRemainder(left, right, element) : Scalar();
}

/// Runtimes differ in the last digit of any other.
Scalar power(const Scalar& base, const Scalar& exponent, ElementType element)
{
    const std::int64_t times = exponent.whole().number().value_or(-1);
    if (times < 1 || times > 2)
        return {};
    return times == 1 ? base : multiply(base, base, element);
}

std::optional<bool> less(const Scalar& left, const Scalar& right)
{
    if (left.real && right.real)
        return *left.real < *right.real;
    const Aligned both(left, right);
    if (atMost(both.left + 1, both.right) || (right.isSize && atMost(both.left, -1)))
        return true;
    if (atMost(both.right, both.left) || (left.isSize && atMost(both.right, 0)))
        return false;
    return std::nullopt;
}

Scalar equal(const Scalar& left, const Scalar& right, ElementType /*element*/)
{
    if (left == right)
        return {1};
    return less(left, right).value_or(false) || less(right, left).value_or(false) ? Scalar{0} : Scalar();
}

Scalar logicalNot(const Scalar& scalar, ElementType /*element*/)
{
    return {1 - scalar.numerator};
}

template <bool Greatest> Scalar extreme(const Scalar& left, const Scalar& right, ElementType element)
{
    if (const auto isLess = less(left, right))
        return *isLess == Greatest ? right : left;
    if (!less(right, left).value_or(true))
        return Greatest ? right : left;
    const Aligned both(left, right);
    return Greatest ? sizeIf(left.isSize || right.isSize, maximum(both.left, both.right), both.denominator, element)
                    : sizeIf(left.neverNegative() && right.neverNegative(), minimum(both.left, both.right),
                          both.denominator, element);
}

/// One operand that is `Decisive` settles it.
template <int Decisive> Scalar logical(const Scalar& left, const Scalar& right, ElementType /*element*/)
{
    if (left.numerator == Decisive || right.numerator == Decisive)
        return {Decisive};
    return left.known() && right.known() ? left : Scalar();
}

template <bool Up> Scalar toWhole(const Scalar& scalar, ElementType element)
{
    if (scalar.real)
        return Scalar::ofReal(Up ? std::ceil(*scalar.real) : std::floor(*scalar.real), element);
    return sizeIf(scalar.isSize,
        Up ? ceilDivide(scalar.numerator, scalar.denominator) : floorDivide(scalar.numerator, scalar.denominator), 1,
        element);
}

Scalar absolute(const Scalar& scalar, ElementType element)
{
    return scalar.neverNegative() ? scalar : extreme<true>(scalar, negate(scalar, element), element);
}

} // namespace

Scalar Scalar::ofReal(double number, ElementType element)
{
    const bool single = element == ElementType::Float32;
    if (!isReal(element) || !std::isfinite(number) || (single && std::abs(number) > std::numeric_limits<float>::max()))
        return {};
    return {.real = single ? static_cast<float>(number) : number};
}

Scalar Scalar::fraction() const
{
    if (!real)
        return *this;
    for (std::int64_t scale = 1; scale <= largestDenominator; scale *= 2) {
        const double scaled = *real * static_cast<double>(scale);
        if (scaled == std::floor(scaled) && std::abs(scaled) <= largestExactReal)
            return {static_cast<std::int64_t>(scaled), scale};
    }
    return {};
}

Formula Scalar::whole() const
{
    const Scalar parts = fraction();
    return parts.denominator == 1 ? parts.numerator : exactQuotient(parts.numerator, parts.denominator);
}

std::optional<bool> Scalar::truth() const
{
    if (real)
        return *real != 0;
    if (numerator == 0)
        return false;
    return atMost(1, numerator) || atMost(numerator, -1) ? std::optional(true) : std::nullopt;
}

bool Scalar::operator==(const Scalar& other) const
{
    return real ? real == other.real : numerator == other.numerator && denominator == other.denominator;
}

bool isInteger(ElementType element)
{
    using enum ElementType;
    return (element >= UInt8 && element <= Int64) || element == UInt32 || element == UInt64;
}

bool isReal(ElementType element)
{
    return element == ElementType::Float32 || element == ElementType::Float64;
}

UnaryOperation unaryOperation(std::string_view name)
{
    static const std::map<std::string_view, UnaryOperation> operations{{"Neg", negate}, {"Abs", absolute},
        {"Not", logicalNot}, {"Floor", toWhole<false>}, {"Ceil", toWhole<true>},
        {"Relu",
            [](const Scalar& x, ElementType element) { return extreme<true>(x, converted({0}, element), element); }},
        {"Reciprocal", [](const Scalar& x, ElementType element) { return divide({.real = 1}, x, element); }},
        {"Sqrt",
            [](const Scalar& x, ElementType element) {
                return Scalar::ofReal(std::sqrt(x.real.value_or(-1)), element);
            }},
        {"Round", [](const Scalar& x, ElementType element) {
             return x.real ? Scalar::ofReal(std::nearbyint(*x.real), element) : fitted({x.whole()}, element);
         }}};
    const auto found = operations.find(name);
    return found == operations.end() ? nullptr : found->second;
}

BinaryOperation binaryOperation(std::string_view name)
{
    using Operand = const Scalar&;
    static const std::map<std::string_view, BinaryOperation> operations{{"Add", add}, {"Sum", add}, {"Sub", subtract},
        {"Mul", multiply}, {"Prod", multiply}, {"Div", divide}, {"Mod", floorRemainder}, {"Fmod", truncatedRemainder},
        {"Pow", power}, {"Min", extreme<false>}, {"Max", extreme<true>}, {"Equal", equal}, {"And", logical<0>},
        {"Or", logical<1>},
        {"Xor", [](Operand a, Operand b, ElementType element) { return logicalNot(equal(a, b, element), element); }},
        {"Less", [](Operand a, Operand b, ElementType) { return ofTruth(less(a, b)); }},
        {"Greater", [](Operand a, Operand b, ElementType) { return ofTruth(less(b, a)); }},
        {"LessOrEqual",
            [](Operand a, Operand b, ElementType element) { return logicalNot(ofTruth(less(b, a)), element); }},
        {"GreaterOrEqual",
            [](Operand a, Operand b, ElementType element) { return logicalNot(ofTruth(less(a, b)), element); }}};
    const auto found = operations.find(name);
    return found == operations.end() ? nullptr : found->second;
}

Scalar converted(const Scalar& scalar, ElementType to)
{
    if (to == ElementType::Bool)
        return ofTruth(scalar.truth());
    if (isReal(to))
        return scalar.real ? Scalar::ofReal(*scalar.real, to) : fitted(scalar, to);
    if (scalar.real)
        return std::abs(*scalar.real) < 0x1p63 ? fitted({static_cast<std::int64_t>(*scalar.real)}, to) : Scalar();
    return sizeIf(scalar.isSize, truncatedQuotient(scalar, scalar.denominator, true), 1, to);
}

} // namespace scopelens::inference
