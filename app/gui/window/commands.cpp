#include "app/gui/window/commands.h"

#include "app/gui/common/tool_bar.h"
#include "app/gui/window/help.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/model_tab.h"
#include "app/gui/window/start_page.h"
#include "model/analysis/address/address.h"
#include "model/support/plain_text.h"
#include "views/widgets/inspector/tensor_sources.h"
#include "views/widgets/panels/findings_panel.h"
#include "views/widgets/panels/search_panel.h"
#include "views/widgets/widget_style.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenuBar>
#include <QTabWidget>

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

/// A command that always passes the same argument.
template <class Parameter, class Argument> auto calling(void (PictureController::*member)(Parameter), Argument argument)
{
    return [=](PictureController& picture) { (picture.*member)(argument); };
}

void copy(const QString& text)
{
    QApplication::clipboard()->setText(text);
}

bool hasSelection(PictureController& picture)
{
    return picture.selection().element != Element();
}

ValueId selectedValue(PictureController& picture)
{
    return valueOf(picture.resolved(), picture.selection().element);
}

bool hasValue(PictureController& picture)
{
    return static_cast<bool>(selectedValue(picture));
}

bool hasCluster(PictureController& picture)
{
    return !clustersOf(picture.resolved(), picture.selection()).empty();
}

ClusterKey selectedCluster(PictureController& picture)
{
    const auto clusters = clustersOf(picture.resolved(), picture.selection());
    return clusters.empty() ? clusterAt(picture.resolved(), picture.selection()) : clusters.front();
}

/// The cluster around the selection.
std::optional<Address> enclosing(PictureController& picture)
{
    const ClusterKey cluster = clusterAt(picture.resolved(), picture.selection());
    if (cluster.address() != picture.selection())
        return cluster.address();
    const auto parent = parentOf(picture.resolved(), cluster);
    return parent ? std::optional(parent->address()) : std::nullopt;
}

} // namespace

Commands::Commands(MainWindow& window) : QObject(&window), m_window(window), m_toolBar(new ToolBar(&window))
{
    window.addToolBar(m_toolBar);
    addFileMenu();
    addEditMenu();
    addGoMenu();
    addViewMenu();
    addRunMenu();
    m_toolBar->addSeparator();
    m_toolBar->add(m_run, "run", "Run");
    m_toolBar->add(m_compare, "compare", "Compare");
    m_toolBar->add(m_export, "export", "Export");
    addPanelsMenu();
    addHelpMenu();
}

QAction* Commands::add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void()>& run)
{
    QAction* action = menu->addAction(text, this, run);
    action->setShortcuts(keys);
    return action;
}

QAction* Commands::add(QMenu* menu, const QString& text, const Keys& keys,
    const std::function<void(PictureController&)>& run, const Condition& condition)
{
    QAction* action = add(menu, text, keys, [this, run] { run(*currentPicture()); });
    m_conditions.emplace_back(action, condition);
    return action;
}

PictureController* Commands::currentPicture() const
{
    return m_window.currentView() ? &m_window.currentView()->picture() : nullptr;
}

void Commands::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&File");
    m_toolBar->add(add(menu, "&Open…", keys(QKeySequence::Open), [this] { m_window.browse(); }), "open", "Open");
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
        add(examples, example.title, {}, [this, example] { m_window.openExample(example); });
    add(menu, "Open &Profile…", {}, [this](PictureController&) { m_window.browseForProfile(); });
    add(menu, "Re&load", keys(QKeySequence::Refresh, "Ctrl+R"),
        [this](PictureController&) { m_window.currentTab()->file().readAgain(); });
    addSwitch(menu, "Reload When the File C&hanges", {}, &Preferences::reloadOnChange);
    menu->addSeparator();
    m_compare =
        add(menu, "Compare &With…", keys("Ctrl+Shift+D"), [this](PictureController&) { m_window.browseToCompare(); });
    add(
        menu, "Compare With the Version &Before Reloading", {},
        [this](PictureController&) { m_window.compareWithEarlier(); },
        [](PictureController& picture) { return picture.document().earlier().has_value(); });
    addCopyMenu(menu->addMenu("Make a Cop&y"));
    menu->addSeparator();
    add(menu, "Export &SVG…", keys("Ctrl+Shift+E"), [this](PictureController&) { m_window.exportSvg(); });
    m_export = add(menu, "&Export…", keys("Ctrl+E"), [this](PictureController&) { m_window.exportWithOptions(); });
    menu->addSeparator();
    m_closeTab = add(menu, "&Close", keys(QKeySequence::Close, "Ctrl+W"),
        [this] { m_window.closeTab(m_window.tabs().currentIndex()); });
    add(menu, "&Quit", keys(QKeySequence::Quit, "Ctrl+Q"), [this] {
        m_window.close();
    })->setMenuRole(QAction::QuitRole);
}

