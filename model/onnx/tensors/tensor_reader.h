#pragma once

#include "model/ir/ids.h"

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace scopelens {

class ByteSource;
struct Model;

/// What TensorData::bytes() gives, left in the file where it lies there in one piece.
class TensorBytes {
public:
    explicit TensorBytes(std::string held) : m_held(std::move(held)), m_size(m_held.size()) {}
    TensorBytes(std::shared_ptr<const ByteSource> source, std::uint64_t offset, std::uint64_t size)
        : m_source(std::move(source)), m_offset(offset), m_size(size)
    {}

    std::uint64_t size() const { return m_size; }
    /// Fewer at the end. Throws Error.
    std::string read(std::uint64_t offset, std::uint64_t length) const;

private:
    std::string m_held;
    std::shared_ptr<const ByteSource> m_source;
    std::uint64_t m_offset = 0;
    std::uint64_t m_size = 0;
};

/// For going through all tensors of a model without holding any large one. For one thread at a time.
class TensorReader {
public:
    explicit TensorReader(const Model& model) : m_model(model) {}

    /// Throws Error.
    TensorBytes bytesOf(TensorId tensor);

private:
    const Model& m_model;
    std::map<std::string, std::shared_ptr<const ByteSource>> m_files; ///< By location.
};

} // namespace scopelens
