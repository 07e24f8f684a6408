#include "model/onnx/forms/archive.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/refusal.h"
#include "model/platform/platform.h"
#include "model/support/error.h"

#include <QDir>
#include <QScopeGuard>
#include <QtEndian>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

constexpr std::uint64_t blockBytes = 64 << 10;

Error tooLarge()
{
    return unreadable("Unpacked, this is larger than the limit of 1 GiB. Unpack it yourself and open the result.");
}

/// One pass over an archive's members.
class Cursor {
public:
    Cursor(const ByteSource& bytes, const Progress& progress) : m_bytes(bytes), m_progress(progress)
    {
        archive* handle = m_handle.get();
        archive_read_support_format_zip_seekable(handle);
        archive_read_support_format_tar(handle);
        archive_read_set_callback_data(handle, this);
        archive_read_set_read_callback(handle, readBlock);
        archive_read_set_seek_callback(handle, seek);
        archive_read_set_skip_callback(handle, skip);
        if (archive_read_open1(handle) < ARCHIVE_WARN)
            fail();
    }
    Q_DISABLE_COPY_MOVE(Cursor)

    /// Moves to the next file or link.
    bool next()
    {
        do {
            m_progress.checkpoint();
            if (++m_members > limits::archiveMembers)
                throw unreadable("The archive has more than the limit of "
                    + counted(limits::archiveMembers, "file").toStdString()
                    + ". Unpack the model yourself and open that.");
            const int status = archive_read_next_header(m_handle.get(), &m_entry);
            if (status == ARCHIVE_EOF)
                return false;
            if (status < ARCHIVE_WARN)
                fail();
        } while (archive_entry_filetype(m_entry) != AE_IFREG && hardLink().isEmpty() && symbolicLink().isEmpty());
        return true;
    }

    QString name() const { return QDir::cleanPath(QString::fromUtf8(archive_entry_pathname(m_entry))); }
    QString hardLink() const { return QDir::cleanPath(QString::fromUtf8(archive_entry_hardlink(m_entry))); }
    QString symbolicLink() const { return QString::fromUtf8(archive_entry_symlink(m_entry)); }
    std::uint64_t entry() const { return m_members; }
    std::uint64_t size() const { return static_cast<std::uint64_t>(archive_entry_size(m_entry)); }

    /// Fewer bytes only at the member's end.
    std::string read(std::size_t length)
    {
        m_progress.checkpoint();
        if (archive_entry_is_encrypted(m_entry))
            throw Error(Error::Code::UnreadableMember,
                "The archive is encrypted. Unpack it with its password and open the result.");
        std::string block(length, '\0');
        const la_ssize_t count = archive_read_data(m_handle.get(), block.data(), length);
        if (count < 0)
            fail();
        block.resize(static_cast<std::size_t>(count));
        return block;
    }

private:
    static la_ssize_t readBlock(archive*, void* self, const void** block)
    {
        auto& cursor = *static_cast<Cursor*>(self);
        try {
            const std::uint64_t length = std::min(blockBytes / 4, cursor.m_bytes.size() - cursor.m_position);
            cursor.m_block = cursor.m_bytes.read(cursor.m_position, length);
        } catch (...) {
            cursor.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
        cursor.m_position += cursor.m_block.size();
        *block = cursor.m_block.data();
        return std::ssize(cursor.m_block);
    }

    static la_int64_t seek(archive*, void* self, la_int64_t offset, int whence)
    {
        auto& cursor = *static_cast<Cursor*>(self);
        const auto size = static_cast<la_int64_t>(cursor.m_bytes.size());
        la_int64_t base = whence == SEEK_END ? size : 0;
        if (whence == SEEK_CUR)
            base = static_cast<la_int64_t>(cursor.m_position);
        cursor.m_position = static_cast<std::uint64_t>(base + std::clamp(offset, -base, size - base));
        return static_cast<la_int64_t>(cursor.m_position);
    }

    static la_int64_t skip(archive* handle, void* self, la_int64_t length)
    {
        const auto start = static_cast<la_int64_t>(static_cast<Cursor*>(self)->m_position);
        return seek(handle, self, length, SEEK_CUR) - start;
    }

    [[noreturn]] void fail() const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
        const char* detail = archive_error_string(m_handle.get());
        if (const QByteArray cause = QByteArray(detail).toLower();
            cause.contains("unsupported") && cause.contains("compression"))
            throw Error(Error::Code::UnreadableMember,
                "The archive uses a method that Scopelens cannot unpack (" + plainText(detail)
                    + "). Unpack it yourself and open the result.");
        throw unreadable("The archive is truncated or damaged" + (detail ? " (" + excerpt(detail) + ")" : "")
            + ". Download or pack it again.");
    }