void Commands::addCopyMenu(QMenu* menu)
{
    const auto make = [this](const CopyRequest& request) { m_window.currentTab()->makeCopy(request); };
    add(
        menu, "&Repair What Is Safe…", {}, [make](PictureController&) { make(copying::RepairAll{}); },
        [](PictureController& picture) {
            return std::ranges::any_of(picture.document().report()->findings, &Finding::safeRepair);
        });
    m_extract = add(
        menu, "&Extract as a Model…", {},
        [make](PictureController& picture) { make(copying::Extract{selectedCluster(picture)}); }, hasCluster);
    add(menu, "Remove the Decided &Ifs…", {}, [make](PictureController&) { make(copying::Specialize{}); });
    add(menu, "&Flatten Ifs and Loops…", {}, [make](PictureController&) { make(copying::Specialize{true}); });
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
        [](PictureController& picture) { copy(nameOf(picture.resolved(), picture.selection().element)); },
        hasSelection);
    add(menu, "Copy &Scope Id", keys("Ctrl+Alt+C"), [](PictureController& picture) {
        copy(plainText(clusterPath(picture.resolved(), clusterAt(picture.resolved(), picture.selection()))));
    });
    const auto copyTrace = [](PictureController& picture) { copy(captionOf(picture.trace(), picture.moment())); };
    const auto hasTrace = [](PictureController& picture) { return !picture.trace().caption.isEmpty(); };
    m_copyTrace = m_toolBar->withIcon(add(menu, "Copy &Trace", keys("Ctrl+Shift+C"), copyTrace, hasTrace), "copy");
    menu->addSeparator();
    const auto pin = [](PictureController& picture) { picture.document().notes().togglePin(selectedValue(picture)); };
    m_pin = m_toolBar->withIcon(add(menu, "&Pin Trace", keys("Ctrl+P"), pin, hasValue), "pin");
    m_pin->setCheckable(true);
    add(menu, "Add &Note…", keys("Ctrl+N"),
        [this](PictureController&) { m_window.docks().bringUp(Panel::Notes, true); });
    menu->addSeparator();
    m_contextActions = menu->actions().mid(firstInContext);
    addModelEdits(menu);
    menu->addSeparator();

    add(menu, "&Find…", keys(QKeySequence::Find), [this](PictureController&) {
        m_window.docks().bringUp(Panel::Search, true);
        qobject_cast<QLineEdit*>(m_window.currentView()->panels().search().focusProxy())->selectAll();
    });
    add(menu, "Find Ne&xt", keys(QKeySequence::FindNext),
        [this](PictureController&) { m_window.currentView()->panels().search().step(1); });
    add(menu, "Find Pre&vious", keys(QKeySequence::FindPrevious),
        [this](PictureController&) { m_window.currentView()->panels().search().step(-1); });
    add(menu, "&Explain an Error Message…", keys("Ctrl+Shift+V"), [this](PictureController&) {
        m_window.docks().bringUp(Panel::Findings, false);
        m_window.currentView()->panels().findings().askForError();
    });
}

