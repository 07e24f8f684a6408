#include "app/gui/document/file_watcher.h"

#include <QFileInfo>

namespace scopelens {
namespace {

constexpr std::chrono::milliseconds pollInterval{250};

} // namespace

FileWatcher::FileWatcher(QString path) : m_path(std::move(path)), m_known(stamp()), m_seen(m_known)
{
    m_timer.setInterval(pollInterval);
    connect(&m_timer, &QTimer::timeout, this, &FileWatcher::poll);
    setEnabled(true);
}

void FileWatcher::acknowledge()
{
    m_known = stamp();
}

void FileWatcher::setEnabled(bool enabled)
{
    if (enabled && QFileInfo(m_path).isNativePath())
        m_timer.start();
    else
        m_timer.stop();
}

FileWatcher::Stamp FileWatcher::stamp() const
{
    // A pipe cannot be read twice.
    const QFileInfo file(m_path);
    return file.isFile() ? Stamp{file.canonicalFilePath(), file.size(), file.lastModified(), file.metadataChangeTime()}
                         : Stamp();
}

void FileWatcher::poll()
{
    const Stamp now = stamp();
    if (std::exchange(m_seen, now) == now && std::exchange(m_known, now) != now)
        emit changed();
}

} // namespace scopelens
