#include "views/widgets/panels/notes_panel.h"

#include "model/analysis/address/address.h"
#include "views/widgets/inspector/page_maker.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace scopelens {
namespace {

QString anchorName(const Anchor& anchor)
{
    return anchor.name.isEmpty() ? anchor.output : anchor.name;
}

QString scopeName(const Anchor& anchor)
{
    return anchor.scopeLabel.section(" › ", -1);
}

std::vector<Cell> placeCells(const PageMaker& make, const Anchor& anchor, const Element& element)
{
    if (element == Element())
        return {{"detached", Severity::Warning}, {anchorName(anchor)}};
    return {
        make.link(element), muted(std::holds_alternative<ScopeId>(element) ? QString() : "in " + scopeName(anchor))};
}

} // namespace

NotesPanel::NotesPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_target(plainLabel()), m_text(new QPlainTextEdit),
      m_save(new QPushButton("Save")), m_list(new RowList("Notes"))
{
    m_text->setAccessibleName("Note");
    m_text->setPlaceholderText("Write a note. Enter saves it; Shift+Enter starts a new line.");
    m_text->setTabChangesFocus(true);
    m_text->setFixedHeight(4 * fontMetrics().height() + 12);
    m_text->installEventFilter(this);
    stackPanel(*this, {{m_text}, {m_target, m_save}}, m_list);
    setFocusProxy(m_text);
    connect(m_text, &QPlainTextEdit::textChanged, this, &NotesPanel::updateEditor);
    connect(m_save, &QPushButton::clicked, this, &NotesPanel::submit);
    updateEditor();
}

void NotesPanel::setNotes(const std::shared_ptr<const Report>& report, const Notes& notes, const PlacedNotes& placed)
{
    const bool sameModel = report && m_report && report->resolved == m_report->resolved;
    if (report == m_report && notes == m_notes)
        return;
    m_report = report;
    m_notes = notes;
    if (!sameModel)
        m_selection = {};

    const PageMaker make(report, m_requests);
    const auto removeLink = [this](const char* text, const Notes& entries) {
        return Cell{text, Cell::Look::Muted, [this, entries] { emit removeRequested(entries); }};
    };
    const auto noteRow = [=, this, written = notes.notes, places = placed.notes](std::size_t index) {
        const Note& note = written[index];
        const Element& element = places[index].element;
        const Action edit = [this, note] { this->edit(note); };
        return Row{{{placeCells(make, note.anchor, element),
                        {{"Edit", Cell::Look::Muted, edit}, removeLink("Remove", {{note}})}},
            paragraph(note.text)}};
    };
    const auto pinRow = [=, pins = notes.pins, values = placed.pins](std::size_t index) {
        const Element element = values[index] ? Element(values[index]) : Element();
        Row row{{{placeCells(make, pins[index], element), {removeLink("Unpin", {{}, {pins[index]}})}}}};
        if (pins[index].scopeLabel != scopeName(pins[index]))
            row.lines.push_back({{muted(pins[index].scopeLabel)}});
        if (!values[index])
            row.action = [] {}; // Or else a click on the row would follow its only link, and unpin it.
        return row;
    };
    m_list->setPage({{"Notes", notes.notes.size(), noteRow}, {"Pinned traces", notes.pins.size(), pinRow}}, sameModel);
    updateEditor();
}

void NotesPanel::setSelection(const Element& element)
{
    m_selection = element;
    updateEditor();
}

void NotesPanel::edit(const Note& note)
{
    m_edited = note;
    m_text->setPlainText(note.text);
    m_text->setFocus();
    m_text->moveCursor(QTextCursor::End);
}

void NotesPanel::updateEditor()
{
    QString target;
    if (m_edited)
        target = anchorName(m_edited->anchor);
    else if (m_report)
        target = m_selection == Element() ? "main" : nameOf(*m_report->resolved, m_selection);
    target = fontMetrics().elidedText(target.right(500), Qt::ElideMiddle, 150);
    if (m_report && !m_edited && m_selection != Element() && !std::holds_alternative<ScopeId>(m_selection)) {
        // A note on a read hangs on its definition.
        const Anchor anchor = *anchorOf(*m_report->resolved, m_selection);
        target += " in " + fontMetrics().elidedText(scopeName(anchor), Qt::ElideMiddle, 150);
    }
    m_target->setText(!m_report ? QString() : (m_edited ? "Editing " : "On ") + target);
    m_text->setEnabled(m_report != nullptr);
    m_save->setEnabled(m_report && !m_text->toPlainText().trimmed().isEmpty());
}

void NotesPanel::submit()
{
    const QString text = m_text->toPlainText().trimmed();
    if (const auto edited = std::exchange(m_edited, std::nullopt))
        emit rewordRequested(*edited, text);
    else
        emit addRequested(m_selection == Element() ? Element(Model::main) : m_selection, text);
    m_text->clear();
}

bool NotesPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return QWidget::eventFilter(watched, event);
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool cancels = key->key() == Qt::Key_Escape && m_edited;
    const bool saves =
        (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) && !(key->modifiers() & Qt::ShiftModifier);
    // With nothing typed to undo, the key is left to the window, which undoes the last note.
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(cancels);
        return cancels
            || (m_text->document()->isEmpty()
                && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)));
    }
    if (cancels) {
        m_edited.reset();
        m_text->clear();
    } else if (saves) {
        m_save->click();
    }
    return cancels || saves;
}

} // namespace scopelens
