#pragma once

#include "model/notes/notes.h"
#include "views/diagram/scene.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace scopelens {

class Requests;
class RowList;

/// Lists the notes and pinned traces, and takes a new note on the selection.
class NotesPanel : public QWidget {
    Q_OBJECT

public:
    explicit NotesPanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null. `placed` has an entry for each of `notes`.
    void setNotes(const std::shared_ptr<const Report>& report, const Notes& notes, const PlacedNotes& placed);
    void setSelection(const Element& element);

signals:
    void addRequested(const scopelens::Element& element, const QString& text);
    void rewordRequested(const scopelens::Note& note, const QString& text);
    void removeRequested(const scopelens::Notes& entries);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void edit(const Note& note);
    void submit();
    void updateEditor();

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    Notes m_notes;
    Element m_selection;
    std::optional<Note> m_edited;

    QLabel* m_target;
    QPlainTextEdit* m_text;
    QPushButton* m_save;
    RowList* m_list;
};

} // namespace scopelens
