#pragma once

#include <QDateTime>
#include <QFile>

#include <cstdint>
#include <mutex>
#include <string>

namespace scopelens {

/// Bytes in memory or in a file, for any thread. A file stays open, so deleting or replacing it does no harm,
/// and is never mapped, so truncating it gives a Refusal and not a signal.
class ByteSource {
public:
    explicit ByteSource(std::string bytes);
    /// Throws Refusal.
    explicit ByteSource(const QString& path);

    std::uint64_t size() const { return m_size; }
    /// Throws Refusal where the range lies outside, or the file has changed since it was opened.
    void read(std::uint64_t offset, std::uint64_t length, char* target) const;
    std::string read(std::uint64_t offset, std::uint64_t length) const;
    /// The first bytes; fewer where there are no more.
    std::string head(std::uint64_t length) const;

private:
    void drainPipe();
    void requireRange(std::uint64_t offset, std::uint64_t length) const;

    std::string m_bytes;
    mutable std::mutex m_mutex;
    mutable QFile m_file;
    std::uint64_t m_size = 0;
    QDateTime m_modified;
};

/// Appends to bytes whose final size is unknown. Returns false where they would pass limits::unpackedBytes.
[[nodiscard]] bool appendWithinLimit(std::string& bytes, std::string_view more);

} // namespace scopelens
