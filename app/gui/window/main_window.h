#pragma once

#include "app/gui/common/preferences.h"
#include "app/gui/window/docks.h"
#include "model/analysis/types/assumptions.h"

#include <QMainWindow>

class QStackedWidget;
class QTabWidget;

namespace scopelens {

class Commands;
class CopyWindow;
class Document;
class DocumentView;
class Messages;
class ModelTab;
class StartPage;
struct ComparedModel;
struct Example;
struct PreparedCopy;

struct OpenOptions {
    QString member; ///< Which model to take from an archive.
    QString trace;
    QString scope;
    Assumptions assumptions;
    QString compareWith;
    QString profile;
    bool skipFirstRun = false;
    bool run = false;
};

/// The open models in tabs, or the start page, with the panels around them.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Goes to the model's tab where it is open already.
    void open(const QString& path, const OpenOptions& options = {});
    /// Models get tabs. A profile and inputs go to the last of them, or else to the current one, which then runs.
    void openAll(QStringList paths, const OpenOptions& options = {});
    void openExample(const Example& example);
    void browse();
    void browseForProfile();
    void browseForInputs();
    void browseForRuntime();
    /// The current model is the one before.
    void browseToCompare();
    void compareWithEarlier();
    /// The current model beside its file. With `saves`, it also asks where to save it.
    void showEdition(bool saves);
    void closeTab(int index);
    void exportSvg();
    void exportWithOptions();

    /// Null on the start page.
    ModelTab* currentTab() const;
    /// Null also while the current tab is loading.
    DocumentView* currentView() const;
    QTabWidget& tabs() const { return *m_tabs; }
    Docks& docks() { return m_docks; }
    PreferenceStore& preferences() { return m_preferences; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ModelTab* tabAt(int index) const;
    void retitleTabs();
    void connectView(ModelTab* tab, const OpenOptions& options);
    /// Once the current tab has its document. `what` is what the file is, for the complaint where there is no tab.
    void handToDocument(const QString& path, const char* what, const std::function<void(Document&)>& hand);
    void openProfile(const QString& path, bool skipFirstRun);
    void compare(const ModelTab& tab, const QString& path);
    CopyWindow* showCopy(const ComparedModel& original, const PreparedCopy& copy);
    bool mayDiscard(ModelTab* tab);
    void discard(ModelTab* tab);
    void applyTheme();
    void followCurrent();

    PreferenceStore m_preferences;
    Docks m_docks;

    QStackedWidget* m_pages;
    StartPage* m_start;
    QTabWidget* m_tabs;
    Messages* m_messages;
    Commands* m_commands;
};

} // namespace scopelens
