#include "app/gui/window/main_window.h"

#include "app/gui/common/app_style.h"
#include "app/gui/common/tool_bar.h"
#include "app/gui/compare/compare_window.h"
#include "app/gui/copy/copy_window.h"
#include "app/gui/view/export_dialog.h"
#include "app/gui/window/commands.h"
#include "app/gui/window/model_tab.h"
#include "app/gui/window/start_page.h"
#include "app/gui/window/tab_titles.h"
#include "model/profile/profile_reader.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QDropEvent>
#include <QInputDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>
#include <QToolButton>

#include <QPushButton>
#include <QRegularExpression>
#include <array>

namespace scopelens {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto modelFilter = "Models (*.onnx *.ort *.pb *.onnxtxt *.onnxtext *.txtpb *.textproto *.prototxt *.pbtxt "
                             "*.json *.onnxjson *.gz *.tgz *.tar *.zip)";

QStringList filesIn(const QMimeData& dropped)
{
    QStringList files;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            files.append(url.toLocalFile());
    }
    return files;
}

/// On X11 a text box takes these for editing, though few people expect it to.
bool isEmacsKey(const QKeyEvent& event)
{
    constexpr std::array keys{Qt::Key_D, Qt::Key_E, Qt::Key_K, Qt::Key_U};
    return event.modifiers() == Qt::ControlModifier && contains(keys, event.key());
}

/// Before the window's children exist, which saves styling them all twice.
QMainWindow& styled(QMainWindow& window, const PreferenceStore& preferences)
{
    applyAppStyle(preferences.dark());
    return window;
}

} // namespace

MainWindow::MainWindow()
    : m_preferences(systemIsDark()), m_docks(styled(*this, m_preferences)), m_pages(new QStackedWidget),
      m_start(new StartPage), m_tabs(new QTabWidget), m_messages(new Messages(m_pages)), m_commands(new Commands(*this))
{
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_tabs->setAccessibleName("Open models");
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setDrawBase(false);
    m_tabs->setMovable(true);
    m_tabs->tabBar()->setSelectionBehaviorOnRemove(QTabBar::SelectPreviousTab);
    m_tabs->setTabBarAutoHide(true);
    // Many tabs scroll; squeezed, they would all read alike.
    m_tabs->setElideMode(Qt::ElideNone);
    m_tabs->setUsesScrollButtons(true);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_tabs);
    setCentralWidget(m_pages);
    if (!restoreGeometry(userSettings().value(geometryKey).toByteArray())) {
        constexpr QSize wanted(1440, 900);
        resizeWithinScreen(*this, wanted);
        if (height() < wanted.height() && width() < wanted.width())
            setWindowState(Qt::WindowMaximized);
    }

    connect(m_start, &StartPage::browseRequested, this, &MainWindow::browse);
    connect(m_start, &StartPage::openRequested, this, [this](const QString& path) { open(path); });
    connect(m_start, &StartPage::exampleRequested, this, &MainWindow::openExample);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::followCurrent);
    connect(m_commands, &Commands::recentFilesCleared, m_start, &StartPage::refresh);
    connect(&m_preferences, &PreferenceStore::changed, this, &MainWindow::applyTheme);
    watchSystemTheme(this, [this](bool dark) { m_preferences.setSystemIsDark(dark); });
    qApp->installEventFilter(this);
    applyTheme();
    followCurrent();
}

MainWindow::~MainWindow()
{
    // The tabs outlive the members, and must not call back into them as they go.
    qApp->removeEventFilter(this);
    m_tabs->disconnect(this);
    m_docks.show(nullptr);
    qDeleteAll(findChildren<CompareWindow*>());
    delete m_tabs;
}

ModelTab* MainWindow::tabAt(int index) const
{
    return qobject_cast<ModelTab*>(m_tabs->widget(index));
}

ModelTab* MainWindow::currentTab() const
{
    return tabAt(m_tabs->currentIndex());
}

DocumentView* MainWindow::currentView() const
{
    return currentTab() ? currentTab()->view() : nullptr;
}

