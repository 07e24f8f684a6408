#pragma once

#include "app/gui/panels.h"
#include "app/gui/preferences.h"
#include "views/widgets/job.h"
#include "views/widgets/requests.h"

#include <QMainWindow>

class QStackedWidget;
class QTabWidget;

namespace scopelens {

class Commands;
class Document;
class DocumentView;
class Messages;
class StartPage;

struct OpenOptions {
    QString member; ///< Which model to take from an archive.
    QString trace;
    QString scope;
};

/// The open models in tabs, or the start page, with the panels around them.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Goes to the model's tab where it is open already.
    void open(const QString& path, const OpenOptions& options = {});
    void browse();
    void closeTab(int index);
    void exportSvg();
    void exportWithOptions();
    void viewTensor(TensorId tensor, const QString& name);

    /// Null on the start page.
    DocumentView* currentView() const;
    /// Null also until the current tab has a picture.
    Document* document() const;
    QTabWidget& tabs() const { return *m_tabs; }
    Panels& panels() { return m_panels; }
    const Preferences& preferences() const { return m_preferences; }
    void setPreferences(const Preferences& preferences);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    DocumentView* viewAt(int index) const;
    void connectRequests();
    void connectView(DocumentView* view, const OpenOptions& options);
    void askForMember(DocumentView* view, const QStringList& members);
    bool mayDiscard(DocumentView* view);
    void discard(DocumentView* view);
    void applyPreferences();
    void followCurrent();

    Preferences m_preferences;
    bool m_systemIsDark;
    Requests m_requests;
    Panels m_panels;
    Job m_exporting;

    QStackedWidget* m_pages;
    StartPage* m_start;
    QTabWidget* m_tabs;
    Messages* m_messages;
    Commands* m_commands;
};

} // namespace scopelens
