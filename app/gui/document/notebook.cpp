#include "app/gui/document/notebook.h"

#include <QStandardPaths>

namespace scopelens {
namespace {

/// What is added takes the place of what is removed, so that a reworded note keeps its number.
template <class Item>
void exchangeIn(std::vector<Item>& items, const std::vector<Item>& removed, const std::vector<Item>& added)
{
    auto place = items.end();
    for (const Item& item : removed) {
        place = std::ranges::find(items, item);
        if (place != items.end())
            place = items.erase(place);
    }
    items.insert(place, added.begin(), added.end());
}

} // namespace

/// It holds only the entries concerned, so undoing it spares what others have added to the file since.
class Notebook::Change : public QUndoCommand {
public:
    Change(Notebook& notebook, const QString& title, Notes removed, Notes added)
        : QUndoCommand(title), m_notebook(notebook), m_before(std::move(removed)), m_after(std::move(added))
    {}

    void redo() override { m_notebook.exchange(m_before, m_after); }
    void undo() override { m_notebook.exchange(m_after, m_before); }

private:
    Notebook& m_notebook;
    Notes m_before;
    Notes m_after;
};

Notebook::Notebook(const QString& modelPath)
    : m_topic(notesPathOf(modelPath)),
      m_store(modelPath, QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/scopelens/notes")
{}

void Notebook::open(const std::shared_ptr<const Structure>& structure)
{
    m_structure = structure;
    m_shown = {};
    m_placed = {};
    if (!m_store.unsaved()) {
        m_notes = m_store.load();
        emit message({m_store.problem(), Severity::Warning, m_topic});
    }
    place();
}

bool Notebook::pinned(ValueId value) const
{
    return value && std::ranges::find(m_placed.pins, value) != m_placed.pins.end();
}

void Notebook::add(const Subject& subject, const QString& text)
{
    if (const auto anchor = anchorOf(*m_structure, subject))
        m_undo.push(new Change(*this, "Add Note", {}, {{{*anchor, text}}}));
}

void Notebook::reword(const Note& note, const QString& text)
{
    m_undo.push(new Change(*this, "Edit Note", {{note}}, {{{note.anchor, text}}}));
}

void Notebook::remove(const Notes& entries)
{
    m_undo.push(new Change(*this, entries.notes.empty() ? "Unpin Trace" : "Remove Note", entries, {}));
}

void Notebook::togglePin(ValueId value)
{
    const auto found = std::ranges::find(m_placed.pins, value);
    const Anchor anchor =
        found == m_placed.pins.end() ? *anchorOf(*m_structure, value) : m_shown.pins[found - m_placed.pins.begin()];
    if (std::ranges::find(m_notes.pins, anchor) == m_notes.pins.end())
        m_undo.push(new Change(*this, "Pin Trace", {}, {{}, {anchor}}));
    else
        remove({{}, {anchor}});
}

void Notebook::exchange(const Notes& removed, const Notes& added)
{
    exchangeIn(m_notes.notes, removed.notes, added.notes);
    exchangeIn(m_notes.pins, removed.pins, added.pins);
    m_notes = m_store.save(m_notes);
    emit message({m_store.problem(), m_store.unsaved() ? Severity::Error : Severity::Warning, m_topic});
    place();
}

void Notebook::place()
{
    m_placing.start(
        [structure = m_structure, notes = m_notes](const Progress&) { return placeNotes(*structure, notes); },
        [this](PlacedNotes placed) {
            m_shown = m_notes;
            m_placed = std::move(placed);
            emit changed();
        });
}

} // namespace scopelens
