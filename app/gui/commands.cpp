#include "app/gui/commands.h"

#include "app/gui/app_style.h"
#include "app/gui/document_view.h"
#include "app/gui/help.h"
#include "app/gui/main_window.h"
#include "app/gui/start_page.h"
#include "model/support/plain_text.h"
#include "views/diagram/instances.h"
#include "views/widgets/panels/findings_panel.h"
#include "views/widgets/panels/search_panel.h"
#include "views/widgets/widget_style.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr double zoomStep = 1.25;

/// The platform's keys, and `also` where the platform does not have it.
QList<QKeySequence> keys(QKeySequence::StandardKey standard, const char* also = nullptr)
{
    QList<QKeySequence> all = QKeySequence::keyBindings(standard);
    if (also) {
        all.removeAll(QKeySequence(also));
        all.prepend(QKeySequence(also));
    }
    return all;
}

QList<QKeySequence> keys(const char* text)
{
    return {QKeySequence(text)};
}

void copy(const QString& text)
{
    QApplication::clipboard()->setText(text);
}

bool hasSelection(Document& document)
{
    return document.selection().element != Element();
}

ValueId selectedValue(Document& document)
{
    return valueOf(document.resolved(), document.selection().element);
}

bool hasValue(Document& document)
{
    return static_cast<bool>(selectedValue(document));
}

ClusterKey selectedCluster(Document& document)
{
    const auto clusters = document.selectedClusters();
    return clusters.empty() ? clusterAt(document.resolved(), document.selection()) : clusters.front();
}

/// The cluster around the selection.
std::optional<ElementInstance> enclosing(Document& document)
{
    const ClusterKey cluster = clusterAt(document.resolved(), document.selection());
    if (instanceOf(cluster) != document.selection())
        return instanceOf(cluster);
    const auto parent = parentOf(document.resolved(), cluster);
    return parent ? std::optional(instanceOf(*parent)) : std::nullopt;
}

} // namespace

Commands::Commands(MainWindow& window) : QObject(&window), m_window(window), m_toolBar(window.addToolBar("Toolbar"))
{
    m_toolBar->setObjectName("Toolbar");
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({18, 18});
    m_toolBar->toggleViewAction()->setVisible(false);
    addFileMenu();
    addEditMenu();
    addGoMenu();
    addViewMenu();
    addPanelsMenu();
    addHelpMenu();
    m_toolBar->addSeparator();
    putOnToolBar(m_export, "export", "Export");
}

QAction* Commands::add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void()>& run)
{
    QAction* action = menu->addAction(text, this, run);
    action->setShortcuts(keys);
    return action;
}

QAction* Commands::add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void(Document&)>& run,
    const Condition& condition)
{
    QAction* action = add(menu, text, keys, [this, run] { run(*m_window.document()); });
    m_conditions.emplace_back(action, condition);
    return action;
}

QAction* Commands::withIcon(QAction* action, const QString& icon)
{
    m_icons.emplace_back(action, icon);
    action->setIconVisibleInMenu(false);
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(action->text().remove(u'&').remove(u'…') + " (" + key + ")");
    return action;
}

void Commands::putOnToolBar(QAction* action, const QString& icon, const QString& label)
{
    m_toolBar->addAction(withIcon(action, icon));
    if (!label.isEmpty()) {
        action->setIconText(label);
        m_labelled.append(static_cast<QToolButton*>(m_toolBar->widgetForAction(action)));
    }
}

void Commands::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&File");
    putOnToolBar(add(menu, "&Open…", keys(QKeySequence::Open), [this] { m_window.browse(); }), "open", "Open");
    QMenu* recent = menu->addMenu("Open &Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        const QStringList files = recentFiles();
        for (const QString& path : files)
            recent->addAction(withoutMnemonics(path), this, [this, path] { m_window.open(path); });
        recent->addSeparator();
        add(recent, "&Clear List", {}, [this] {
            clearRecentFiles();
            emit recentFilesCleared();
        })->setEnabled(!files.isEmpty());
    });
    QMenu* examples = menu->addMenu("Open E&xample");
    for (const Example& example : bundledExamples())
        add(examples, example.title, {}, [this, example] { m_window.open(example.path); });
    add(menu, "Re&load", keys(QKeySequence::Refresh, "Ctrl+R"),
        [](Document& document) { document.file().read(document.file().member()); });
    menu->addSeparator();
    add(menu, "Export &SVG…", keys("Ctrl+Shift+E"), [this](Document&) { m_window.exportSvg(); });
    m_export = add(menu, "&Export…", keys("Ctrl+E"), [this](Document&) { m_window.exportWithOptions(); });
    menu->addSeparator();
    m_closeTab = add(menu, "&Close", keys(QKeySequence::Close, "Ctrl+W"),
        [this] { m_window.closeTab(m_window.tabs().currentIndex()); });
    add(menu, "&Quit", keys(QKeySequence::Quit, "Ctrl+Q"), [this] {
        m_window.close();
    })->setMenuRole(QAction::QuitRole);
}

