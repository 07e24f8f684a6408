#pragma once

#include "model/support/progress.h"

#include <QStringList>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

// All of these throw Error and Cancelled, and unpack to memory only.
namespace scopelens {

class ByteSource;

bool isGzip(std::string_view head);
std::string gunzip(const ByteSource& bytes, const Progress& progress);
/// As much as the first bytes of a file give. It does not throw.
std::string gunzipHead(std::string head);

/// The files of a zip or tar archive, as they would be once it is unpacked: the last of one name counts, and a link
/// stands for its target. Any thread may use one.
class Archive {
public:
    enum class Content : std::uint8_t { Other, Model, Packed };
    struct Member {
        std::uint64_t size = 0;
        std::uint64_t entry = 0; ///< Which of the archive's entries has its bytes.
        Content content = Content::Other;
        bool isLink = false;
    };

    static constexpr std::size_t headBytes = 16 << 10;
    using Judge = std::function<Content(const QString& name, std::string head)>;

    static bool isArchive(std::string_view head);

    /// Shows `judge` the first bytes of each member.
    Archive(std::shared_ptr<const ByteSource> bytes, const Judge& judge, const Progress& progress);

    /// By their paths, which have no "." or ".." in the middle.
    const std::map<QString, Member>& members() const { return m_members; }
    /// Whether the path is a link that leads out of the archive, or lies behind one.
    bool leadsOut(const QString& name) const;
    /// Throws where a member is packed in a way that cannot be read.
    void requireAllReadable() const;
    /// In the archive's order.
    std::vector<std::string> extract(const std::function<bool(const QString&)>& wanted, const Progress& progress) const;
    std::shared_ptr<const ByteSource> extract(const QString& name, const Progress& progress) const;
    /// Unpacks it only if it is not the one that was asked for last, since many tensors share one file.
    std::shared_ptr<const ByteSource> keep(const QString& name) const;

private:
    void followLinks(const std::map<QString, QString>& links);

    std::shared_ptr<const ByteSource> m_bytes;
    std::map<QString, Member> m_members;
    QStringList m_waysOut;
    std::exception_ptr m_unreadable;
    mutable std::mutex m_mutex;
    mutable std::pair<QString, std::shared_ptr<const ByteSource>> m_kept;
};

} // namespace scopelens
