#pragma once

#include "app/gui/compare/compare_window.h"
#include "app/gui/copy/prepared_copy.h"

#include <QPointer>

class QPushButton;

namespace scopelens {

/// Shows a copy beside its original, says what was done, and saves it when asked.
class CopyWindow : public CompareWindow {
    Q_OBJECT

public:
    using OpenModels = std::function<std::vector<std::shared_ptr<const Model>>()>;

    /// `openModels` are those whose files must not be replaced.
    CopyWindow(const ComparedModel& original, const PreparedCopy& prepared, OpenModels openModels,
        PreferenceStore& preferences, QWidget* parent);
    ~CopyWindow() override;

    /// Where a copy is being saved, closes `window` once that has succeeded, and returns true.
    bool closeWhenSaved(QWidget* window);
    void askForPath();

signals:
    void openRequested(const QString& path);
    void saved();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeBanner();
    void save(const QString& path);
    void followSaving();

    Copy m_copy;
    QString m_path; ///< Proposed, or last saved to.
    OpenModels m_openModels;
    Job m_saving;
    QPointer<QWidget> m_closing; ///< The window that waits for the save.
    ActivityBar* m_savingBar;
    QPushButton* m_save;
    QPushButton* m_open;
};

} // namespace scopelens
