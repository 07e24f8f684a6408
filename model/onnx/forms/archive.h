#pragma once

#include "model/support/progress.h"

#include <QString>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

// All of these throw Refusal and Cancelled, and unpack to memory only.
namespace scopelens {

class ByteSource;

bool isGzip(std::string_view head);
std::string gunzip(const ByteSource& bytes, const Progress& progress);

/// The regular files of a zip or tar archive. Any thread may use one.
class Archive {
public:
    static constexpr std::size_t headBytes = 16 << 10;
    using Judge = std::function<void(const QString& name, std::string head)>;

    static bool isArchive(std::string_view head);

    /// Shows `judge` the first bytes of each member.
    Archive(std::shared_ptr<const ByteSource> bytes, const Judge& judge, const Progress& progress);

    /// By their paths, which have no "." or ".." in the middle.
    const std::map<QString, std::uint64_t>& sizes() const { return m_sizes; }
    /// The wanted members, in the archive's order.
    std::vector<std::string> extract(const std::function<bool(const QString&)>& wanted, const Progress& progress) const;
    std::string extract(const QString& name, const Progress& progress) const;

private:
    std::shared_ptr<const ByteSource> m_bytes;
    std::map<QString, std::uint64_t> m_sizes;
};

} // namespace scopelens
