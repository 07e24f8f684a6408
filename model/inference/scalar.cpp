#include "model/inference/scalar.h"

#include <bit>
#include <cmath>
#include <limits>
#include <map>

namespace scopelens::inference {
namespace {

/// A float32 holds every whole number up to here.
constexpr double largestExactReal = 1 << 24;

Scalar ofTruth(std::optional<bool> truth)
{
    return truth ? Scalar{*truth ? 1 : 0} : Scalar();
}

/// As the integer type holds it. A formula stays only where no size below 2^31 is likely to make it wrap.
Scalar wrapped(const Scalar& scalar, ElementType element)
{
    const bool isSigned = isSignedInteger(element);
    const int spareBits = 64 - elementBits(element);
    const auto number = scalar.integer.number();
    if (!isInteger(element))
        return {};
    if (!number)
        return spareBits <= 32 && (isSigned || scalar.neverNegative()) ? scalar : Scalar();
    const std::uint64_t high = static_cast<std::uint64_t>(*number) << spareBits;
    const std::int64_t held =
        isSigned ? static_cast<std::int64_t>(high) >> spareBits : static_cast<std::int64_t>(high >> spareBits);
    return held >= 0 || isSigned ? Scalar{held} : Scalar();
}

Scalar sizeIf(bool isSize, Formula integer, ElementType element)
{
    return wrapped({.integer = std::move(integer), .isSize = isSize}, element);
}

/// Whether one is a formula, and the other a number so large that ordinary sizes could make the result wrap.
bool mayOverflow(const Scalar& left, const Scalar& right)
{
    const auto isHuge = [](const Scalar& scalar) {
        const std::int64_t number = scalar.integer.number().value_or(0);
        return number > INT32_MAX || number < INT32_MIN;
    };
    return (isHuge(left) && !right.integer.number()) || (isHuge(right) && !left.integer.number());
}

Scalar add(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real + *right.real, element);
    return mayOverflow(left, right)
        ? Scalar()
        : sizeIf(left.neverNegative() && right.neverNegative(), left.integer + right.integer, element);
}

Scalar negate(const Scalar& scalar, ElementType element)
{
    return scalar.real ? Scalar{.real = -*scalar.real} : wrapped({scalar.integer * -1}, element);
}

Scalar subtract(const Scalar& left, const Scalar& right, ElementType element)
{
    return add(left, negate(right, ElementType::Int64), element);
}

Scalar multiply(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real * *right.real, element);
    return mayOverflow(left, right)
        ? Scalar()
        : sizeIf(left.neverNegative() && right.neverNegative(), left.integer * right.integer, element);
}

/// Towards zero.
Formula truncatedQuotient(const Scalar& dividend, const Scalar& divisor)
{
    if (const Formula exact = exactQuotient(dividend.integer, divisor.integer); exact.known())
        return exact;
    const auto signOf = [](const Scalar& scalar) {
        return scalar.neverNegative() ? 1 : atMost(scalar.integer, 0) ? -1 : 0;
    };
    const int sign = signOf(dividend) * signOf(divisor);
    return sign == 0 ? Formula()
                     : floorDivide(dividend.integer * signOf(dividend), divisor.integer * signOf(divisor)) * sign;
}

Scalar divide(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(*left.real / *right.real, element);
    return sizeIf(left.neverNegative() && right.neverNegative(), truncatedQuotient(left, right), element);
}

Scalar floorRemainder(const Scalar& left, const Scalar& right, ElementType element)
{
    return sizeIf(right.neverNegative(), modulo(left.integer, right.integer), element);
}

/// ONNX Runtime takes integers through floats for these two, so they are exact only as small numbers.
bool isExactAsReal(const Scalar& scalar)
{
    const auto number = scalar.integer.number();
    return number && std::abs(static_cast<double>(*number)) <= largestExactReal;
}

Scalar truncatedRemainder(const Scalar& left, const Scalar& right, ElementType element)
{
    if (left.real && right.real)
        return Scalar::ofReal(std::fmod(*left.real, *right.real), element);
    return isExactAsReal(left) && isExactAsReal(right) && right.integer != 0
        ? wrapped({left.integer.number().value_or(0) % right.integer.number().value_or(1)}, element)
        : Scalar();
}

