#pragma once

#include "app/gui/messages.h"
#include "model/notes/notes_store.h"
#include "views/widgets/job.h"

#include <QUndoStack>

namespace scopelens {

/// One model's notes and pins. Every change is saved at once, and can be undone.
class Notebook : public QObject {
    Q_OBJECT

public:
    explicit Notebook(const QString& modelPath);

    /// Reads the file, and finds the notes' places in this model.
    void open(const std::shared_ptr<const Structure>& structure);

    /// These two match entry for entry. They follow a change once its places have been found.
    const Notes& notes() const { return m_shown; }
    const PlacedNotes& placed() const { return m_placed; }
    bool pinned(ValueId value) const;
    bool unsaved() const { return m_store.unsaved(); }
    QUndoStack& undoStack() { return m_undo; }

    void add(const Subject& subject, const QString& text);
    void reword(const Note& note, const QString& text);
    void remove(const Notes& entries);
    void togglePin(ValueId value);

signals:
    void changed();
    void message(const scopelens::Message& message);

private:
    class Change;

    void exchange(const Notes& removed, const Notes& added);
    void place();

    QString m_topic;
    NotesStore m_store;
    std::shared_ptr<const Structure> m_structure;
    Notes m_notes;
    Notes m_shown;
    PlacedNotes m_placed;
    QUndoStack m_undo;
    Job m_placing;
};

} // namespace scopelens
