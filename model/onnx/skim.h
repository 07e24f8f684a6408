#pragma once

#include "model/support/progress.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scopelens {

class ByteSource;

/// The message that a file holds.
enum class Root : std::uint8_t { Model, Graph, Function };

/// Where a dense or sparse tensor lies in the original bytes.
struct TensorSpan {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    std::size_t slimOffset = 0; ///< Of its copy, which is whole unless it is stripped.
    std::size_t slimLength = 0;
    bool stripped = false;
    std::optional<std::uint64_t> rawBytes; ///< The size of its raw_data.
    std::uint64_t rawOffset = 0;
    std::uint64_t realBytes = 0; ///< The size of its float_data and double_data.
};

struct Skim {
    /// Each tensor in `slim` has its index among `spans` in this field, which ONNX does not use.
    static constexpr int spanField = 19'191;

    std::string slim; ///< Always a ModelProto.
    std::vector<TensorSpan> spans;
    bool hasGraph = false;
    std::size_t nodes = 0;
    std::size_t values = 0; ///< At most.
};

/// Copies a binary model without its large payloads, which are never read. It enforces the limits before
/// protobuf allocates anything. Throws Error, WireError and Cancelled.
Skim skim(const ByteSource& bytes, Root root, const Progress& progress);

} // namespace scopelens