/// Runtimes differ in the last digit of any other than a square.
Scalar power(const Scalar& base, const Scalar& exponent, ElementType element)
{
    const std::int64_t times = exponent.whole().number().value_or(-1);
    if (times < 1 || times > 2 || (!base.real && !isExactAsReal(base)))
        return {};
    const Scalar result = times == 1 ? base : multiply(base, base, base.real ? element : ElementType::Int64);
    return result.real || wrapped(result, element) == result ? result : Scalar();
}

std::optional<bool> less(const Scalar& left, const Scalar& right)
{
    if (left.real && right.real)
        return *left.real < *right.real;
    if (atMost(left.integer + 1, right.integer) || (right.isSize && atMost(left.integer, -1)))
        return true;
    if (atMost(right.integer, left.integer) || (left.isSize && atMost(right.integer, 0)))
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
    return {1 - scalar.integer};
}

template <bool Greatest> Scalar extreme(const Scalar& left, const Scalar& right, ElementType element)
{
    if (const auto isLess = less(left, right))
        return *isLess == Greatest ? right : left;
    if (!less(right, left).value_or(true))
        return Greatest ? right : left;
    return Greatest
        ? sizeIf(left.isSize || right.isSize, maximum(left.integer, right.integer), element)
        : sizeIf(left.neverNegative() && right.neverNegative(), minimum(left.integer, right.integer), element);
}

/// One operand that is `Decisive` settles it.
template <int Decisive> Scalar logical(const Scalar& left, const Scalar& right, ElementType /*element*/)
{
    if (left.integer == Decisive || right.integer == Decisive)
        return {Decisive};
    return left.known() && right.known() ? left : Scalar();
}

/// For the operators that take only floats. A result that is not finite is unknown.
template <double (*Function)(double)> Scalar ofFloat(const Scalar& scalar, ElementType element)
{
    return scalar.real ? Scalar::ofReal(Function(*scalar.real), element) : Scalar();
}

Scalar absolute(const Scalar& scalar, ElementType element)
{
    if (scalar.real)
        return {.real = std::abs(*scalar.real)};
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

Formula Scalar::whole() const
{
    if (!real)
        return integer;
    return *real == std::floor(*real) && std::abs(*real) <= largestExactReal ? Formula(static_cast<std::int64_t>(*real))
                                                                             : Formula();
}

std::optional<bool> Scalar::truth() const
{
    if (real)
        return *real != 0;
    if (integer == 0)
        return false;
    return atMost(1, integer) || atMost(integer, -1) ? std::optional(true) : std::nullopt;
}

bool Scalar::operator==(const Scalar& other) const
{
    return real ? real == other.real : integer == other.integer;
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
        {"Not", logicalNot}, {"Floor", ofFloat<std::floor>}, {"Ceil", ofFloat<std::ceil>}, {"Sqrt", ofFloat<std::sqrt>},
        {"Round", ofFloat<std::nearbyint>},
        {"Relu",
            [](const Scalar& x, ElementType element) { return extreme<true>(x, converted({0}, element), element); }},
        {"Reciprocal", [](const Scalar& x, ElementType element) { return divide({.real = 1}, x, element); }}};
    return valueOr(operations, name);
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
    return valueOr(operations, name);
}

Scalar converted(const Scalar& scalar, ElementType to)
{
    if (to == ElementType::Bool)
        return ofTruth(scalar.truth());
    if (!scalar.real && !isReal(to))
        return wrapped(scalar, to);
    if (const auto number = scalar.integer.number()) // By way of a double, a float32 would be rounded twice.
        return Scalar::ofReal(
            to == ElementType::Float32 ? static_cast<float>(*number) : static_cast<double>(*number), to);
    if (!scalar.real || isReal(to))
        return scalar.real ? Scalar::ofReal(*scalar.real, to) : Scalar();
    // What becomes of a float that the integer type cannot hold is undefined.
    const Scalar whole = std::abs(*scalar.real) < 0x1p63 ? Scalar{static_cast<std::int64_t>(*scalar.real)} : Scalar();
    return wrapped(whole, to) == whole ? whole : Scalar();
}

} // namespace scopelens::inference