void Commands::addEditMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Edit");
    menu->addAction(m_undo.createUndoAction(this, "&Undo"));
    menu->actions().last()->setShortcuts(QKeySequence::Undo);
    menu->addAction(m_undo.createRedoAction(this, "&Redo"));
    menu->actions().last()->setShortcuts(keys(QKeySequence::Redo, "Ctrl+Shift+Z"));
    menu->addSeparator();

    const qsizetype firstInContext = menu->actions().size();
    add(
        menu, "&Copy Name", keys(QKeySequence::Copy),
        [](Document& document) { copy(nameOf(document.resolved(), document.selection().element)); }, hasSelection);
    add(menu, "Copy &Scope Id", keys("Ctrl+Alt+C"), [](Document& document) {
        copy(plainText(clusterPath(document.resolved(), clusterAt(document.resolved(), document.selection()))));
    });
    m_copyTrace = withIcon(
        add(
            menu, "Copy &Trace", keys("Ctrl+Shift+C"), [](Document& document) { copy(document.trace().caption); },
            [](Document& document) { return !document.trace().caption.isEmpty(); }),
        "copy");
    menu->addSeparator();
    m_pin = withIcon(
        add(
            menu, "&Pin Trace", keys("Ctrl+P"),
            [](Document& document) { document.notesController().togglePin(selectedValue(document)); }, hasValue),
        "pin");
    m_pin->setCheckable(true);
    add(menu, "Add &Note…", keys("Ctrl+N"), [this](Document&) { m_window.panels().bringUp(Panels::Notes, true); });
    menu->addSeparator();
    m_contextActions = menu->actions().mid(firstInContext);

    add(menu, "&Find…", keys(QKeySequence::Find), [this](Document&) {
        m_window.panels().bringUp(Panels::Search, true);
        qobject_cast<QLineEdit*>(m_window.panels().search().focusProxy())->selectAll();
    });
    add(menu, "Find Ne&xt", keys(QKeySequence::FindNext), [this](Document&) { m_window.panels().search().step(1); });
    add(menu, "Find Pre&vious", keys(QKeySequence::FindPrevious),
        [this](Document&) { m_window.panels().search().step(-1); });
    add(menu, "&Explain an Error Message…", keys("Ctrl+Shift+V"), [this](Document&) {
        m_window.panels().bringUp(Panels::Findings, false);
        m_window.panels().findings().askForError();
    });
}