    /// libarchive drops a name that the locale cannot spell.
    std::shared_ptr<void> m_locale = platform::useNeutralLocale();
    const ByteSource& m_bytes;
    const Progress& m_progress;
    std::uint64_t m_position = 0;
    std::uint64_t m_members = 0;
    std::string m_block;
    std::exception_ptr m_failure;
    archive_entry* m_entry = nullptr;
    std::unique_ptr<archive, int (*)(archive*)> m_handle{archive_read_new(), archive_read_free};
};

/// Gives `take` each unpacked block, and how many packed bytes have been used up to there.
/// libarchive could do this, but does not verify the checksum.
void inflateAll(const ByteSource& bytes, bool verify, const Progress& progress,
    const std::function<void(std::string_view, std::uint64_t)>& take)
{
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK)
        throw std::bad_alloc();
    const auto cleanUp = qScopeGuard([&] { inflateEnd(&stream); });
    inflateValidate(&stream, verify ? 1 : 0);
    std::string input;
    std::string output(16 * blockBytes, '\0');
    for (std::uint64_t position = 0;;) {
        progress.checkpoint();
        if (stream.avail_in == 0) {
            input = bytes.read(position, std::min(blockBytes, bytes.size() - position));
            position += input.size();
            stream.next_in = reinterpret_cast<Bytef*>(input.data());
            stream.avail_in = static_cast<uInt>(input.size());
        }
        stream.next_out = reinterpret_cast<Bytef*>(output.data());
        stream.avail_out = static_cast<uInt>(output.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw unreadable("The gzip file is truncated or damaged. Download or pack it again.");
        const std::uint64_t used = position - stream.avail_in;
        take({output.data(), output.size() - stream.avail_out}, used);
        if (status == Z_STREAM_END) {
            if (bytes.size() - used < 2 || !isGzip(bytes.read(used, 2)))
                return;
            inflateReset(&stream);
        }
    }
}

/// For a file that begins as if it would pass the limit. Filling the memory up to there takes seconds.
void refuseEarly(const ByteSource& bytes, double ratio, const Progress& progress)
{
    // The trailer has the size only of the last member, and only its low 32 bits.
    const auto stated = qFromLittleEndian<std::uint32_t>(bytes.read(bytes.size() - 4, 4).data());
    if (std::max<std::uint64_t>(stated, bytes.size()) > limits::unpackedBytes)
        throw tooLarge();
    constexpr double quickToCount = 20;
    if (ratio < quickToCount)
        return;
    std::uint64_t size = 0;
    inflateAll(bytes, false, progress, [&](std::string_view block, std::uint64_t) {
        size += block.size();
        if (size > limits::unpackedBytes)
            throw tooLarge();
    });
}

} // namespace

bool isGzip(std::string_view head)
{
    return head.starts_with("\x1f\x8b");
}

std::string gunzip(const ByteSource& bytes, const Progress& progress)
{
    constexpr std::size_t sampleBytes = 16 << 20;
    std::string unpacked;
    bool judged = false;
    inflateAll(bytes, true, progress, [&](std::string_view block, std::uint64_t used) {
        if (!appendWithinLimit(unpacked, block))
            throw tooLarge();
        if (unpacked.size() < sampleBytes || std::exchange(judged, true))
            return;
        const double ratio = static_cast<double>(unpacked.size()) / static_cast<double>(used);
        if (ratio * static_cast<double>(bytes.size()) > limits::unpackedBytes)
            refuseEarly(bytes, ratio, progress);
    });
    return unpacked;
}

std::string gunzipHead(std::string head)
{
    std::string unpacked;
    try {
        inflateAll(
            ByteSource(std::move(head)), false, {}, [&](std::string_view block, std::uint64_t) { unpacked += block; });
    } catch (const Error&) {
        return unpacked; // A head is cut off by nature.
    }
    return unpacked;
}

