#pragma once

#include "app/gui/edit/edition.h"
#include "views/widgets/job.h"

#include <QUndoStack>

namespace scopelens {

/// The edits of one document, on its undo stack. Each makes a new edition, and none changes the file.
class EditController : public QObject {
    Q_OBJECT

public:
    explicit EditController(QUndoStack& undo);

    /// What undo and redo have led to. The document shows it once its picture is ready.
    const EditionPointer& wanted() const { return m_wanted; }
    const EditionPointer& shown() const { return m_shown; }
    /// The report to show for the wanted edition.
    std::shared_ptr<const Report> wantedReport() const { return m_wanted ? m_wanted->copy.report : m_file; }
    bool isBusy() const { return m_editing.running() || m_wanted != m_shown; }
    bool hasUnsaved() const { return m_wanted && m_wanted != m_saved.lock(); }
    Job& editing() { return m_editing; }

    /// `report` is that of the shown model. A refusal is the failure of editing().
    void apply(const std::shared_ptr<const Report>& report, bool isChecked, const std::vector<UserEdit>& edits);
    void markShown() { m_shown = m_wanted; }
    void markSaved(const EditionPointer& edition) { m_saved = edition; }
    /// Drops all edits, for a model that is being replaced.
    void forget();

signals:
    void wantedChanged();

private:
    class Step;
    void want(const EditionPointer& edition);

    QUndoStack& m_undo;
    EditionPointer m_wanted;
    EditionPointer m_shown;
    std::weak_ptr<const Edition> m_saved;
    std::shared_ptr<const Report> m_file; ///< Null until the first edit.
    Job m_editing;
};

} // namespace scopelens
