#include "app/gui/window/docks.h"

#include "app/gui/common/preferences.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/widget_style.h"

#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QStackedWidget>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr auto arrangementKey = "window/panels";
constexpr int sideWidth = 300;
constexpr int detailsWidth = 340;
constexpr int rolesHeight = 270;
constexpr int leastHeight = 170;

QWidget* titleBarOf(QDockWidget* dock, const std::function<void()>& onClose)
{
    auto* title = new QLabel(dock->windowTitle());
    title->setProperty("muted", true);
    QToolButton* close = closeButton("Close " + dock->windowTitle());
    close->setFocusPolicy(Qt::NoFocus);
    QObject::connect(close, &QToolButton::clicked, dock, onClose);
    auto* bar = new QWidget;
    boxRow(bar, {{title, 1}, {close}}, {QMargins(12, 4, 4, 4)});
    return bar;
}

} // namespace

Docks::Docks(QMainWindow& window) : m_window(window)
{
    constexpr std::array<const char*, panelCount> titles{
        "Search", "Outline", "Findings", "Notes", "Roles", "Details", "Control Flow", "Profile", "Run"};
    for (std::size_t index = 0; index < panelCount; ++index)
        add(static_cast<Panel>(index), titles.at(index));
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks);
    resetArrangement();
    m_setAside = userSettings().value(arrangementKey).toByteArray();
    for (const Dock& dock : m_docks)
        dock.widget->hide();
}

void Docks::add(Panel panel, const QString& title)
{
    Dock& dock = m_docks.at(static_cast<std::size_t>(panel));
    dock = {panel, new QDockWidget(title, &m_window), new QStackedWidget, new QAction(title, &m_window)};
    dock.stack->setMinimumHeight(leastHeight);
    dock.widget->setObjectName(title);
    dock.widget->setWidget(dock.stack);
    dock.widget->setTitleBarWidget(titleBarOf(dock.widget, [this, &dock] { putAway(dock); }));
    dock.action->setCheckable(true);
    dock.action->installEventFilter(this);
    connect(dock.action, &QAction::triggered, this, [this, &dock] {
        if (dock.inFront)
            putAway(dock);
        else
            bringUp(dock.panel, true);
    });
    connect(dock.widget, &QDockWidget::visibilityChanged, this, [this, &dock](bool visible) {
        dock.inFront = visible;
        dock.action->setChecked(visible);
        tellPanels();
    });
}

void Docks::putAway(Dock& dock)
{
    if (std::exchange(dock.coversRun, false))
        bringUp(Panel::Run, false);
    dock.widget->hide();
}

void Docks::resetArrangement()
{
    for (const Dock& dock : m_docks) {
        dock.widget->setFloating(false);
        m_window.addDockWidget(dock.panel == Panel::Details ? Qt::RightDockWidgetArea
                : dock.panel == Panel::Roles                ? Qt::BottomDockWidgetArea
                                                            : Qt::LeftDockWidgetArea,
            dock.widget);
        if (dock.panel != Panel::Search && m_window.dockWidgetArea(dock.widget) == Qt::LeftDockWidgetArea)
            m_window.tabifyDockWidget(at(Panel::Search).widget, dock.widget);
        dock.widget->setVisible(dock.panel == Panel::Details);
    }
    m_window.resizeDocks({at(Panel::Details).widget}, {detailsWidth}, Qt::Horizontal);
}

void Docks::saveArrangement()
{
    userSettings().setValue(arrangementKey, m_setAside ? *m_setAside : m_window.saveState());
}

void Docks::bringUp(Panel panel, bool focus)
{
    Dock& dock = m_docks.at(static_cast<std::size_t>(panel));
    const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock.widget);
    const bool opensArea = std::ranges::none_of(m_docks,
        [&](const Dock& other) { return !other.widget->isHidden() && m_window.dockWidgetArea(other.widget) == area; });
    dock.widget->show();
    dock.widget->raise();
    // The toolbar switches between the panels that share a place, which needs no row of tabs as well.
    for (Dock& other : m_docks) {
        if (!other.widget->isHidden() && m_window.tabifiedDockWidgets(dock.widget).contains(other.widget)) {
            dock.coversRun =
                panel != Panel::Run && (other.panel == Panel::Run || std::exchange(other.coversRun, false));
            other.widget->hide();
        }
    }
    if (opensArea && (area == Qt::BottomDockWidgetArea || area == Qt::TopDockWidgetArea))
        m_window.resizeDocks({dock.widget}, {rolesHeight}, Qt::Vertical);
    else if (opensArea && panel != Panel::Details)
        m_window.resizeDocks({dock.widget}, {sideWidth}, Qt::Horizontal);
    dock.inFront = true;
    tellPanels();
    if (focus && m_panels)
        m_panels->widget(panel)->setFocus(Qt::ShortcutFocusReason);
}

void Docks::show(DocumentPanels* panels)
{
    // They are not told that their docks step aside, and so keep their place.
    m_panels = nullptr;
    for (const Dock& dock : m_docks) {
        dock.action->setEnabled(panels != nullptr);
        QWidget* widget = panels ? panels->widget(dock.panel) : nullptr;
        if (widget && dock.stack->indexOf(widget) < 0)
            dock.stack->addWidget(widget);
        if (widget)
            dock.stack->setCurrentWidget(widget);
    }
    if (panels && m_setAside) {
        if (!m_window.restoreState(*std::exchange(m_setAside, std::nullopt)))
            resetArrangement();
        // An arrangement that was saved without these panels leaves them no place of their own.
        for (const Panel panel : {Panel::Flow, Panel::Profile, Panel::Run}) {
            if (QDockWidget* dock = at(panel).widget; dock->isHidden() && !dock->isFloating()
                && m_window.dockWidgetArea(dock) == m_window.dockWidgetArea(at(Panel::Search).widget))
                m_window.tabifyDockWidget(at(Panel::Search).widget, dock);
        }
    } else if (!panels && !m_setAside) {
        m_setAside = m_window.saveState();
        for (const Dock& dock : m_docks)
            dock.widget->hide();
    }
    m_panels = panels;
    tellPanels();
}

void Docks::tellPanels()
{
    for (const Dock& dock : m_docks) {
        if (m_panels)
            m_panels->setOpen(dock.panel, !dock.widget->isHidden());
    }
}

/// A panel's key first takes the focus there, and only then closes it.
bool Docks::eventFilter(QObject* watched, QEvent* event)
{
    const auto dock = std::ranges::find(m_docks, watched, &Dock::action);
    if (event->type() != QEvent::Shortcut || !dock->inFront || dock->widget->isAncestorOf(m_window.focusWidget()))
        return QObject::eventFilter(watched, event);
    bringUp(dock->panel, true);
    return true;
}

} // namespace scopelens
