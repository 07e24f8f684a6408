#include "app/gui/document/notes_controller.h"

#include "model/analysis/address/resolved_model.h"
#include "model/notes/notes_store.h"

#include <QStandardPaths>

#include "model/analysis/address/address.h"
#include <mutex>

namespace scopelens {
namespace {

/// A note goes where its part of the file has gone, whatever that is called now.
void followEdits(const Copy& copy, const Notes& notes, PlacedNotes& placed)
{
    const PlacedNotes inFile = placeNotes(*copy.original->resolved, notes);
    for (std::size_t index = 0; index < placed.notes.size(); ++index) {
        if (const Element element = mapped(copy.ids, inFile.notes[index].element); element != Element())
            placed.notes[index].element = element;
    }
    for (std::size_t index = 0; index < placed.pins.size(); ++index)
        placed.pins[index] = inFile.pins[index] ? copy.ids[inFile.pins[index]] : placed.pins[index];
}

} // namespace

/// It holds only the entries concerned, so undoing it spares what others have added to the file since.
class NotesController::Change : public QUndoCommand {
public:
    Change(NotesController& controller, const QString& title, Notes removed, Notes added)
        : QUndoCommand(title), m_controller(controller), m_before(std::move(removed)), m_after(std::move(added))
    {}

    void redo() override { m_controller.exchange(m_before, m_after); }
    void undo() override { m_controller.exchange(m_after, m_before); }

private:
    NotesController& m_controller;
    Notes m_before;
    Notes m_after;
};

/// The notes and their file, for any thread. A job's result may be dropped, so the changes wait here, in order.
class NotesController::SaveQueue {
public:
    struct State {
        Notes notes;
        QString problem;
        bool unsaved = false;
    };

    explicit SaveQueue(const QString& modelPath)
        : m_store(modelPath, QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/scopelens/notes")
    {}

    void reload()
    {
        enqueue([this] { m_notes = std::exchange(m_loaded, true) ? m_store.refresh(m_notes) : m_store.load(); });
    }

    void exchange(const Notes& removed, const Notes& added)
    {
        enqueue([=, this] {
            exchangeIn(m_notes.notes, removed.notes, added.notes);
            exchangeIn(m_notes.pins, removed.pins, added.pins);
            m_notes = m_store.save(m_notes);
        });
    }

    /// Does all that waits.
    State catchUp()
    {
        const std::scoped_lock lock(m_working);
        for (const auto& task : takeWaiting())
            task();
        return {m_notes, m_store.problem(), m_store.unsaved()};
    }

private:
    void enqueue(std::function<void()> task)
    {
        const std::scoped_lock lock(m_queueing);
        m_waiting.push_back(std::move(task));
    }

    std::vector<std::function<void()>> takeWaiting()
    {
        const std::scoped_lock lock(m_queueing);
        return std::exchange(m_waiting, {});
    }

    std::mutex m_queueing;
    std::vector<std::function<void()>> m_waiting;
    std::mutex m_working;
    NotesStore m_store;
    Notes m_notes;
    bool m_loaded = false;
};

NotesController::NotesController(
    const QString& modelPath, const std::shared_ptr<const ResolvedModel>& resolved, QUndoStack& undo)
    : m_modelPath(modelPath), m_saveQueue(std::make_shared<SaveQueue>(modelPath)), m_undo(undo),
      m_watcher(notesPathOf(modelPath))
{
    connect(&m_watcher, &FileWatcher::changed, this, &NotesController::readAgain);
    setModel(resolved);
}

std::optional<Anchor> NotesController::anchorInFile(const Element& element) const
{
    const auto* read = std::get_if<ReadId>(&element);
    const Element original =
        m_edition ? mapped(idsBetween(m_edition, {}), read ? m_resolved->names[*read].value : element) : Element();
    return original == Element() ? anchorOf(*m_resolved, element)
                                 : anchorOf(*m_edition->copy.original->resolved, original);
}

void NotesController::setModel(const std::shared_ptr<const ResolvedModel>& resolved, const EditionPointer& edition)
{
    m_edition = edition;
    m_resolved = resolved;
    m_shown = {};
    m_placed = {};
    readAgain();
}

void NotesController::readAgain()
{
    m_saveQueue->reload();
    catchUp();
}

bool NotesController::unsaved() const
{
    return m_saveQueue->catchUp().unsaved;
}

bool NotesController::pinned(ValueId value) const
{
    return value && contains(m_placed.pins, value);
}

void NotesController::add(const Element& element, const QString& text)
{
    if (const auto anchor = anchorInFile(element))
        m_undo.push(new Change(*this, "Add Note", {}, {{{*anchor, text}}}));
}

void NotesController::reword(const Note& note, const QString& text)
{
    m_undo.push(new Change(*this, "Edit Note", {{note}}, {{{note.anchor, text}}}));
}

void NotesController::remove(const Notes& entries)
{
    m_undo.push(new Change(*this, entries.notes.empty() ? "Unpin Trace" : "Remove Note", entries, {}));
}

void NotesController::togglePin(ValueId value)
{
    const auto found = std::ranges::find(m_placed.pins, value);
    const Anchor anchor =
        found == m_placed.pins.end() ? *anchorInFile(value) : m_shown.pins[found - m_placed.pins.begin()];
    if (!contains(m_expectedPins, anchor))
        m_undo.push(new Change(*this, "Pin Trace", {}, {{}, {anchor}}));
    else
        remove({{}, {anchor}});
}

void NotesController::exchange(const Notes& removed, const Notes& added)
{
    exchangeIn(m_expectedPins, removed.pins, added.pins);
    m_saveQueue->exchange(removed, added);
    catchUp();
}

void NotesController::catchUp()
{
    m_job.start(
        [queue = m_saveQueue, resolved = m_resolved, edition = m_edition](const Progress&) {
            SaveQueue::State state = queue->catchUp();
            state.notes = notesAbout(resolved->model, std::move(state.notes));
            PlacedNotes placed = placeNotes(*resolved, state.notes);
            if (edition)
                followEdits(edition->copy, state.notes, placed);
            return std::pair(state, placed);
        },
        [this](const std::pair<SaveQueue::State, PlacedNotes>& result) {
            const auto& [state, placed] = result;
            m_shown = state.notes;

            m_expectedPins = state.notes.pins;
            m_placed = placed;
            emit message({state.problem, state.unsaved ? Severity::Error : Severity::Warning, m_modelPath, "notes"});
            emit changed();
        });
}

} // namespace scopelens
