#pragma once

#include "app/gui/common/preferences.h"
#include "app/gui/document/notes_controller.h"
#include "app/gui/document/run_controller.h"
#include "model/diff/tensor_comparison.h"
#include "model/report/report.h"

#include "app/gui/edit/edit_controller.h"
#include "model/targets/targets.h"
#include <QHash>

namespace scopelens {

/// One open model with its report and its notes. It always has a model, and knows nothing of pictures.
class Document : public QObject {
    Q_OBJECT

public:
    Document(const QString& path, std::shared_ptr<const Report> report, const PreferenceStore& preferences);

    const QString& path() const { return m_path; }
    /// Never null. Ids hold for as long as its `resolved` stays the same.
    const std::shared_ptr<const Report>& report() const { return m_report; }
    const ResolvedModel& resolved() const { return *m_report->resolved; }
    /// Whether the report has inferred types and findings yet.
    bool checked() const { return m_checked; }
    /// In force, or about to be.
    const Assumptions& assumptions() const { return m_assumptions; }
    /// Those that do not fit the model are refused with a message.
    void assume(const Assumptions& assumptions);
    /// Reads it in the background. One that does not fit the model is refused with a message.
    void openProfile(const QString& path, bool skipFirstRun);
    void setProfile(const ProfileChoice& profile);
    Job& readingProfile() { return m_readingProfile; }
    NotesController& notes() { return m_notes; }
    RunController& runs() { return m_runs; }
    EditController& edits() { return m_edits; }
    void edit(const std::vector<UserEdit>& edits) { m_edits.apply(m_plain, m_checked, edits); }
    const FurtherChecks& furtherChecks() const { return m_further; }
    void setFurtherChecks(const FurtherChecks& checks);
    /// Runs the model under its assumptions. `feeds` add to those of the last run, or with `alone` replace them.
    void run(const QStringList& feeds = {}, bool alone = false);
    QUndoStack& undoStack() { return m_undo; }
    Job& checking() { return m_checking; }

    /// A model whose file has since been written over, so that of its weights only the fingerprints are left.
    struct Version {
        std::shared_ptr<const Report> report;
        std::shared_ptr<const Fingerprints> fingerprints;
    };
    /// The version that was open before the latest reload, if prepareForReload() had finished by then.
    const std::optional<Version>& earlier() const { return m_earlier; }
    void prepareForReload();

    /// Takes a later export, and drops the edits. It emits nothing, so that the caller can first move all that holds
    /// ids.
    void replaceModel(std::shared_ptr<const Report> report);
    /// The same for the edition that is wanted.
    void showEdition();
    /// Says the notices of one kind, unless they are those that it said last.
    void sayNotices(const QStringList& notices, const QString& kind);

signals:
    /// The report, the notes or the run are different.
    void changed();
    /// The first check of the model has found errors.
    void errorsFound();
    /// The report has a profile that it did not have before.
    void profileShown();
    void message(const scopelens::Message& message);

private:
    void adopt(std::shared_ptr<const Report> report, bool isChecked);
    bool fit(const Assumptions& assumptions);
    void check();
    void failCheck(const QString& text, const Error& error);

    QString m_path;
    const PreferenceStore& m_preferences;
    std::shared_ptr<const Report> m_report;
    std::shared_ptr<const Report> m_plain = m_report; ///< Without the further checks.
    FurtherChecks m_further;
    Assumptions m_assumptions;
    ProfileChoice m_profile;
    std::weak_ptr<const ProfileEvents> m_shownEvents;
    bool m_checked = false;
    bool m_everChecked = false;
    bool m_checkGuesses = false; ///< What the latest check was started with.
    QHash<QString, QStringList> m_saidNotices;
    std::optional<Version> m_current;
    std::optional<Version> m_earlier;
    QUndoStack m_undo;
    NotesController m_notes;
    RunController m_runs;
    EditController m_edits{m_undo};
    Job m_fingerprinting;
    Job m_checking;
    Job m_readingProfile;
};

} // namespace scopelens
