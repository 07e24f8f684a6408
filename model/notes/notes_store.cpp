#include "model/notes/notes_store.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>

namespace scopelens {
namespace {

/// Brings what others did to `seen` into `ours`. Where both sides changed one entry, both versions stay.
template <class Item>
void mergeChanges(std::vector<Item>& ours, const std::vector<Item>& seen, const std::vector<Item>& theirs)
{
    if (theirs == seen)
        return;
    std::vector<Item> removed = seen;
    std::vector<Item> added;
    for (const Item& item : theirs) {
        if (const auto known = std::ranges::find(removed, item); known != removed.end())
            removed.erase(known);
        else if (std::ranges::count(ours, item) <= std::ranges::count(seen, item))
            added.push_back(item);
    }
    exchangeIn(ours, removed, added);
}

Notes readIfThere(const QString& path)
{
    return QFileInfo::exists(path) ? readNotes(path) : Notes();
}

} // namespace

NotesStore::NotesStore(const QString& modelPath, const QString& spareFolder)
    : m_path(notesPathOf(modelPath)), m_spareFolder(spareFolder)
{
    const QByteArray hash =
        QCryptographicHash::hash(QFileInfo(modelPath).absoluteFilePath().toUtf8(), QCryptographicHash::Sha256);
    const QString stem = QDir(spareFolder).filePath(QString::fromLatin1(hash.toHex().left(16)));
    m_sparePath = notesPathOf(stem);
    m_seenPath = stem + ".seen.json";
}

Notes NotesStore::mergedWithFile(Notes notes)
{
    // A file that went with its folder says nothing about what was meant to be removed.
    if (!QFileInfo::exists(m_path)) {
        m_seen = {};
        return notes;
    }
    Notes theirs = readNotes(m_path);
    mergeChanges(notes.notes, m_seen.notes, theirs.notes);
    mergeChanges(notes.pins, m_seen.pins, theirs.pins);
    m_seen = std::move(theirs);
    return notes;
}

Notes NotesStore::load()
{
    m_problem.clear();
    m_seen = {};
    Notes notes;
    try {
        notes = readIfThere(m_sparePath);
        m_seen = readIfThere(m_seenPath);
    } catch (const Error& error) {
        m_problem = QString::fromUtf8(error.what());
    }
    try {
        return mergedWithFile(notes);
    } catch (const Error& error) {
        m_problem = QStringLiteral("%1 It is left as it is, and new notes are kept in %2.")
                        .arg(QString::fromUtf8(error.what()), m_sparePath);
        return notes;
    }
}

Notes NotesStore::refresh(const Notes& notes)
{
    if (m_unsaved || !QFileInfo::exists(m_path))
        return notes;
    return load();
}

Notes NotesStore::save(const Notes& notes)
{
    m_problem.clear();
    m_unsaved = false;
    Notes merged = notes;
    try {
        // A bundled example has no folder, which is nothing to complain about.
        if (m_path.startsWith(u':')) {
            saveSpare(merged);
            return merged;
        }
        merged = mergedWithFile(notes);
        writeNotes(m_path, merged);
        m_seen = merged;
        if (readIfThere(m_sparePath) != Notes() || QFileInfo::exists(m_seenPath)) {
            QFile::remove(m_sparePath);
            QFile::remove(m_seenPath);
        }
    } catch (const Error& error) {
        m_problem = QString::fromUtf8(error.what());
        saveSpare(merged);
    }
    return merged;
}

void NotesStore::saveSpare(const Notes& notes)
{
    try {
        QDir().mkpath(m_spareFolder);
        readIfThere(m_sparePath); // Throws rather than let a damaged spare be overwritten.
        writeNotes(m_sparePath, notes);
        writeNotes(m_seenPath, m_seen);
        if (!m_problem.isEmpty())
            m_problem += QStringLiteral(" Your notes are kept in %1 instead.").arg(m_sparePath);
    } catch (const Error& error) {
        m_unsaved = true;
        m_problem = QStringLiteral("%1 %2 Your notes are not saved; the next change tries again.")
                        .arg(m_problem, QString::fromUtf8(error.what()))
                        .trimmed();
    }
}

} // namespace scopelens
