#include "app/gui/panels.h"

#include "app/gui/document/document.h"
#include "views/diagram/instances.h"
#include "views/widgets/inspector/inspector.h"
#include "views/widgets/panels/findings_panel.h"
#include "views/widgets/panels/notes_panel.h"
#include "views/widgets/panels/outline.h"
#include "views/widgets/panels/roles_panel.h"
#include "views/widgets/panels/search_panel.h"
#include "views/widgets/widget_style.h"

#include <QAction>
#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr auto arrangementKey = "window/panels";
constexpr int sideWidth = 300;
constexpr int detailsWidth = 340;
constexpr int rolesHeight = 270;
constexpr int leastHeight = 170;

QWidget* titleBarOf(QDockWidget* dock)
{
    auto* title = new QLabel(dock->windowTitle());
    title->setProperty("muted", true);
    QToolButton* close = closeButton("Close " + dock->windowTitle());
    close->setFocusPolicy(Qt::NoFocus);
    QObject::connect(close, &QToolButton::clicked, dock, &QWidget::close);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 4, 4, 4);
    row->addWidget(title, 1);
    row->addWidget(close);
    return bar;
}

} // namespace

Panels::Panels(QMainWindow& window, Requests& requests)
    : m_window(window), m_search(new SearchPanel(requests)), m_outline(new Outline(requests)),
      m_findings(new FindingsPanel(requests)), m_notes(new NotesPanel(requests)), m_roles(new RolesPanel(requests)),
      m_inspector(new Inspector(requests))
{
    add(Search, "Search", m_search);
    add(OutlinePanel, "Outline", m_outline);
    add(Findings, "Findings", m_findings);
    add(Notes, "Notes", m_notes);
    add(Roles, "Roles", m_roles);
    add(Details, "Details", m_inspector);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks);
    resetArrangement();
    m_setAside = userSettings().value(arrangementKey).toByteArray();
    for (const Panel& panel : m_panels)
        panel.dock->hide();

    connect(m_outline, &Outline::menuRequested, this, &Panels::menuRequested);
    connect(m_notes, &NotesPanel::addRequested, this,
        [this](const Element& element, const QString& text) { m_document->notesController().add(element, text); });
    connect(m_notes, &NotesPanel::rewordRequested, this,
        [this](const Note& note, const QString& text) { m_document->notesController().reword(note, text); });
    connect(m_notes, &NotesPanel::removeRequested, this,
        [this](const scopelens::Notes& entries) { m_document->notesController().remove(entries); });
}

void Panels::add(Which which, const QString& title, QWidget* widget)
{
    Panel& panel = m_panels[which];
    panel.dock = new QDockWidget(title, &m_window);
    panel.dock->setObjectName(title);
    widget->setMinimumHeight(leastHeight);
    panel.dock->setWidget(widget);
    panel.dock->setTitleBarWidget(titleBarOf(panel.dock));
    panel.action = new QAction(title, &m_window);
    panel.action->setCheckable(true);
    panel.action->installEventFilter(this);
    connect(panel.action, &QAction::triggered, this, [this, which, &panel] {
        if (panel.inFront)
            panel.dock->hide();
        else
            bringUp(which, true);
    });
    connect(panel.dock, &QDockWidget::visibilityChanged, this, [this, &panel](bool visible) {
        panel.inFront = visible;
        panel.action->setChecked(visible);
        if (visible)
            refresh();
    });
}

void Panels::resetArrangement()
{
    for (const Which which : {Search, OutlinePanel, Findings, Notes, Roles, Details}) {
        QDockWidget* dock = m_panels[which].dock;
        dock->setFloating(false);
        m_window.addDockWidget(which == Details ? Qt::RightDockWidgetArea
                : which == Roles                ? Qt::BottomDockWidgetArea
                                                : Qt::LeftDockWidgetArea,
            dock);
        if (which != Search && which < Roles)
            m_window.tabifyDockWidget(m_panels[Search].dock, dock);
        dock->setVisible(which == Details);
    }
    m_window.resizeDocks({m_panels[Details].dock}, {detailsWidth}, Qt::Horizontal);
}

void Panels::saveArrangement()
{
    userSettings().setValue(arrangementKey, m_setAside ? *m_setAside : m_window.saveState());
}

void Panels::bringUp(Which which, bool focus)
{
    QDockWidget* dock = m_panels[which].dock;
    const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock);
    const bool opensArea = std::ranges::none_of(m_panels,
        [&](const Panel& other) { return !other.dock->isHidden() && m_window.dockWidgetArea(other.dock) == area; });
    dock->show();
    dock->raise();
    // The toolbar switches between the panels that share a place, which needs no row of tabs as well.
    for (QDockWidget* sibling : m_window.tabifiedDockWidgets(dock))
        sibling->hide();
    if (opensArea && (area == Qt::BottomDockWidgetArea || area == Qt::TopDockWidgetArea))
        m_window.resizeDocks({dock}, {rolesHeight}, Qt::Vertical);
    else if (opensArea && which != Details)
        m_window.resizeDocks({dock}, {sideWidth}, Qt::Horizontal);
    m_panels[which].inFront = true;
    refresh();
    if (focus)
        dock->widget()->setFocus(Qt::ShortcutFocusReason);
}

void Panels::follow(Document* document)
{
    m_document = document;
    if (document && m_setAside) {
        if (!m_window.restoreState(*std::exchange(m_setAside, std::nullopt)))
            resetArrangement();
    } else if (!document && !m_setAside) {
        m_setAside = m_window.saveState();
        for (const Panel& panel : m_panels)
            panel.dock->hide();
    }
    for (const Panel& panel : m_panels)
        panel.action->setEnabled(document != nullptr);
    refresh();
}

void Panels::refresh()
{
    const std::shared_ptr<const Report> report = m_document ? m_document->report() : nullptr;
    const ElementInstance selection = report ? m_document->selection() : ElementInstance();
    // A closed panel lets go of the model. Search keeps it, since Find Next works without the panel.
    const auto reportFor = [&](Which which) { return m_panels[which].dock->isHidden() ? nullptr : report; };

    m_inspector->inspect(reportFor(Details), selection);
    m_search->setReport(report, report ? scopeOf(*report->resolved, selection.element) : ScopeId());
    m_outline->follow(reportFor(OutlinePanel), report ? m_document->view() : ViewState(), selection);
    m_findings->setReport(reportFor(Findings), report && m_document->checked());
    m_roles->setReport(reportFor(Roles));
    if (report)
        m_notes->setNotes(report, m_document->notesController().notes(), m_document->notesController().placed());
    else
        m_notes->setNotes({}, {}, {});
    m_notes->setSelection(selection.element);

    // Notes are harmless, and would make a sound model look faulty.
    const auto findings = report ? std::ranges::count_if(report->findings,
                                       [](const Finding& finding) { return finding.severity != Severity::Note; })
                                 : 0;
    m_panels[Findings].action->setIconText(findings == 0 ? "Findings" : "Findings " + QString::number(findings));
}

/// A panel's key first takes the focus there, and only then closes it.
bool Panels::eventFilter(QObject* watched, QEvent* event)
{
    const auto panel = std::ranges::find(m_panels, watched, &Panel::action);
    if (event->type() != QEvent::Shortcut || !panel->inFront || panel->dock->isAncestorOf(m_window.focusWidget()))
        return QObject::eventFilter(watched, event);
    bringUp(static_cast<Which>(panel - m_panels.begin()), true);
    return true;
}

} // namespace scopelens