void MainWindow::open(const QString& path, const OpenOptions& options)
{
    const QFileInfo file(path);
    for (int index = 0; index < m_tabs->count(); ++index) {
        const ModelFile& other = tabAt(index)->file();
        if (other.path() == file.absoluteFilePath() && other.member() == options.member) {
            m_tabs->setCurrentIndex(index);
            if (tabAt(index)->view() && !options.compareWith.isEmpty())
                compare(*tabAt(index), options.compareWith);
            return;
        }
    }
    auto* tab = new ModelTab(file.absoluteFilePath(), m_preferences, m_commands->stripActions());
    connect(tab, &ModelTab::abandoned, this, [this, tab] { discard(tab); });
    connect(tab, &ModelTab::message, m_messages, &Messages::say);
    connect(tab, &ModelTab::copyMade, this, &MainWindow::showCopy);
    connect(tab, &ModelTab::opened, this, [this, tab, options] { connectView(tab, options); });
    connect(&tab->file(), &ModelFile::memberNeeded, tab, [tab](const QStringList& members) {
        const QInputDialog* dialog = askForMember(tab, tab->file().path(), members);
        connect(dialog, &QInputDialog::textValueSelected, &tab->file(), &ModelFile::read);
        connect(dialog, &QDialog::rejected, tab, &ModelTab::cancel);
    });
    tab->file().read(options.member);
    m_messages->say({.file = file.absoluteFilePath()});
    const int index = m_tabs->addTab(tab, {});
    retitleTabs();
    QToolButton* close = closeButton("Close " + file.fileName());
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, tab, [this, tab] { closeTab(m_tabs->indexOf(tab)); });
    m_tabs->tabBar()->setTabButton(index, QTabBar::RightSide, close);
    m_tabs->setTabToolTip(index, plainToolTip(file.absoluteFilePath()));
    m_tabs->setCurrentIndex(index);
}

void MainWindow::openAll(QStringList paths, const OpenOptions& options)
{
    const QStringList feeds = paths.filter(QRegularExpression(R"(\.np[yz]$)"));
    paths.removeIf([&](const QString& path) { return feeds.contains(path); });
    const auto profiles = std::ranges::stable_partition(paths, std::not_fn(isProfile));
    for (const QString& path : std::ranges::subrange(paths.begin(), profiles.begin()))
        open(path, options);
    if (const QString profile = profiles.empty() ? options.profile : profiles.back(); !profile.isEmpty())
        openProfile(profile, options.skipFirstRun);
    if (!feeds.isEmpty() || options.run)
        handToDocument(feeds.value(0), " holds inputs.", [feeds](Document& document) { document.run(feeds); });
}

void MainWindow::openExample(const Example& example)
{
    openAll({example.path}, {.compareWith = example.compareWith, .profile = example.profile, .run = example.run});
}

void MainWindow::handToDocument(const QString& path, const char* what, const std::function<void(Document&)>& hand)
{
    ModelTab* tab = currentTab();
    const auto handOver = [tab, hand] { hand(tab->view()->picture().document()); };
    if (!tab)
        m_messages->say({path + what + " Open its model first.", Severity::Warning, path});
    else if (tab->view())
        handOver();
    else
        connect(tab, &ModelTab::opened, this, handOver);
}

void MainWindow::openProfile(const QString& path, bool skipFirstRun)
{
    handToDocument(path, " is a profile.", [=](Document& document) { document.openProfile(path, skipFirstRun); });
}

void MainWindow::browseForInputs()
{
    Document* document = &currentView()->picture().document();
    connect(askForInputs(this, document->path()), &QFileDialog::filesSelected, document,
        [document](const QStringList& paths) { document->run(paths); });
}

void MainWindow::browseForRuntime()
{
    const QFileDialog* dialog =
        askToOpen(this, "Choose ONNX Runtime", m_preferences.current().runtime, "ONNX Runtime (*onnxruntime*.so*)");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        Preferences preferences = m_preferences.current();
        preferences.runtime = path;
        m_preferences.set(preferences);
    });
}

void MainWindow::browseForProfile()
{
    const QFileDialog* dialog =
        askToOpen(this, "Open Profile", currentTab()->file().path(), "Profiles of ONNX Runtime (*.json)");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { openProfile(path, false); });
}

void MainWindow::retitleTabs()
{
    QStringList paths;
    for (int index = 0; index < m_tabs->count(); ++index) {
        const ModelFile& file = tabAt(index)->file();
        paths.append(file.member().isEmpty() ? file.path() : file.path() + u'/' + file.member());
    }
    for (int index = 0; const QString& title : tabTitles(paths))
        m_tabs->setTabText(index++, withoutMnemonics(title));
}

