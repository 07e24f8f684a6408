#include "app/gui/view/document_panels.h"

#include "app/gui/picture/picture_controller.h"
#include "model/analysis/address/address.h"
#include "views/widgets/inspector/inspector.h"
#include "views/widgets/panels/findings_panel.h"
#include "views/widgets/panels/flow_panel.h"
#include "views/widgets/panels/notes_panel.h"
#include "views/widgets/panels/outline.h"
#include "views/widgets/panels/profile_panel.h"
#include "views/widgets/panels/roles_panel.h"
#include "views/widgets/panels/run_panel.h"
#include "views/widgets/panels/search_panel.h"

namespace scopelens {

namespace {

/// A note on a read stays with its reader, where it was made.
Element notedElement(const ResolvedModel& resolved, const Element& selected)
{
    const auto* read = std::get_if<ReadId>(&selected);
    return read && resolved.names[*read].node ? resolved.names[*read].node : selected;
}

} // namespace

DocumentPanels::DocumentPanels(PictureController& picture, Requests& requests)
    : m_picture(picture), m_search(std::make_unique<SearchPanel>(requests)),
      m_outline(std::make_unique<Outline>(requests)), m_findings(std::make_unique<FindingsPanel>(requests)),
      m_notes(std::make_unique<NotesPanel>(requests)), m_roles(std::make_unique<RolesPanel>(requests)),
      m_details(std::make_unique<Inspector>(requests)), m_flow(std::make_unique<FlowPanel>(requests)),
      m_profile(std::make_unique<ProfilePanel>(requests)), m_run(std::make_unique<RunPanel>(requests))
{
    NotesController* notes = &picture.document().notes();
    connect(m_notes.get(), &NotesPanel::addRequested, notes, &NotesController::add);
    connect(m_notes.get(), &NotesPanel::rewordRequested, notes, &NotesController::reword);
    connect(m_notes.get(), &NotesPanel::removeRequested, notes, &NotesController::remove);
    connect(m_flow.get(), &FlowPanel::assumed, &picture.document(), &Document::assume);
    connect(m_findings.get(), &FindingsPanel::furtherChecksChosen, &picture.document(), &Document::setFurtherChecks);
    connect(m_profile.get(), &ProfilePanel::profileChosen, &picture.document(), &Document::setProfile);
    connect(m_run.get(), &RunPanel::runRequested, this, [&picture] { picture.document().run(); });
    connect(m_run.get(), &RunPanel::inputsRequested, this, &DocumentPanels::inputsRequested);
    connect(m_run.get(), &RunPanel::closeRequested, this, [&picture] { picture.document().runs().show(nullptr); });
    connect(m_outline.get(), &Outline::menuRequested, this, &DocumentPanels::menuRequested);
    connect(&picture, &PictureController::changed, this, &DocumentPanels::refresh);
    refresh();
}

DocumentPanels::~DocumentPanels() = default;

QWidget* DocumentPanels::widget(Panel panel) const
{
    const std::array<QWidget*, panelCount> widgets{m_search.get(), m_outline.get(), m_findings.get(), m_notes.get(),
        m_roles.get(), m_details.get(), m_flow.get(), m_profile.get(), m_run.get()};
    return widgets.at(static_cast<std::size_t>(panel));
}

void DocumentPanels::setOpen(Panel panel, bool open)
{
    if (std::exchange(m_open.at(static_cast<std::size_t>(panel)), open) != open)
        refresh();
    if (panel == Panel::Findings)
        m_picture.showHints(open);
}

void DocumentPanels::refresh()
{
    Document& document = m_picture.document();
    const std::shared_ptr<const Report>& report = document.report();
    const Address& selection = m_picture.selection();
    const auto reportFor = [&](Panel panel) { return m_open.at(static_cast<std::size_t>(panel)) ? report : nullptr; };

    const auto* read = std::get_if<ReadId>(&selection.element);
    const Element noted = notedElement(document.resolved(), selection.element);
    const Element definition = read && report->names()[*read].value ? report->names()[*read].value : noted;
    QStringList notes;
    for (const PlacedNotes::Entry& note : document.notes().placed().notes) {
        if ((note.element == noted || note.element == definition) && noted != Element())
            notes.append(note.text);
    }
    m_details->inspect(reportFor(Panel::Details), selection, notes, m_picture.moment());
    m_run->follow(reportFor(Panel::Run), m_picture.moment(), selection);
    m_outline->follow(reportFor(Panel::Outline), m_picture.view(), selection);
    m_findings->setReport(reportFor(Panel::Findings), document.checked());
    m_findings->setFurtherChecks(document.furtherChecks());
    m_flow->setReport(reportFor(Panel::Flow), document.checked(), document.assumptions());
    m_profile->setReport(reportFor(Panel::Profile));
    m_roles->setReport(reportFor(Panel::Roles));
    // Find Next works without its panel, and a note that is half written keeps its place.
    m_search->setReport(report, scopeOf(document.resolved(), selection.element));
    m_notes->setNotes(report, document.notes().notes(), document.notes().placed());
    m_notes->setSelection(noted);
}

} // namespace scopelens
