#pragma once

#include "model/onnx/byte_source.h"
#include "model/onnx/skim.h"

#include <QString>

#include <filesystem>
#include <map>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>

namespace scopelens {

class Archive;

/// Tells one version of a file from another without reading it.
struct FileStamp {
    std::uint64_t size = 0;
    std::filesystem::file_time_type written;
    QDateTime touched; ///< Also changes when another file with the same size and time takes its place.

    bool operator==(const FileStamp&) const = default;
};

struct ModelSource {
    /// A serialized ModelProto without the large payloads; a tensor that lost its own is marked as external.
    /// Parse it with parseMessage(), which allows deep nesting.
    std::string slim;
    /// Where the tensors of `slim` lie in `bytes`.
    std::vector<TensorSpan> spans;
    /// Holds whatever the model's views point to, other than `slim`.
    std::pmr::monotonic_buffer_resource memory;
    /// The binary form that TensorRef::offset points into.
    std::shared_ptr<const ByteSource> bytes;
    /// The model's folder as an absolute path, or within `archive` where the model came from one.
    QString folder;
    /// Of the model's file when it was read; all where it is no file on disk.
    std::filesystem::perms permissions = std::filesystem::perms::all;
    /// By location, the files of external data that were there when the model was read.
    std::map<std::string, FileStamp> externalFiles;
    std::shared_ptr<const Archive> archive;
    /// Its name there, where the archive holds other models too.
    QString member;

    /// A copy that lasts as long as the model.
    template <class Items, class Item = typename Items::value_type> std::span<const Item> keptItems(const Items& items)
    {
        if (items.empty())
            return {};
        Item* copy = std::pmr::polymorphic_allocator<>(&memory).allocate_object<Item>(items.size());
        return {copy, std::uninitialized_copy(items.begin(), items.end(), copy)};
    }
    std::string_view kept(std::string_view text) { return {keptItems(text).data(), text.size()}; }
};

} // namespace scopelens