void Commands::addGoMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Go");
    m_toolBar->addSeparator();
    putOnToolBar(add(menu, "&Back", keys(QKeySequence::Back, "Alt+Left"), &Document::back,
                     [](Document& document) { return document.history().canGoBack(); }),
        "back");
    putOnToolBar(add(menu, "&Forward", keys(QKeySequence::Forward, "Alt+Right"), &Document::forward,
                     [](Document& document) { return document.history().canGoForward(); }),
        "forward");
    add(
        menu, "Enclosing &Scope", keys("Alt+Up"), [](Document& document) { document.select(*enclosing(document)); },
        [](Document& document) { return enclosing(document).has_value(); });
    menu->addSeparator();

    const qsizetype firstInContext = menu->actions().size();
    add(
        menu, "&Definition and All Reads", keys("Ctrl+D"),
        [](Document& document) { document.select({selectedValue(document), document.selection().calls}); }, hasValue);
    add(
        menu, "Highlight &Upstream", keys("Ctrl+U"), [](Document& document) { document.highlightReach(true); },
        hasValue);
    add(
        menu, "Highlight Do&wnstream", keys("Ctrl+Shift+U"), [](Document& document) { document.highlightReach(false); },
        hasValue);
    const auto tensorOf = [](Document& document) {
        return hasValue(document) ? document.resolved().model[selectedValue(document)].tensor : TensorId();
    };
    add(
        menu, "View &Values…", keys("Ctrl+T"),
        [this, tensorOf](Document& document) {
            m_window.viewTensor(tensorOf(document), nameOf(document.resolved(), selectedValue(document)));
        },
        [tensorOf](Document& document) { return static_cast<bool>(tensorOf(document)); });
    menu->addSeparator();
    m_contextActions += menu->actions().mid(firstInContext);

    m_clear = withIcon(add(menu, "&Clear Selection, or Cancel", keys("Esc"),
                           [this] {
                               Document* document = m_window.document();
                               if (document && !document->layingOut()) {
                                   document->mark({});
                                   document->canvas().setFocus();
                               } else if (DocumentView* view = m_window.currentView()) {
                                   view->cancel();
                               }
                           }),
        "clear");
    add(menu, "To the &Picture", keys("F6"), [](Document& document) { document.canvas().setFocus(); });
    for (const int direction : {1, -1}) {
        add(menu, direction > 0 ? "&Next Model" : "P&revious Model", keys(direction > 0 ? "Ctrl+PgDown" : "Ctrl+PgUp"),
            [this, direction] {
                QTabWidget& tabs = m_window.tabs();
                tabs.setCurrentIndex((tabs.currentIndex() + direction + tabs.count()) % std::max(tabs.count(), 1));
            });
    }
}

void Commands::addViewMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&View");
    m_toolBar->addSeparator();
    putOnToolBar(add(menu, "Zoom &Out", keys(QKeySequence::ZoomOut),
                     [](Document& document) { document.canvas().zoomBy(1 / zoomStep); }),
        "zoom-out");
    putOnToolBar(add(menu, "Zoom &In", keys(QKeySequence::ZoomIn, "Ctrl+="),
                     [](Document& document) { document.canvas().zoomBy(zoomStep); }),
        "zoom-in");
    putOnToolBar(add(menu, "&Fit", keys("Ctrl+0"), [](Document& document) { document.canvas().fit(); }), "fit");
    add(menu, "Actual Si&ze", keys("Ctrl+9"),
        [](Document& document) { document.canvas().zoomBy(1 / document.canvas().camera().zoom); });
    menu->addSeparator();
    m_toolBar->addSeparator();
    putOnToolBar(add(menu, "&Close All Scopes", keys("Ctrl+["), [](Document& document) { document.setAllOpen(false); }),
        "close-all");
    putOnToolBar(add(menu, "Open &All Scopes", keys("Ctrl+]"), [](Document& document) { document.setAllOpen(true); }),
        "open-all");

    const qsizetype firstInContext = menu->actions().size();
    add(menu, "Open or Close &Selection", keys("Ctrl+K"), &Document::toggleSelected,
        [](Document& document) { return !document.selectedClusters().empty(); });
    add(
        menu, "&View Scope Alone", keys("Ctrl+L"),
        [](Document& document) { document.viewAlone(selectedCluster(document)); }, hasSelection);
    add(
        menu, "Show &Whole Model", keys("Ctrl+Shift+L"), [](Document& document) { document.viewAlone({}); },
        [](Document& document) { return document.view().root.has_value(); });
    menu->addSeparator();
    m_contextActions += menu->actions().mid(firstInContext);
    m_contextActions += m_export;
    m_shortLists = add(menu, "Shorten Long L&ists", keys("Alt+0"),
        [](Document& document) { document.setShortLists(!document.view().shortLists, document.selection()); });
    m_shortLists->setCheckable(true);
    addSwitches(menu);
}