void Commands::addGoMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Go");
    m_toolBar->addSeparator();
    m_toolBar->add(add(menu, "&Back", keys(QKeySequence::Back, "Alt+Left"), &PictureController::back,
                       [](PictureController& picture) { return picture.history().canGoBack(); }),
        "back");
    m_toolBar->add(add(menu, "&Forward", keys(QKeySequence::Forward, "Alt+Right"), &PictureController::forward,
                       [](PictureController& picture) { return picture.history().canGoForward(); }),
        "forward");
    add(
        menu, "Enclosing &Scope", keys("Alt+Up"),
        [](PictureController& picture) { picture.select(*enclosing(picture)); },
        [](PictureController& picture) { return enclosing(picture).has_value(); });
    menu->addSeparator();

    const auto hasReads = [](PictureController& picture) { return !picture.readPosition().reads.empty(); };
    m_nextRead = m_toolBar->withIcon(
        add(menu, "Ne&xt Read", keys("F4"), calling(&PictureController::stepRead, 1), hasReads), "next-read");
    m_previousRead = m_toolBar->withIcon(
        add(menu, "Prev&ious Read", keys("Shift+F4"), calling(&PictureController::stepRead, -1), hasReads),
        "previous-read");
    menu->addSeparator();

    const qsizetype firstInContext = menu->actions().size();
    add(
        menu, "&Definition and All Reads", keys("Ctrl+D"),
        [](PictureController& picture) { picture.select({selectedValue(picture), picture.selection().calls}); },
        hasValue);
    add(menu, "Highlight &Upstream", keys("Ctrl+U"), calling(&PictureController::highlightReach, true), hasValue);
    add(menu, "Highlight Do&wnstream", keys("Ctrl+Shift+U"), calling(&PictureController::highlightReach, false),
        hasValue);
    const auto canFocus = [](PictureController& picture) {
        const Element& element = picture.selection().element;
        return std::holds_alternative<NodeId>(element) || std::holds_alternative<ReadId>(element)
            || std::holds_alternative<ValueId>(element);
    };
    const auto canGrow = [canFocus](
                             PictureController& picture) { return picture.view().excerpt.focus || canFocus(picture); };
    add(menu, "F&ocus on Selection", keys("Ctrl+Shift+F"), &PictureController::focus, canFocus);
    add(menu, "Focus One Step Upstream", keys("Ctrl+Up"), calling(&PictureController::growFocus, true), canGrow);
    add(menu, "Focus One Step Downstream", keys("Ctrl+Down"), calling(&PictureController::growFocus, false), canGrow);
    add(
        menu, "View &Values…", keys("Ctrl+T"),
        [](PictureController& picture) { picture.viewValue(selectedValue(picture), picture.selection().calls); },
        [](PictureController& picture) {
            const ValueId value = selectedValue(picture);
            return value
                && (picture.resolved().model[value].tensor
                    || !sampledTensors(picture.moment(), value, picture.selection().calls).empty());
        });
    menu->addSeparator();
    m_contextActions += menu->actions().mid(firstInContext);

    m_clear = m_toolBar->withIcon(
        add(menu, "&Clear Selection, or Cancel", keys("Esc"),
            [this] {
                PictureController* picture = currentPicture();
                if (picture && !picture->layingOut().running() && !picture->document().runs().running().running()) {
                    picture->clear();
                    picture->canvas().setFocus();
                } else if (ModelTab* tab = m_window.currentTab()) {
                    tab->cancel();
                }
            }),
        "clear");
    add(menu, "To the &Picture", keys("F6"), [](PictureController& picture) { picture.canvas().setFocus(); });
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
    add(menu, "Zoom &In", keys(QKeySequence::ZoomIn, "Ctrl+="),
        [](PictureController& picture) { picture.canvas().zoomBy(zoomStep); });
    add(menu, "Zoom &Out", keys(QKeySequence::ZoomOut),
        [](PictureController& picture) { picture.canvas().zoomBy(1 / zoomStep); });
    m_toolBar->add(
        add(menu, "&Fit", keys("Ctrl+0"), [](PictureController& picture) { picture.canvas().fit(); }), "fit");
    menu->addSeparator();

    m_toolBar->add(add(menu, "Over&view", keys("Ctrl+Home"), &PictureController::showOverview), "overview");
    add(menu, "&Close All", keys("Ctrl+["), calling(&PictureController::setAllOpen, false));
    add(menu, "Open &All", keys("Ctrl+]"), calling(&PictureController::setAllOpen, true));
    QMenu* selection = menu->addMenu("S&election");
    add(selection, "Open or Close &Selection", keys("Ctrl+K"), &PictureController::toggleSelected, hasCluster);
    add(
        selection, "View &Alone", keys("Ctrl+L"),
        [](PictureController& picture) { picture.viewAlone(selectedCluster(picture)); }, hasSelection);
    add(
        selection, "Show &Whole Model", keys("Ctrl+Shift+L"), [](PictureController& picture) { picture.viewAlone({}); },
        [](PictureController& picture) { return picture.view().root || !picture.view().excerpt.empty(); });
    add(selection, "&Fold Arithmetic Again", keys("Ctrl+Shift+K"), &PictureController::refold,
        &PictureController::canRefold);
    m_contextActions += selection->actions();
    m_contextActions += {menu->addSeparator(), m_extract, m_export};
    addSwitches(menu);
}

