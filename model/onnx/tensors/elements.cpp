#include "model/onnx/tensors/elements.h"

#include <QFloat16>
#include <QtEndian>

#include <onnx/onnx_pb.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace scopelens {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

template <class Stored, class Numbers> std::string pack(const Numbers& numbers)
{
    std::string data(static_cast<std::size_t>(numbers.size()) * sizeof(Stored), '\0');
    char* target = data.data();
    for (const auto number : numbers) {
        qToLittleEndian(static_cast<Stored>(number), target);
        target += sizeof(Stored);
    }
    return data;
}

template <class Stored> Stored load(std::string_view data, std::uint64_t index)
{
    return qFromLittleEndian<Stored>(data.data() + index * sizeof(Stored));
}

unsigned narrowBits(std::string_view data, std::uint64_t index, unsigned bits)
{
    return load<std::uint8_t>(data, index * bits / 8) >> (index * bits % 8) & ((1U << bits) - 1);
}

int signExtended(unsigned value, unsigned bits)
{
    const int sign = 1 << (bits - 1);
    return (static_cast<int>(value) ^ sign) - sign;
}

/// A finite number of a sign, an exponent and a mantissa.
double smallFloat(unsigned bits, unsigned exponentBits, unsigned mantissaBits, int bias)
{
    const unsigned mantissa = bits & ((1U << mantissaBits) - 1);
    const auto exponent = static_cast<int>(bits >> mantissaBits & ((1U << exponentBits) - 1));
    const double size = std::ldexp(exponent == 0 ? mantissa : mantissa | 1U << mantissaBits,
        std::max(exponent, 1) - bias - static_cast<int>(mantissaBits));
    return bits >> (exponentBits + mantissaBits) ? -size : size;
}

double float8(ElementType element, unsigned bits)
{
    switch (element) {
    case ElementType::Float8E4M3FN:
        return (bits & 0x7f) == 0x7f ? notANumber : smallFloat(bits, 4, 3, 7);
    case ElementType::Float8E4M3FNUZ:
        return bits == 0x80 ? notANumber : smallFloat(bits, 4, 3, 8);
    case ElementType::Float8E5M2: // The upper half of a float16.
        return static_cast<float>(std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits << 8)));
    case ElementType::Float8E5M2FNUZ:
        return bits == 0x80 ? notANumber : smallFloat(bits, 5, 2, 16);
    case ElementType::Float8E8M0:
        return bits == 0xff ? notANumber : std::ldexp(1.0, static_cast<int>(bits) - 127);
    default:
        return notANumber;
    }
}

template <class Real> std::string realText(Real value)
{
    if (std::isnan(value))
        return "nan";
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

template <class Real> std::string complexText(std::string_view data, std::uint64_t index)
{
    const std::string imaginary = realText(load<Real>(data, 2 * index + 1));
    return realText(load<Real>(data, 2 * index)) + (imaginary.front() == '-' ? "" : "+") + imaginary + 'i';
}

} // namespace

std::string packedNumbers(const onnx::TensorProto& tensor)
{
    if (!tensor.raw_data().empty())
        return tensor.raw_data();
    switch (const auto element = static_cast<ElementType>(tensor.data_type())) {
    case ElementType::Float32:
    case ElementType::Complex64:
        return pack<float>(tensor.float_data());
    case ElementType::Float64:
    case ElementType::Complex128:
        return pack<double>(tensor.double_data());
    case ElementType::Int64:
        return pack<std::int64_t>(tensor.int64_data());
    case ElementType::UInt64:
        return pack<std::uint64_t>(tensor.uint64_data());
    case ElementType::UInt32:
        return pack<std::uint32_t>(tensor.uint64_data());
    case ElementType::Int32:
        return pack<std::int32_t>(tensor.int32_data());
    default:
        return elementBits(element) == 16 ? pack<std::uint16_t>(tensor.int32_data())
                                          : pack<std::uint8_t>(tensor.int32_data());
    }
}