void MainWindow::connectView(ModelTab* tab, const OpenOptions& options)
{
    PictureController& picture = tab->view()->picture();
    connect(&picture.canvas(), &Canvas::menuRequested, m_commands, &Commands::showMenu);
    connect(&tab->view()->panels(), &DocumentPanels::menuRequested, m_commands, &Commands::showMenu);
    connect(&picture, &PictureController::changed, m_commands, &Commands::follow);
    const auto bringingUp = [this, tab](Panel panel) {
        return [this, tab, panel] {
            if (tab == currentTab())
                m_docks.bringUp(panel, false);
        };
    };
    connect(&picture.document(), &Document::errorsFound, this, bringingUp(Panel::Findings));
    connect(&picture.document(), &Document::profileShown, this, bringingUp(Panel::Profile));
    connect(&picture.document().runs(), &RunController::finished, this, bringingUp(Panel::Run));
    connect(&tab->view()->panels(), &DocumentPanels::inputsRequested, this, &MainWindow::browseForInputs);
    connect(tab->view(), &DocumentView::panelRequested, this, [this](Panel panel) { m_docks.bringUp(panel, true); });
    picture.document().assume(options.assumptions);
    if (QFileInfo(tab->file().path()).isNativePath())
        addRecentFile(tab->file().path());
    if (tab == currentTab()) {
        followCurrent();
        tab->setFocus();
    }
    retitleTabs();
    if (!options.compareWith.isEmpty())
        compare(*tab, options.compareWith);
    // Once the canvas has its size, which decides how a trace is framed.
    QTimer::singleShot(0, &picture, [&picture, options] { picture.goTo(options.trace, options.scope); });
}

void MainWindow::browse()
{
    const QFileDialog* dialog =
        askToOpen(this, "Open Model", recentFiles().value(0), modelFilter, QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) { openAll(paths); });
}

void MainWindow::browseToCompare()
{
    ModelTab* tab = currentTab();
    const QFileDialog* dialog = askToOpen(this, "Compare With", tab->file().path(), modelFilter);
    connect(dialog, &QFileDialog::fileSelected, tab, [this, tab](const QString& path) { compare(*tab, path); });
}

void MainWindow::compare(const ModelTab& tab, const QString& path)
{
    Both<ComparedModel> models{tab.forComparison(), {QFileInfo(path).absoluteFilePath()}};
    models[After].title = QFileInfo(path).fileName();
    if (models[Before].title == models[After].title) {
        const QStringList titles = tabTitles({models[Before].path, models[After].path});
        for (const Side side : bothSides)
            models[side].title = titles[side];
    }
    (new CompareWindow(std::move(models), m_preferences, this))->show();
}

void MainWindow::compareWithEarlier()
{
    const ComparedModel now = currentTab()->forComparison();
    if (const auto& earlier = currentView()->picture().document().earlier())
        (new CompareWindow(
             {ComparedModel{now.path, now.member, now.title + ", as it was", earlier->report, earlier->fingerprints},
                 now},
             m_preferences, this))
            ->show();
}

void MainWindow::showEdition(bool saves)
{
    Document* document = &currentView()->picture().document();
    const EditionPointer edition = document->edits().shown();
    ComparedModel original = currentTab()->forComparison();
    original.title = QFileInfo(original.path).fileName();
    original.report = edition->copy.original;
    CopyWindow* window = showCopy(original, {edition->copy, "edited copy", "edited", {Model::main}});
    connect(window, &CopyWindow::saved, document, [document, edition] {
        document->edits().markSaved(edition);
        emit document->changed();
    });
    if (saves)
        window->askForPath();
}

CopyWindow* MainWindow::showCopy(const ComparedModel& original, const PreparedCopy& copy)
{
    const auto openModels = [this] {
        std::vector<std::shared_ptr<const Model>> models;
        for (DocumentView* view : findChildren<DocumentView*>())
            models.emplace_back(view->picture().document().report(), &view->picture().resolved().model);
        return models;
    };
    auto* window = new CopyWindow(original, copy, openModels, m_preferences, this);
    connect(window, &CopyWindow::openRequested, this, [this](const QString& path) { open(path); });
    window->show();
    return window;
}

