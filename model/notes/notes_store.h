#pragma once

#include "model/notes/notes.h"

namespace scopelens {

/// Keeps one model's notes on disk and loses none. Where the file beside the model cannot be written, or
/// must not be because it is damaged or newer, they go to a spare file until that is mended.
class NotesStore {
public:
    NotesStore(const QString& modelPath, const QString& spareFolder);

    Notes load();
    /// Like load(), but keeps `notes` where the file is gone or they are in none yet.
    Notes refresh(const Notes& notes);
    /// Returns `notes` with what someone else has changed in the file since it was last read.
    Notes save(const Notes& notes);

    /// Why the last load or save could not use the file beside the model, and what it did instead.
    const QString& problem() const { return m_problem; }
    /// Whether the last save reached neither file.
    bool unsaved() const { return m_unsaved; }

private:
    Notes mergedWithFile(Notes notes);
    void saveSpare(const Notes& notes);

    QString m_path;
    QString m_spareFolder;
    QString m_sparePath;
    QString m_seenPath;
    Notes m_seen; ///< The file as last read, which tells others' changes from the user's.
    QString m_problem;
    bool m_unsaved = false;
};

} // namespace scopelens
