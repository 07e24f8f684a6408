#pragma once

#include "model/ir/tensor_ref.h"

#include <QString>

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace scopelens {

class ByteSource;
struct Model;
struct ModelSource;

enum class ExternalState : std::uint8_t { Present, Absent, TooShort, OutsideFolder };

struct ExternalStatus {
    ExternalState state = ExternalState::Present;
    std::uint64_t fileSize = 0;
    std::uint64_t neededSize = 0; ///< The tensor's offset plus its length.
};

/// In bytes, as the tensor states or as its type needs.
std::uint64_t externalLength(const TensorRef& tensor);

/// Looks at the file of a tensor that has TensorRef::external, without reading it. Any thread may ask.
/// A link may lead out of the model's folder only within a Hugging Face cache.
ExternalStatus externalStatus(const Model& model, const TensorRef& tensor);

/// As the model's tensors write them.
std::set<std::string> externalLocations(const Model& model);
/// The files on disk that they lead to.
std::set<std::filesystem::path> externalPaths(const Model& model);
/// Notes which version of each file belongs to the model that is being read.
void stampExternalFiles(const Model& model, ModelSource& source);
/// Throws Error where the file has been written, added or removed since then.
void requireUnchanged(const Model& model, const std::string& location);

/// The file that holds the tensor, or a copy of it from the model's archive. Throws Error.
std::shared_ptr<const ByteSource> openExternal(const Model& model, const TensorRef& tensor);
/// The tensor's bytes. Throws Error; other layers use TensorData.
std::string readExternal(const Model& model, const TensorRef& tensor);

/// Whether the file is the model's own or holds its external data, and so must never be written.
bool holdsPartOf(const Model& model, const std::filesystem::path& file);

} // namespace scopelens
