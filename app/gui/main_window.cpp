#include "app/gui/main_window.h"

#include "app/gui/app_style.h"
#include "app/gui/commands.h"
#include "app/gui/document_view.h"
#include "app/gui/export_dialog.h"
#include "app/gui/start_page.h"
#include "views/widgets/inspector/tensor_view.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

#include <array>

namespace scopelens {
namespace {

constexpr auto geometryKey = "window/geometry";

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
    return event.modifiers() == Qt::ControlModifier && std::ranges::count(keys, event.key()) > 0;
}

/// Before any widget exists, which saves styling them all twice.
Preferences loadAndApplyStyle()
{
    const Preferences preferences = Preferences::load();
    applyAppStyle(preferences.dark(systemIsDark()));
    return preferences;
}

} // namespace

MainWindow::MainWindow()
    : m_preferences(loadAndApplyStyle()), m_systemIsDark(systemIsDark()), m_panels(*this, m_requests),
      m_pages(new QStackedWidget), m_start(new StartPage), m_tabs(new QTabWidget), m_messages(new Messages(m_pages)),
      m_commands(new Commands(*this))
{
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_tabs->setAccessibleName("Open models");
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setDrawBase(false);
    m_tabs->setMovable(true);
    m_tabs->tabBar()->setSelectionBehaviorOnRemove(QTabBar::SelectPreviousTab);
    m_tabs->setTabBarAutoHide(true);
    m_tabs->setElideMode(Qt::ElideMiddle);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_tabs);
    setCentralWidget(m_pages);
    if (!restoreGeometry(userSettings().value(geometryKey).toByteArray()))
        resizeWithinScreen(*this, {1440, 900});

    connect(m_start, &StartPage::browseRequested, this, &MainWindow::browse);
    connect(m_start, &StartPage::openRequested, this, [this](const QString& path) { open(path); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::followCurrent);
    connect(&m_panels, &Panels::menuRequested, m_commands, &Commands::showMenu);
    connect(m_commands, &Commands::recentFilesCleared, m_start, &StartPage::refresh);
    connect(&m_exporting, &Job::failed, this,
        [this](const QString& text) { m_messages->say({text, Severity::Error, "export"}); });
    watchSystemTheme(this, [this](bool dark) {
        m_systemIsDark = dark;
        applyPreferences();
    });
    connectRequests();
    qApp->installEventFilter(this);
    applyPreferences();
    followCurrent();
}

MainWindow::~MainWindow()
{
    // The tabs outlive the members, and must not call back into them as they go.
    qApp->removeEventFilter(this);
    m_tabs->disconnect(this);
    delete m_tabs;
}

void MainWindow::connectRequests()
{
    const auto forward = [this]<class... Arguments>(void (Requests::*request)(Arguments...), auto slot) {
        connect(&m_requests, request, this, [this, slot](Arguments... arguments) {
            if (Document* current = document())
                (current->*slot)(arguments...);
        });
    };
    forward(&Requests::select, &Document::select);
    forward(&Requests::selectReader, &Document::selectReader);
    forward(&Requests::highlight, &Document::highlight);
    forward(&Requests::toggle, &Document::toggleAndShow);
    forward(&Requests::viewAlone, &Document::viewAlone);
    connect(&m_requests, &Requests::viewTensor, this, &MainWindow::viewTensor);
}

DocumentView* MainWindow::viewAt(int index) const
{
    return qobject_cast<DocumentView*>(m_tabs->widget(index));
}

DocumentView* MainWindow::currentView() const
{
    return viewAt(m_tabs->currentIndex());
}

Document* MainWindow::document() const
{
    DocumentView* view = currentView();
    return view && view->document().report() ? &view->document() : nullptr;
}

void MainWindow::open(const QString& path, const OpenOptions& options)
{
    const QFileInfo file(path);
    for (int index = 0; index < m_tabs->count(); ++index) {
        const ModelFile& other = viewAt(index)->document().file();
        if (other.path() == file.absoluteFilePath() && other.member() == options.member) {
            m_tabs->setCurrentIndex(index);
            return;
        }
    }
    auto* view = new DocumentView(file.absoluteFilePath(), m_requests, m_commands->traceActions());
    view->setPreferences(m_preferences, m_preferences.dark(m_systemIsDark));
    connectView(view, options);
    view->document().file().read(options.member);
    m_messages->say({.topic = file.absoluteFilePath()});
    const int index = m_tabs->addTab(view, withoutMnemonics(file.fileName()));
    QToolButton* close = closeButton("Close " + file.fileName());
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, view, [this, view] { closeTab(m_tabs->indexOf(view)); });
    m_tabs->tabBar()->setTabButton(index, QTabBar::RightSide, close);
    m_tabs->setTabToolTip(index, plainToolTip(file.absoluteFilePath()));

    m_tabs->setCurrentIndex(index);
    view->setFocus();
}

