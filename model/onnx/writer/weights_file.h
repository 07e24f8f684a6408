#pragma once

#include "model/ir/tensor_ref.h"

#include <functional>
#include <map>
#include <tuple>
#include <vector>

namespace onnx {
class TensorProto;
}

namespace scopelens {

struct Model;

/// Plans one new file for the external data of a model, and points its tensors there.
class WeightsFile {
public:
    /// A stretch of one of the model's files, and its place in the new one.
    struct Part {
        TensorRef source;
        std::uint64_t length = 0;
        std::uint64_t offset = 0;
    };

    /// A file system clones whole blocks, so each part lies in its blocks as it did in the original.
    static constexpr std::uint64_t blockSize = 4096;

    /// `freeName` makes the name of a file that does not exist from an ending such as "data".
    WeightsFile(const Model& model, std::function<std::string(const std::string&)> freeName);

    /// Throws Error.
    void take(onnx::TensorProto& tensor);

    const std::string& name() const { return m_name; }
    const std::vector<Part>& parts() const { return m_parts; }
    std::uint64_t size() const { return m_parts.empty() ? 0 : m_parts.back().offset + m_parts.back().length; }
    /// For each location whose data cannot be read, the one that the copy has in its place. No file has that name, so
    /// the copy cannot take another model's weights for its own.
    const std::map<std::string, std::string>& absent() const { return m_absent; }

private:
    const Model& m_model;
    std::function<std::string(const std::string&)> m_freeName;
    std::string m_name;
    std::vector<Part> m_parts;
    std::map<std::string, std::string> m_absent;
    std::map<std::tuple<std::string, std::uint64_t, std::uint64_t>, std::uint64_t> m_offsets;
};

} // namespace scopelens
