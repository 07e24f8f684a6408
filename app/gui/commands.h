#pragma once

#include <QKeySequence>
#include <QObject>
#include <QUndoGroup>

class QMenu;
class QToolBar;
class QToolButton;

namespace scopelens {

class PictureController;
class MainWindow;
struct ElementInstance;

/// Every action of the window, in its menus, on its toolbar and on its keys.
class Commands : public QObject {
    Q_OBJECT

public:
    explicit Commands(MainWindow& window);

    /// Enables what the current document and its selection allow.
    void follow();
    void paintIcons(bool dark);
    /// Drops the toolbar's labels where they would push buttons out of this width.
    void fitToolBar(int width);
    /// Selects the instance, and offers what can be done with it.
    void showMenu(const ElementInstance& instance, const QPoint& globalPosition);
    QList<QAction*> traceActions() const { return {m_previousRead, m_nextRead, m_pin, m_copyTrace, m_clear}; }

signals:
    void recentFilesCleared();

private:
    using Keys = QList<QKeySequence>;
    using Condition = std::function<bool(PictureController&)>;

    QAction* add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void()>& run);
    /// Enabled while the current document has a picture and meets the condition.
    QAction* add(QMenu* menu, const QString& text, const Keys& keys, const std::function<void(PictureController&)>& run,
        const Condition& condition = {});
    /// Null without a document.
    PictureController* currentPicture() const;
    QAction* withIcon(QAction* action, const QString& icon);
    void putOnToolBar(QAction* action, const QString& icon, const QString& label = {});

    void addFileMenu();
    void addEditMenu();
    void addGoMenu();
    void addViewMenu();
    void addSwitches(QMenu* menu);
    void addPanelsMenu();
    void addHelpMenu();

    MainWindow& m_window;
    QToolBar* m_toolBar;
    QUndoGroup m_undo;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_checks;
    std::vector<std::pair<QAction*, QString>> m_icons;
    QList<QToolButton*> m_labelled;
    std::optional<bool> m_iconsDark;
    QList<QAction*> m_contextActions;
    QAction* m_export = nullptr;
    QAction* m_closeTab = nullptr;
    QAction* m_shortLists = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_nextRead = nullptr;
    QAction* m_previousRead = nullptr;
    QAction* m_copyTrace = nullptr;
    QAction* m_clear = nullptr;
};

} // namespace scopelens
