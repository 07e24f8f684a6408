#pragma once

#include <QDateTime>
#include <QFile>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace scopelens {

/// Bytes in memory or in a file, for any thread. A file stays open, so deleting or replacing it does no harm,
/// and is never mapped, so truncating it gives a Error and not a signal.
class ByteSource {
public:
    /// A stretch of another source.
    struct Slice {
        std::shared_ptr<const ByteSource> source;
        std::uint64_t offset = 0;
        std::uint64_t length = 0;
    };

    explicit ByteSource(std::string bytes);
    /// The slices one after the other. None is read until it is asked for.
    explicit ByteSource(std::vector<Slice> slices);
    /// Throws Error.
    explicit ByteSource(const QString& path);

    std::uint64_t size() const { return m_size; }
    /// Throws Error where the range lies outside, or the file has changed since it was opened.
    void read(std::uint64_t offset, std::uint64_t length, char* target) const;
    std::string read(std::uint64_t offset, std::uint64_t length) const;
    /// The real path of the file that has just these bytes; empty where there is none, or no longer.
    QString pathOnDisk() const;
    /// The first bytes; fewer where there are no more.
    std::string head(std::uint64_t length) const;
    /// Appends to an unbuffered file as many of the bytes as the file system takes over itself, and returns how many.
    std::uint64_t cloneInto(QFileDevice& target, std::uint64_t offset, std::uint64_t length) const;

private:
    void drainPipe();
    void requireUnchanged() const;
    void readSlices(std::uint64_t offset, std::uint64_t length, char* target) const;
    void requireRange(std::uint64_t offset, std::uint64_t length) const;

    std::string m_bytes;
    std::vector<Slice> m_slices;
    std::vector<std::uint64_t> m_sliceEnds;
    mutable std::mutex m_mutex;
    mutable QFile m_file;
    std::uint64_t m_size = 0;
    QDateTime m_modified;
};

/// Appends to bytes whose final size is unknown. Returns false where they would pass limits::unpackedBytes.
[[nodiscard]] bool appendWithinLimit(std::string& bytes, std::string_view more);

} // namespace scopelens
