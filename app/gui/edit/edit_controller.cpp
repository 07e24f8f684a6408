#include "app/gui/edit/edit_controller.h"

namespace scopelens {

class EditController::Step : public QUndoCommand {
public:
    Step(EditController& controller, EditionPointer after)
        : QUndoCommand("Edit"), m_controller(controller), m_before(controller.m_wanted), m_after(std::move(after))
    {}

    void redo() override { m_controller.want(m_after); }
    void undo() override { m_controller.want(m_before); }

private:
    EditController& m_controller;
    EditionPointer m_before;
    EditionPointer m_after;
};

EditController::EditController(QUndoStack& undo) : m_undo(undo)
{}

void EditController::apply(
    const std::shared_ptr<const Report>& report, bool isChecked, const std::vector<UserEdit>& edits)
{
    m_editing.start(
        [base = m_shown, report, isChecked, edits](const Progress& progress) {
            const Progress stopOnly{progress.stop};
            // An edit must hold for all inputs, so it is made without the assumptions.
            const auto plain = base
                ? base->copy.report
                : makeReport(report->resolved, {.progress = stopOnly, .previous = isChecked ? report : nullptr});
            return freedInBackground(nextEdition(base, plain, edits, stopOnly));
        },
        [this](const EditionPointer& edition) {
            m_file = edition->copy.original;
            m_undo.push(new Step(*this, edition));
        });
}

void EditController::want(const EditionPointer& edition)
{
    m_editing.cancel();
    m_wanted = edition;
    emit wantedChanged();
}

void EditController::forget()
{
    m_editing.cancel();
    m_wanted = m_shown = nullptr;
    if (std::exchange(m_file, nullptr))
        m_undo.clear();
}

} // namespace scopelens