void Commands::addRunMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Run");
    m_run = add(menu, "&Run", keys("F9"), [](PictureController& picture) { picture.document().run(); });
    add(menu, "Run With &Inputs…", keys("Shift+F9"), [this](PictureController&) { m_window.browseForInputs(); });
    add(
        menu, "Run With &Made-Up Inputs", {}, [](PictureController& picture) { picture.document().run({}, true); },
        [](PictureController& picture) { return !picture.document().runs().feeds().isEmpty(); });
    menu->addSeparator();
    for (const int direction : {1, -1}) {
        add(menu, direction > 0 ? "&Next Iteration" : "&Previous Iteration", keys(direction > 0 ? "Ctrl+." : "Ctrl+,"),
            calling(&PictureController::stepIteration, direction), [](PictureController& picture) {
                return picture.moment().run && picture.moment().loopToStep(picture.selection());
            });
    }
    add(menu, "&Go to the Failure or First NaN", keys("F8"), &PictureController::goToCulprit,
        [](PictureController& picture) { return picture.moment().run && culpritOf(*picture.moment().run); });
    add(
        menu, "&Close Run", {}, [](PictureController& picture) { picture.document().runs().show(nullptr); },
        [](PictureController& picture) { return picture.moment().run != nullptr; });
    menu->addSeparator();
    add(menu, "Choose &ONNX Runtime…", {}, [this] { m_window.browseForRuntime(); });
    addChoice(
        menu, "Use the &Default Runtime", {}, [](const Preferences& all) { return all.runtime.isEmpty(); },
        [](Preferences& all) { all.runtime.clear(); });
}

template <class IsOn, class Choose>
QAction* Commands::addChoice(QMenu* menu, const char* text, const Keys& keys, IsOn isOn, Choose choose)
{
    PreferenceStore& store = m_window.preferences();
    QAction* action = add(menu, text, keys, [&store, choose] {
        Preferences preferences = store.current();
        choose(preferences);
        store.set(preferences);
    });
    action->setCheckable(true);
    m_checks.emplace_back(action, [&store, isOn] { return isOn(store.current()); });
    return action;
}

template <class Holder> void Commands::addSwitch(QMenu* menu, const char* text, const Keys& keys, bool Holder::* member)
{
    const auto switchIn = [member](auto& preferences) -> auto& {
        if constexpr (std::is_same_v<Holder, DrawingOptions>)
            return preferences.drawing.*member;
        else
            return preferences.*member;
    };
    addChoice(menu, text, keys, switchIn, [switchIn](Preferences& all) { switchIn(all) = !switchIn(all); });
}

void Commands::addSwitches(QMenu* menu)
{
    QMenu* show = menu->addMenu("&Show");
    addSwitch(show, "All Ca&pture Lines", keys("Alt+1"), &Preferences::allCaptureLines);
    addSwitch(show, "Shapes and &Types on Edges", keys("Alt+2"), &DrawingOptions::showTypes);
    addSwitch(show, "&Node Names", keys("Alt+3"), &DrawingOptions::showNames);
    addSwitch(show, "Attri&butes", keys("Alt+Shift+A"), &DrawingOptions::showAttributes);
    addSwitch(show, "&Guess Roles from Names", keys("Alt+8"), &Preferences::guessRoles);
    show->addSeparator();
    addSwitch(show, "&Legend", keys("Alt+6"), &Preferences::legend);
    addSwitch(show, "&Minimap", keys("Alt+7"), &Preferences::minimap);

    QMenu* fold = menu->addMenu("Fol&d");
    addSwitch(fold, "Fold &Constants", keys("Alt+4"), &DrawingOptions::foldConstants);
    addSwitch(fold, "Fold &Shape Arithmetic", keys("Alt+Shift+S"), &DrawingOptions::foldShapes);
    m_shortLists = add(fold, "Shorten Long L&ists", keys("Alt+0"), [](PictureController& picture) {
        picture.setShortLists(!picture.view().shortLists || !picture.view().openLists.empty());
    });
    m_shortLists->setCheckable(true);
    addChoice(
        fold, "Flat Pict&ure", keys("Alt+9"), [](const Preferences& all) { return !all.drawing.groups; },
        [](Preferences& all) { all.drawing.groups = all.drawing.foldShapes = !all.drawing.groups; });

    addSwitch(menu, "Left to &Right", keys("Alt+5"), &DrawingOptions::leftToRight);
    QMenu* themes = menu->addMenu("T&heme");
    auto* group = new QActionGroup(themes);
    for (const auto& theme : {std::pair("Follow the &System", Appearance::System), {"&Light", Appearance::Light},
             {"&Dark", Appearance::Dark}}) {
        group->addAction(addChoice(
            themes, theme.first, {}, [theme](const Preferences& all) { return all.appearance == theme.second; },
            [theme](Preferences& all) { all.appearance = theme.second; }));
    }
}

