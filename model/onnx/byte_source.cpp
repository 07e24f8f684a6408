#include "model/onnx/byte_source.h"

#include "model/onnx/limits.h"
#include "model/platform/platform.h"
#include "model/support/files.h"

#include <QFileInfo>

#include <algorithm>
#include <cstdio>

namespace scopelens {
namespace {

bool openForReading(QFile& file)
{
    constexpr auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (file.fileName().isEmpty())
        return false;
    if (file.open(mode))
        return true;
    if (!file.fileName().contains(QChar::ReplacementCharacter))
        return false;
    std::FILE* handle = std::fopen(nativePath(file.fileName()).string().c_str(), "rb");
    return handle && file.open(handle, mode, QFile::AutoCloseHandle);
}

} // namespace

ByteSource::ByteSource(std::string bytes) : m_bytes(std::move(bytes)), m_size(m_bytes.size())
{}

ByteSource::ByteSource(std::vector<Slice> slices) : m_slices(std::move(slices))
{
    for (const Slice& slice : m_slices)
        m_sliceEnds.push_back(m_size += slice.length);
}

ByteSource::ByteSource(const QString& path) : m_file(path)
{
    const QFileInfo info(path);
    if (info.isDir())
        throw unreadable("This is a folder. Open the model file inside it.");
    if (!openForReading(m_file)) {
        if (info.exists() && !info.isReadable())
            throw unreadable("You have no permission to read this file. Change its permissions or ask its owner.");
        if (info.isSymLink() && !info.exists())
            throw unreadable("This is a link to a file that does not exist. Download or restore the file again.");
        throw unreadable("The file cannot be opened: " + m_file.errorString().toStdString() + ". Check the path.");
    }
    if (m_file.isSequential()) {
        drainPipe();
        return;
    }
    m_size = static_cast<std::uint64_t>(m_file.size());
    m_modified = m_file.fileTime(QFile::FileModificationTime);
}

QString ByteSource::pathOnDisk() const
{
    const QFileInfo file(m_file.fileName());
    const bool isSame = m_modified.isValid() && file.isNativePath() && file.lastModified() == m_modified
        && std::cmp_equal(file.size(), m_size);
    return isSame ? file.canonicalFilePath() : QString();
}

void ByteSource::drainPipe()
{
    constexpr qint64 blockSize = 1 << 20;
    for (QByteArray block = m_file.read(blockSize); !block.isEmpty(); block = m_file.read(blockSize)) {
        if (!appendWithinLimit(m_bytes, {block.constData(), static_cast<std::size_t>(block.size())}))
            throw unreadable("More than the limit of 1 GiB came through this pipe. Save the model to a file first.");
    }
    m_file.close();
    m_size = m_bytes.size();
}

void ByteSource::readSlices(std::uint64_t offset, std::uint64_t length, char* target) const
{
    for (auto end = std::ranges::upper_bound(m_sliceEnds, offset); length > 0; ++end) {
        const Slice& slice = m_slices[end - m_sliceEnds.begin()];
        const std::uint64_t part = std::min(length, *end - offset);
        slice.source->read(slice.offset + slice.length - (*end - offset), part, target);
        offset += part;
        target += part;
        length -= part;
    }
}

void ByteSource::requireRange(std::uint64_t offset, std::uint64_t length) const
{
    if (offset > m_size || length > m_size - offset)
        throw unreadable("The file is shorter than its contents say.");
}

void ByteSource::read(std::uint64_t offset, std::uint64_t length, char* target) const
{
    requireRange(offset, length);
    if (!m_slices.empty()) {
        readSlices(offset, length, target);
        return;
    }
    const std::scoped_lock lock(m_mutex);
    if (!m_file.isOpen()) {
        m_bytes.copy(target, length, offset);
        return;
    }
    const auto wanted = static_cast<qint64>(length);
    const bool complete = m_file.seek(static_cast<qint64>(offset)) && m_file.read(target, wanted) == wanted;
    requireUnchanged();
    if (!complete)
        throw unreadable("The file cannot be read: " + m_file.errorString().toStdString() + ".");
}

void ByteSource::requireUnchanged() const
{
    // size() comes first because it refreshes what fileTime() reports.
    if (static_cast<std::uint64_t>(m_file.size()) != m_size
        || m_file.fileTime(QFile::FileModificationTime) != m_modified)
        throw unreadable("The file has changed on disk since it was opened. Open it again.");
}

std::uint64_t ByteSource::cloneInto(QFileDevice& target, std::uint64_t offset, std::uint64_t length) const
{
    requireRange(offset, length);
    const std::scoped_lock lock(m_mutex);
    if (!m_file.isOpen())
        return 0;
    const qint64 start = target.pos();
    const std::uint64_t taken =
        platform::cloneBytes({m_file.handle(), offset}, {target.handle(), static_cast<std::uint64_t>(start)}, length);
    requireUnchanged();
    return target.seek(start + static_cast<qint64>(taken)) ? taken : 0;
}

std::string ByteSource::read(std::uint64_t offset, std::uint64_t length) const
{
    requireRange(offset, length);
    std::string bytes(length, '\0');
    read(offset, length, bytes.data());
    return bytes;
}

std::string ByteSource::head(std::uint64_t length) const
{
    return read(0, std::min(length, m_size));
}

bool appendWithinLimit(std::string& bytes, std::string_view more)
{
    const std::uint64_t size = bytes.size() + more.size();
    if (size > limits::unpackedBytes)
        return false;
    // Doubling up to the limit would hold half as much again while it copies. Untouched pages cost nothing.
    if (size > bytes.capacity() && size > limits::unpackedBytes / 8)
        bytes.reserve(limits::unpackedBytes);
    bytes.append(more);
    return true;
}

} // namespace scopelens