double elementValue(ElementType element, std::string_view data, std::uint64_t index)
{
    switch (element) {
    case ElementType::Float32:
        return load<float>(data, index);
    case ElementType::Float64:
        return load<double>(data, index);
    case ElementType::Float16:
        return static_cast<float>(std::bit_cast<qfloat16>(load<std::uint16_t>(data, index)));
    case ElementType::BFloat16:
        return std::bit_cast<float>(std::uint32_t{load<std::uint16_t>(data, index)} << 16);
    case ElementType::Float4E2M1:
        return smallFloat(narrowBits(data, index, 4), 2, 1, 1);
    case ElementType::Complex64:
        return std::hypot(double{load<float>(data, 2 * index)}, double{load<float>(data, 2 * index + 1)});
    case ElementType::Complex128:
        return std::hypot(load<double>(data, 2 * index), load<double>(data, 2 * index + 1));
    case ElementType::Bool:
        return data[index] != 0 ? 1 : 0;
    case ElementType::Int2:
        return signExtended(narrowBits(data, index, 2), 2);
    case ElementType::Int4:
        return signExtended(narrowBits(data, index, 4), 4);
    case ElementType::Int8:
        return load<std::int8_t>(data, index);
    case ElementType::Int16:
        return load<std::int16_t>(data, index);
    case ElementType::Int32:
        return load<std::int32_t>(data, index);
    case ElementType::Int64:
        return static_cast<double>(load<std::int64_t>(data, index));
    case ElementType::UInt2:
        return narrowBits(data, index, 2);
    case ElementType::UInt4:
        return narrowBits(data, index, 4);
    case ElementType::UInt8:
        return load<std::uint8_t>(data, index);
    case ElementType::UInt16:
        return load<std::uint16_t>(data, index);
    case ElementType::UInt32:
        return load<std::uint32_t>(data, index);
    case ElementType::UInt64:
        return static_cast<double>(load<std::uint64_t>(data, index));
    default:
        return float8(element, load<std::uint8_t>(data, index));
    }
}

std::optional<std::int64_t> elementInteger(ElementType element, std::string_view data, std::uint64_t index)
{
    if (elementBits(element) < 64)
        return static_cast<std::int64_t>(elementValue(element, data, index));
    const auto number = load<std::int64_t>(data, index);
    return number >= 0 || element == ElementType::Int64 ? std::optional(number) : std::nullopt;
}

bool appendElement(ElementType element, long double value, std::string& data)
{
    const auto append = [&]<class Number>(Number number) {
        data.append(reinterpret_cast<const char*>(&number), sizeof(Number));
        return true;
    };
    const auto appendWhole = [&]<class Number>(Number) {
        return value >= std::numeric_limits<Number>::min() && value <= std::numeric_limits<Number>::max()
            && value == std::trunc(value) && append(static_cast<Number>(value));
    };
    const auto fits = [&](long double largest) { return !std::isfinite(value) || std::abs(value) <= largest; };
    switch (element) {
    case ElementType::Float64:
        return append(static_cast<double>(value));
    case ElementType::Float32:
        return fits(std::numeric_limits<float>::max()) && append(static_cast<float>(value));
    case ElementType::Float16:
        return fits(65504) && append(qfloat16(static_cast<float>(value)));
    case ElementType::BFloat16: {
        const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
        return fits(3.38e38) && append(static_cast<std::uint16_t>((bits + 0x7fffU + ((bits >> 16U) & 1U)) >> 16U));
    }
    case ElementType::Bool:
        return appendWhole(bool());
    case ElementType::Int8:
        return appendWhole(std::int8_t());
    case ElementType::UInt8:
        return appendWhole(std::uint8_t());
    case ElementType::Int16:
        return appendWhole(std::int16_t());
    case ElementType::UInt16:
        return appendWhole(std::uint16_t());
    case ElementType::Int32:
        return appendWhole(std::int32_t());
    case ElementType::UInt32:
        return appendWhole(std::uint32_t());
    case ElementType::Int64:
        return appendWhole(std::int64_t());
    case ElementType::UInt64:
        return appendWhole(std::uint64_t());
    default:
        return false;
    }
}

std::string elementText(ElementType element, std::string_view data, std::uint64_t index)
{
    switch (element) {
    case ElementType::Bool:
        return data[index] != 0 ? "true" : "false";
    case ElementType::Int32:
    case ElementType::UInt32:
        return std::to_string(static_cast<std::int64_t>(elementValue(element, data, index)));
    case ElementType::Int64:
        return std::to_string(load<std::int64_t>(data, index));
    case ElementType::UInt64:
        return std::to_string(load<std::uint64_t>(data, index));
    case ElementType::Float64:
        return realText(load<double>(data, index));
    case ElementType::Complex64:
        return complexText<float>(data, index);
    case ElementType::Complex128:
        return complexText<double>(data, index);
    default: // A float holds each of the others exactly.
        return realText(static_cast<float>(elementValue(element, data, index)));
    }
}

} // namespace scopelens