void Commands::addPanelsMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Panels");
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(spacer);
    for (int index = 0; index < static_cast<int>(panelCount); ++index) {
        QAction* action = m_window.docks().action(static_cast<Panel>(index));
        action->setShortcut(QKeySequence("Ctrl+" + QString::number(index + 1)));
        menu->addAction(action);
        if (const auto panel = static_cast<Panel>(index);
            panel != Panel::Notes && panel != Panel::Outline && panel != Panel::Run)
            m_toolBar->add(action, action->text().toLower().replace(u' ', u'-'), action->text());
    }
    menu->addSeparator();
    add(menu, "Reset &Arrangement", {}, [this](PictureController&) { m_window.docks().resetArrangement(); });
}

void Commands::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu("&Help");
    add(menu, "&Keyboard Shortcuts", keys(QKeySequence::HelpContents, "F1"), [this] { showShortcuts(m_window); });
    add(menu, "&About Scopelens", {}, [this] { showAbout(m_window); })->setMenuRole(QAction::AboutRole);
}

void Commands::follow()
{
    PictureController* picture = currentPicture();
    for (const auto& [action, condition] : m_conditions)
        action->setEnabled(picture && (!condition || condition(*picture)));
    for (const auto& [action, isOn] : m_checks)
        action->setChecked(isOn());
    // The lowest severity is harmless, and would make a sound model look faulty.
    const auto isFault = [](const Finding& finding) { return finding.severity != Severity::Note; };
    const auto faults = picture ? std::ranges::count_if(picture->document().report()->findings, isFault) : 0;
    m_window.docks()
        .action(Panel::Findings)
        ->setIconText(faults == 0 ? "Findings" : "Findings " + QString::number(faults));
    const Report* report = picture ? picture->document().report().get() : nullptr;
    QAction* profile = m_window.docks().action(Panel::Profile);
    const bool applies = report && (report->profile || report->providers.areSeveral());
    if (!applies && profile->isChecked() && picture && picture->document().checked())
        profile->trigger(); // An empty panel would only take room.
    if (applies != profile->isVisible()) {
        profile->setVisible(applies);
        m_toolBar->fit(m_window.width());
    }
    m_closeTab->setEnabled(m_window.currentTab() != nullptr);
    m_shortLists->setChecked(picture && picture->view().shortLists && picture->view().openLists.empty());
    m_pin->setChecked(picture && picture->document().notes().pinned(selectedValue(*picture)));
    m_undo.setActiveStack(picture ? &picture->document().undoStack() : nullptr);
}

void Commands::showMenu(const Address& address, const QPoint& globalPosition)
{
    PictureController* picture = currentPicture();
    if (!picture)
        return;
    // A click beside everything keeps the trace, which the user may want to copy or export.
    if (address.element != Element() && address != picture->selection())
        picture->select(address, RevealPolicy::Never);
    auto* menu = new QMenu(&m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto usable = [](QList<QAction*> actions) {
        actions.removeIf([](const QAction* action) { return !action->isEnabled() && !action->isSeparator(); });
        return actions;
    };
    menu->addActions(usable(m_contextActions));
    auto* edits = new QMenu("Edit the Model", menu);
    edits->addActions(usable(m_editActions));
    if (!edits->isEmpty())
        menu->insertMenu(menu->actions().value(0), edits);
    menu->popup(globalPosition);
}

} // namespace scopelens