void Commands::addSwitches(QMenu* menu)
{
    // With `fixed` the action chooses that value; without, it flips a switch.
    const auto addChoice = [this]<class Value>(QMenu* into, const char* text, const Keys& shortcut,
                               Value Preferences::* member, std::optional<Value> fixed = {}) {
        QAction* action = add(into, text, shortcut, [this, member, fixed] {
            Preferences preferences = m_window.preferences();
            preferences.*member = fixed.value_or(static_cast<Value>(preferences.*member == Value{}));
            m_window.setPreferences(preferences);
        });
        action->setCheckable(true);
        action->setChecked(m_window.preferences().*member == fixed.value_or(Value{1}));
        return action;
    };
    addChoice(menu, "All Ca&pture Lines", keys("Alt+1"), &Preferences::allCaptureLines);
    addChoice(menu, "&Types on Edges", keys("Alt+2"), &Preferences::showTypes);
    addChoice(menu, "&Node Names", keys("Alt+3"), &Preferences::showNames);
    addChoice(menu, "Fol&d Constants", keys("Alt+4"), &Preferences::foldConstants);
    addChoice(menu, "Left to &Right", keys("Alt+5"), &Preferences::leftToRight);
    addChoice(menu, "&Legend", keys("Alt+6"), &Preferences::legend);
    addChoice(menu, "&Minimap", keys("Alt+7"), &Preferences::minimap);
    menu->addSeparator();
    addChoice(menu, "&Guess Roles from Names", keys("Alt+8"), &Preferences::guessRoles);
    addChoice(menu, "R&eload When the File Changes", {}, &Preferences::reloadOnChange);
    QMenu* themes = menu->addMenu("T&heme");
    auto* group = new QActionGroup(themes);
    for (const auto& [text, appearance] : {std::pair("Follow the &System", Appearance::System),
             {"&Light", Appearance::Light}, {"&Dark", Appearance::Dark}})
        group->addAction(addChoice(themes, text, {}, &Preferences::appearance, std::optional(appearance)));
}

void Commands::addPanelsMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Panels");
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(spacer);
    for (int index = 0; index < Panels::Count; ++index) {
        QAction* action = m_window.panels().action(static_cast<Panels::Which>(index));
        action->setShortcut(QKeySequence("Ctrl+" + QString::number(index + 1)));
        menu->addAction(action);
        putOnToolBar(action, action->text().toLower(), action->text());
    }
    menu->addSeparator();
    add(menu, "Reset &Arrangement", {}, [this](Document&) { m_window.panels().resetArrangement(); });
}

void Commands::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Help");
    add(menu, "&Keyboard Shortcuts", keys(QKeySequence::HelpContents, "F1"), [this] { showShortcuts(m_window); });
    add(menu, "&About Scopelens", {}, [this] { showAbout(m_window); })->setMenuRole(QAction::AboutRole);
}

void Commands::follow()
{
    Document* document = m_window.document();
    for (const auto& [action, condition] : m_conditions)
        action->setEnabled(document && (!condition || condition(*document)));
    m_closeTab->setEnabled(m_window.currentView() != nullptr);
    m_shortLists->setChecked(document && document->view().shortLists);
    m_pin->setChecked(document && document->notesController().pinned(selectedValue(*document)));
    m_undo.setActiveStack(document ? &document->notesController().undoStack() : nullptr);
}

void Commands::paintIcons(bool dark)
{
    if (std::exchange(m_iconsDark, dark) == dark)
        return;
    for (const auto& [action, icon] : m_icons)
        action->setIcon(lineIcon(icon));
}

void Commands::fitToolBar(int width)
{
    constexpr int roomForCount = 30;
    for (const Qt::ToolButtonStyle style : {Qt::ToolButtonTextBesideIcon, Qt::ToolButtonIconOnly}) {
        for (QToolButton* button : m_labelled)
            button->setToolButtonStyle(style);
        // The toolbar's own hint lags behind until it is shown.
        int needed = roomForCount;
        for (QAction* action : m_toolBar->actions())
            needed +=
                std::max(0, m_toolBar->widgetForAction(action)->sizeHint().width()) + m_toolBar->layout()->spacing();
        if (needed <= width)
            return;
    }
}

void Commands::showMenu(const ElementInstance& instance, const QPoint& globalPosition)
{
    Document* document = m_window.document();
    if (!document)
        return;
    // A click beside everything keeps the trace, which the user may want to copy or export.
    if (instance.element != Element() && instance != document->selection())
        document->mark(instance);
    auto* menu = new QMenu(&m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action : m_contextActions) {
        if (action->isEnabled() || action->isSeparator())
            menu->addAction(action);
    }
    menu->popup(globalPosition);
}

} // namespace scopelens