bool MainWindow::mayDiscard(ModelTab* tab)
{
    Document* document = tab->view() ? &tab->view()->picture().document() : nullptr;
    const bool hasEdits = document && document->edits().hasUnsaved();
    const bool hasNotes = document && document->notes().unsaved();
    if (!hasEdits && !hasNotes)
        return true;
    const QString path = tab->file().path();
    QMessageBox question(QMessageBox::Warning, hasEdits ? "Unsaved Edits" : "Unsaved Notes",
        (hasEdits ? "The edits of " + path + " are not saved in a copy. " : QString())
            + (hasNotes ? "The notes on " + path + " could not be saved. " : QString()) + "Close it and lose them?",
        QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    const QPushButton* save = hasEdits ? question.addButton("Save Copy…", QMessageBox::ActionRole) : nullptr;
    const bool discards = question.exec() == QMessageBox::Discard;
    if (save && question.clickedButton() == save) {
        m_tabs->setCurrentWidget(tab);
        showEdition(true);
    }
    return discards;
}

void MainWindow::closeTab(int index)
{
    if (ModelTab* tab = tabAt(index); tab && mayDiscard(tab)) {
        m_messages->dismissAbout(tab->file().path());
        discard(tab);
    }
}

void MainWindow::discard(ModelTab* tab)
{
    // Until it is deleted, its jobs may still deliver.
    tab->disconnect(this);
    tab->disconnect(m_messages);
    m_tabs->removeTab(m_tabs->indexOf(tab));
    retitleTabs();
    tab->deleteLater();
}

void MainWindow::exportSvg()
{
    const PictureController& picture = currentView()->picture();
    SceneRequest request = picture.request();
    request.selection = {};
    const Scene scene = makeScene(request, picture.canvas().scene().diagram, picture.document().report());
    const QFileDialog* dialog = askForExportPath(this, picture.document().path(), "svg");
    connect(dialog, &QFileDialog::fileSelected, this, [this, scene](const QString& path) {
        // A job each, so that none cancels another.
        auto* job = new Job(this);
        const auto finish = [this, job](const Message& outcome) {
            m_messages->say(outcome);
            job->deleteLater();
        };
        connect(
            job, &Job::failed, this, [finish, path](const QString& text) { finish({text, Severity::Error, path}); });
        startExport(*job, scene, path, {}, finish);
    });
}

void MainWindow::exportWithOptions()
{
    auto* dialog = new ExportDialog(currentView()->picture(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExportDialog::message, m_messages, &Messages::say);
    dialog->open();
}

void MainWindow::applyTheme()
{
    applyAppStyle(m_preferences.dark());
    m_commands->toolBar().paintIcons(m_preferences.dark());
    m_commands->follow();
}

void MainWindow::followCurrent()
{
    ModelTab* tab = currentTab();
    if (!tab)
        m_start->refresh();
    m_pages->setCurrentWidget(tab ? static_cast<QWidget*>(m_tabs) : m_start);
    m_messages->raise();
    // "[*]" is the title's marker for unsaved changes, unless it is doubled.
    setWindowTitle(
        tab ? QFileInfo(tab->file().path()).fileName().replace("[*]", "[*][*]") + " – Scopelens" : "Scopelens");
    m_docks.show(currentView() ? &currentView()->panels() : nullptr);
    m_commands->follow();
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    m_commands->toolBar().fit(width());
    QMainWindow::resizeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    bool stays = std::ranges::any_of(
        findChildren<CopyWindow*>(), [this](CopyWindow* copy) { return copy->closeWhenSaved(this); });
    for (int index = 0; !stays && index < m_tabs->count(); ++index)
        stays = !mayDiscard(tabAt(index));
    event->setAccepted(!stays);
    if (stays)
        return;
    userSettings().setValue(geometryKey, saveGeometry());
    m_docks.saveArrangement();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!filesIn(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction); // A file manager may delete what was "moved".
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openAll(filesIn(*event->mimeData()));
}

/// The mouse's back and forward buttons, and the menus' keys, work over every part of the window.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    const bool pressed = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const bool overrides = event->type() == QEvent::ShortcutOverride;
    if ((!pressed && !overrides) || !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != this
        || !currentView())
        return QMainWindow::eventFilter(watched, event);
    if (overrides)
        return isEmacsKey(*static_cast<QKeyEvent*>(event));
    const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
    if (button == Qt::BackButton)
        currentView()->picture().back();
    else if (button == Qt::ForwardButton)
        currentView()->picture().forward();
    return button == Qt::BackButton || button == Qt::ForwardButton;
}

} // namespace scopelens
