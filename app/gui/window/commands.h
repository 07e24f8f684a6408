#pragma once

#include "app/gui/view/document_view.h"
#include <QKeySequence>
#include <QObject>
#include <QUndoGroup>

class QMenu;

namespace scopelens {

class MainWindow;
class ToolBar;

/// Every action of the window, in its menus, on its toolbar and on its keys.
class Commands : public QObject {
    Q_OBJECT

public:
    explicit Commands(MainWindow& window);

    /// Enables what the current document and its selection allow.
    void follow();
    ToolBar& toolBar() const { return *m_toolBar; }
    /// Selects the address, and offers what can be done with it.
    void showMenu(const Address& address, const QPoint& globalPosition);
    StripActions stripActions() const
    {
        return {{m_previousRead, m_nextRead, m_pin, m_copyTrace, m_clear}, m_editionActions};
    }

signals:
    void recentFilesCleared();

private:
    using Keys = QList<QKeySequence>;
    using Condition = std::function<bool(PictureController&)>;

    QAction* add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void()>& run);
    /// Enabled while the current document has a picture and meets the condition.
    QAction* add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void(PictureController&)>& run,
        const Condition& condition = {});
    template <class IsOn, class Choose>
    QAction* addChoice(QMenu* menu, const char* text, const Keys& keys, IsOn isOn, Choose choose);
    template <class Holder> void addSwitch(QMenu* menu, const char* text, const Keys& keys, bool Holder::* member);
    /// Null without a document.
    PictureController* currentPicture() const;

    void addFileMenu();
    void addCopyMenu(QMenu* menu);
    void addEditMenu();
    void addModelEdits(QMenu* menu);
    void addGoMenu();
    void addViewMenu();
    void addRunMenu();
    void addSwitches(QMenu* menu);
    void addPanelsMenu();
    void addHelpMenu();

    MainWindow& m_window;
    ToolBar* m_toolBar;
    QUndoGroup m_undo;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_checks;
    QList<QAction*> m_contextActions;
    QList<QAction*> m_editActions;
    QList<QAction*> m_editionActions;
    QAction* m_compare = nullptr;
    QAction* m_run = nullptr;
    QAction* m_export = nullptr;
    QAction* m_extract = nullptr;
    QAction* m_closeTab = nullptr;
    QAction* m_shortLists = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_nextRead = nullptr;
    QAction* m_previousRead = nullptr;
    QAction* m_copyTrace = nullptr;
    QAction* m_clear = nullptr;
};

} // namespace scopelens