void MainWindow::connectView(DocumentView* view, const OpenOptions& options)
{
    Document* opened = &view->document();
    connect(view, &DocumentView::abandoned, this, [this, view] { discard(view); });
    connect(opened, &Document::message, m_messages, &Messages::say);
    connect(&opened->canvas(), &Canvas::menuRequested, m_commands, &Commands::showMenu);
    connect(opened, &Document::changed, this, [this, view] {
        if (view == currentView())
            followCurrent();
    });
    connect(opened, &Document::opened, this, [opened, options] {
        if (QFileInfo(opened->file().path()).isNativePath())
            addRecentFile(opened->file().path());
        opened->goTo(options.trace, options.scope);
    });
    connect(opened, &Document::errorsFound, this, [this, view] {
        if (view == currentView())
            m_panels.bringUp(Panels::Findings, false);
    });
    connect(&opened->file(), &ModelFile::memberNeeded, view,
        [this, view](const QStringList& members) { askForMember(view, members); });
    connect(&opened->file(), &ModelFile::failed, this, [this, view, opened](const QString& text) {
        const QString& path = opened->file().path();
        if (opened->report()) {
            m_messages->say({text + "\nThe model stays open as it was last read.", Severity::Warning, path});
        } else {
            m_messages->say({text, Severity::Error, path});
            discard(view);
        }
    });
}

void MainWindow::askForMember(DocumentView* view, const QStringList& members)
{
    auto* dialog = new QInputDialog(view);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QFileInfo(view->document().file().path()).fileName());
    dialog->setLabelText("This archive holds several models. Which one do you want to open?");
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(members);
    connect(dialog, &QInputDialog::textValueSelected, view,
        [view](const QString& member) { view->document().file().read(member); });
    connect(dialog, &QDialog::rejected, view, &DocumentView::cancel);
    dialog->open();
}

void MainWindow::browse()
{
    auto* dialog = new QFileDialog(this, "Open Model", QFileInfo(recentFiles().value(0)).path(),
        "Models (*.onnx *.pb *.onnxtxt *.onnxtext *.txtpb *.textproto *.prototxt *.pbtxt *.json *.onnxjson *.gz "
        "*.zip);;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) {
        for (const QString& path : paths)
            open(path);
    });
    dialog->open();
}

bool MainWindow::mayDiscard(DocumentView* view)
{
    if (!view->document().notesController().unsaved())
        return true;
    QMessageBox question(QMessageBox::Warning, "Unsaved Notes",
        "The notes on " + view->document().file().path() + " could not be saved. Close it and lose them?",
        QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Discard;
}

void MainWindow::closeTab(int index)
{
    if (DocumentView* view = viewAt(index); view && mayDiscard(view)) {
        m_messages->dismissAbout(view->document().file().path());
        discard(view);
    }
}

void MainWindow::discard(DocumentView* view)
{
    m_tabs->removeTab(m_tabs->indexOf(view));
    view->deleteLater();
}

void MainWindow::exportSvg()
{
    Scene scene = document()->canvas().scene();
    scene.selection = {};
    const QFileDialog* dialog = askForExportPath(this, document()->file().path(), "svg");
    connect(dialog, &QFileDialog::fileSelected, this, [this, scene](const QString& path) {
        startExport(m_exporting, scene, path, {}, [this](const Message& outcome) { m_messages->say(outcome); });
    });
}

void MainWindow::exportWithOptions()
{
    auto* dialog = new ExportDialog(*document(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExportDialog::message, m_messages, &Messages::say);
    dialog->open();
}

void MainWindow::viewTensor(TensorId tensor, const QString& name)
{
    const auto& resolved = document()->report()->resolved;
    auto* view = new TensorView({resolved, &resolved->model}, tensor, name, currentView());
    view->setAttribute(Qt::WA_DeleteOnClose);
    view->show();
}

void MainWindow::setPreferences(const Preferences& preferences)
{
    m_preferences = preferences;
    preferences.save();
    applyPreferences();
}

void MainWindow::applyPreferences()
{
    const bool dark = m_preferences.dark(m_systemIsDark);
    applyAppStyle(dark);
    m_commands->paintIcons(dark);
    for (int index = 0; index < m_tabs->count(); ++index)
        viewAt(index)->setPreferences(m_preferences, dark);
}

void MainWindow::followCurrent()
{
    DocumentView* view = currentView();
    if (!view)
        m_start->refresh();
    m_pages->setCurrentWidget(view ? static_cast<QWidget*>(m_tabs) : m_start);
    m_messages->raise();
    // "[*]" is the title's marker for unsaved changes, unless it is doubled.
    setWindowTitle(view ? QFileInfo(view->document().file().path()).fileName().replace("[*]", "[*][*]") + " – Scopelens"
                        : "Scopelens");
    m_panels.follow(view ? &view->document() : nullptr);
    m_commands->follow();
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    m_commands->fitToolBar(width());
    QMainWindow::resizeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (!mayDiscard(viewAt(index))) {
            event->ignore();
            return;
        }
    }
    userSettings().setValue(geometryKey, saveGeometry());
    m_panels.saveArrangement();
    event->accept();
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
    for (const QString& path : filesIn(*event->mimeData()))
        open(path);
}

/// The mouse's back and forward buttons, and the menus' keys, work over every part of the window.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    const bool pressed = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const bool overrides = event->type() == QEvent::ShortcutOverride;
    if ((!pressed && !overrides) || !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != this
        || !document())
        return QMainWindow::eventFilter(watched, event);
    if (overrides)
        return isEmacsKey(*static_cast<QKeyEvent*>(event));
    const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
    if (button == Qt::BackButton)
        document()->back();
    else if (button == Qt::ForwardButton)
        document()->forward();
    return button == Qt::BackButton || button == Qt::ForwardButton;
}

} // namespace scopelens
