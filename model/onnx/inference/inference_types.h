#pragma once

#include <onnx/onnx_pb.h>

#include <deque>
#include <optional>
#include <unordered_map>

namespace scopelens {

/// Holds each distinct type once, so that a value's type is a small number. 0 is the unknown type.
class TypePool {
public:
    using Index = int;

    TypePool();

    Index add(const onnx::TypeProto& type);
    /// Dense, also for a sparse tensor's values and dimensions.
    Index addTensor(std::int32_t element, const google::protobuf::RepeatedField<std::int64_t>& sizes);
    /// What the file declares, with its gaps filled from what was inferred.
    Index refined(const onnx::TypeProto* declared, Index inferred);
    Index withoutShape(Index index);
    /// Takes a schema's name for a type, such as "tensor(float)"; 0 for anything but a tensor.
    Index named(const std::string& name);
    /// What holds for both.
    Index common(Index left, Index right);

    /// The reference stays valid.
    const onnx::TypeProto& operator[](Index index) const { return m_entries[index].type; }
    Index size() const { return static_cast<Index>(m_entries.size()); }

private:
    struct Entry {
        onnx::TypeProto type;
        std::optional<Index> withoutShape;
    };

    std::deque<Entry> m_entries;
    std::unordered_map<std::string, Index> m_byBytes;
};

/// The type as schemas name it, such as "seq(tensor(float))"; empty for a map or a sparse tensor.
std::string schemaName(const onnx::TypeProto& type);

} // namespace scopelens
