#pragma once

#include "app/gui/common/messages.h"
#include "app/gui/document/file_watcher.h"
#include "model/notes/notes.h"
#include "views/widgets/job.h"

#include "app/gui/edit/edition.h"
#include <QUndoStack>

namespace scopelens {

/// One model's notes and pins. Every change is saved at once, in the background, and can be undone.
class NotesController : public QObject {
    Q_OBJECT

public:
    NotesController(const QString& modelPath, const std::shared_ptr<const ResolvedModel>& resolved, QUndoStack& undo);

    /// Finds the notes' places in a later export of the model, or in an edition. They stay anchored in the file.
    void setModel(const std::shared_ptr<const ResolvedModel>& resolved, const EditionPointer& edition = {});

    /// These two match entry for entry. They follow a change once its places have been found.
    const Notes& notes() const { return m_shown; }
    const PlacedNotes& placed() const { return m_placed; }
    bool pinned(ValueId value) const;
    /// Waits for a save that is under way.
    bool unsaved() const;

    void add(const Element& element, const QString& text);
    void reword(const Note& note, const QString& text);
    void remove(const Notes& entries);
    void togglePin(ValueId value);

signals:
    void changed();
    void message(const scopelens::Message& message);

private:
    class Change;
    class SaveQueue;

    void exchange(const Notes& removed, const Notes& added);
    std::optional<Anchor> anchorInFile(const Element& element) const;
    void readAgain();
    void catchUp();

    QString m_modelPath;

    std::shared_ptr<SaveQueue> m_saveQueue;
    std::shared_ptr<const ResolvedModel> m_resolved;
    EditionPointer m_edition;
    std::vector<Anchor> m_expectedPins; ///< Once every change has been made.
    Notes m_shown;
    PlacedNotes m_placed;
    QUndoStack& m_undo;
    FileWatcher m_watcher;
    Job m_job;
};

} // namespace scopelens
