#pragma once

#include "app/gui/common/preferences.h"
#include "app/gui/compare/prepared_comparison.h"
#include "views/widgets/job.h"

#include <QMainWindow>

class QLabel;
class QSplitter;

namespace scopelens {

class ActivityBar;
class ChangesPanel;
class ComparePane;
class LegendStrip;
class Messages;
class PictureController;
class PictureLink;
class ToolBar;
struct Divergence;
struct RunComparison;

/// Two models side by side, with the list of what changed. It deletes itself when it is closed.
class CompareWindow : public QMainWindow {
    Q_OBJECT

public:
    CompareWindow(Both<ComparedModel> models, PreferenceStore& preferences, QWidget* parent);
    ~CompareWindow() override;

    /// Null until the structure has been compared.
    PictureController* picture(Side side) const;
    /// Null likewise.
    const Comparison* comparison() const { return m_prepared.comparison.get(); }
    ToolBar& toolBar() const { return *m_toolBar; }
    Messages& messages() const { return *m_messages; }

protected:
    /// Above the summary.
    void addBanner(QWidget* banner);

private:
    void addActions();
    QWidget* makeHeader();
    void start();
    void fail(const QString& text, const Error& error);
    void showStructure(PreparedComparison prepared);
    void deepen();
    void showDeeper(PreparedComparison prepared);
    void removePanes();
    void showChange(const Change& change, const QString& position);
    void showFinding(Side side, const Finding& finding);
    void sayChangesAt(Side side, const Address& address);

    void exportPicture();
    void runBoth(const QStringList& feeds);
    /// With null, it shows the changes again.
    void showRuns(const std::shared_ptr<const RunComparison>& runs);
    void showDivergence(const Divergence& divergence);
    void follow();

    Both<ComparedModel> m_models;
    PreferenceStore& m_preferences;
    PreparedComparison m_prepared;
    Job m_comparing;
    Job m_exporting;
    Job m_running;
    std::shared_ptr<const RunComparison> m_runs;
    QAction* m_closeRuns = nullptr;

    ToolBar* m_toolBar;
    QLabel* m_summary;
    QLabel* m_caption;
    ActivityBar* m_activity;
    ChangesPanel* m_changes;
    QSplitter* m_splitter;
    LegendStrip* m_legend;
    Messages* m_messages;
    Both<ComparePane*> m_panes{};
    std::unique_ptr<PictureLink> m_link;
    QList<QAction*> m_pictureActions;
    QList<QAction*> m_stepActions;
};

} // namespace scopelens
