#pragma once

#include "model/ir/type.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace scopelens {

struct ExternalData {
    std::string location; ///< As written, relative to the model's folder.
    std::uint64_t offset = 0;
    std::optional<std::uint64_t> length;
};

/// What is known of a tensor without its payload, and where the payload is.
struct TensorRef {
    /// Whether it has as much data as its shape needs.
    enum class Data : std::uint8_t {
        Fits,
        Uncounted, ///< Only reading all of it would tell.
        Absent,
        WrongAmount,
        NoLocation, ///< It is said to be external, and names no file.
    };

    Type type; ///< Of kind Tensor, with the dense shape, also for a sparse tensor.
    bool sparse = false;
    std::uint64_t offset = 0; ///< The whole serialized tensor within the model's bytes.
    std::uint64_t length = 0;
    std::string_view held; ///< A small dense tensor stays in memory, serialized, as long as its model.
    Data data = Data::Fits;
    std::optional<ExternalData> external;
    std::shared_ptr<const TensorRef> indices; ///< Of a sparse tensor.
    std::string preview;                      ///< The values of a tiny tensor, such as "0.5" or "[1, -1]"; else empty.
};

} // namespace scopelens