bool Archive::isArchive(std::string_view head)
{
    constexpr std::size_t tarMagicOffset = 257;
    const std::string_view tarMagic = head.substr(std::min(tarMagicOffset, head.size()), 8);
    using namespace std::string_view_literals;
    return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06") || tarMagic == "ustar\00000"sv
        || tarMagic == "ustar  \0"sv;
}

Archive::Archive(std::shared_ptr<const ByteSource> bytes, const Judge& judge, const Progress& progress)
    : m_bytes(std::move(bytes))
{
    std::map<QString, QString> links;
    for (Cursor cursor(*m_bytes, progress); cursor.next();) {
        const QString name = cursor.name();
        links.erase(name);
        if (const QString target = cursor.symbolicLink(); !target.isEmpty()) {
            m_members.erase(name);
            links[name] = QDir::cleanPath(target.startsWith(u'/') ? target : name + "/../" + target);
        } else if (const QString earlier = cursor.hardLink(); !earlier.isEmpty()) {
            if (const auto found = m_members.find(earlier); found != m_members.end() && earlier != name)
                (m_members[name] = found->second).isLink = true;
        } else {
            std::string head;
            try {
                head = cursor.read(headBytes);
            } catch (const Error& error) {
                if (error.code != Error::Code::UnreadableMember)
                    throw;
                m_unreadable = std::current_exception(); // It matters only if this member does.
            }
            m_members[name] = {cursor.size(), cursor.entry(), judge(name, std::move(head))};
        }
    }
    followLinks(links);
}

void Archive::followLinks(const std::map<QString, QString>& links)
{
    constexpr int longestChain = 4;
    // Links to folders can multiply the members.
    std::uint64_t budget = limits::archiveMembers;
    for (int round = 0; round < longestChain; ++round) {
        for (const auto& [name, target] : links) {
            if (round == 0 && (target.startsWith(u'/') || target.section(u'/', 0, 0) == ".."))
                m_waysOut.append(name);
            std::vector<std::pair<QString, Member>> reached;
            if (const auto file = m_members.find(target); file != m_members.end())
                reached.emplace_back(name, file->second);
            const QString folder = target + u'/';
            for (auto inner = m_members.lower_bound(folder);
                inner != m_members.end() && inner->first.startsWith(folder) && !name.startsWith(folder) && budget > 0;
                ++inner, --budget)
                reached.emplace_back(name + inner->first.mid(target.size()), inner->second);
            for (const auto& [path, member] : reached)
                m_members.try_emplace(path, Member{member.size, member.entry, member.content, true});
        }
    }
}

bool Archive::leadsOut(const QString& name) const
{
    return std::ranges::any_of(m_waysOut, [&](const QString& link) { return (name + u'/').startsWith(link + u'/'); });
}

void Archive::requireAllReadable() const
{
    if (m_unreadable)
        std::rethrow_exception(m_unreadable);
}

std::vector<std::string> Archive::extract(
    const std::function<bool(const QString&)>& wanted, const Progress& progress) const
{
    std::vector<std::string> members;
    std::set<std::uint64_t> entries;
    for (const auto& [name, member] : m_members) {
        if (wanted(name))
            entries.insert(member.entry);
    }
    std::uint64_t total = 0;
    for (Cursor cursor(*m_bytes, progress); !entries.empty() && cursor.next();) {
        if (entries.erase(cursor.entry()) == 0)
            continue;
        if (cursor.size() > limits::unpackedBytes - total)
            throw tooLarge();
        std::string& member = members.emplace_back();
        member.reserve(cursor.size());
        for (std::string block = cursor.read(blockBytes); !block.empty(); block = cursor.read(blockBytes)) {
            total += block.size();
            if (total > limits::unpackedBytes || !appendWithinLimit(member, block))
                throw tooLarge();
        }
    }
    return members;
}

std::shared_ptr<const ByteSource> Archive::extract(const QString& name, const Progress& progress) const
{
    auto members = extract([&](const QString& other) { return other == name; }, progress);
    return std::make_shared<ByteSource>(members.empty() ? std::string() : std::move(members.front()));
}

std::shared_ptr<const ByteSource> Archive::keep(const QString& name) const
{
    const std::scoped_lock lock(m_mutex);
    if (m_kept.first != name) {
        m_kept = {};
        m_kept = {name, extract(name, {})};
    }
    return m_kept.second;
}

} // namespace scopelens
