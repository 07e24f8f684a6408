#pragma once

#include "model/ir/type.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace onnx {
class TensorProto;
}

// Numbers as raw_data lays them out: little-endian, with the first of a byte's narrow elements in its low bits.
namespace scopelens {

/// The tensor's inline numbers in that layout, whichever field holds them.
std::string packedNumbers(const onnx::TensorProto& tensor);

/// The caller makes sure that `data` holds element `index`, and that elementBits() is not 0.
/// A complex number's value is its magnitude.
double elementValue(ElementType element, std::string_view data, std::uint64_t index);
/// Exact, for an integer type or bool; absent above the largest int64.
std::optional<std::int64_t> elementInteger(ElementType element, std::string_view data, std::uint64_t index);
/// False where the type is narrower than a byte or has no such value. A float is rounded, but never to infinity.
bool appendElement(ElementType element, long double value, std::string& data);
/// Exact, also for 64-bit integers, and the same in every locale.
std::string elementText(ElementType element, std::string_view data, std::uint64_t index);

} // namespace scopelens
