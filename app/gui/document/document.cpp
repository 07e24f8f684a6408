#include "app/gui/document/document.h"

#include "model/profile/profile_reader.h"

#include <QFileInfo>

namespace scopelens {

Document::Document(const QString& path, std::shared_ptr<const Report> report, const PreferenceStore& preferences)
    : m_path(path), m_preferences(preferences), m_report(std::move(report)), m_notes(path, m_report->resolved, m_undo),
      m_runs(path)
{
    connect(&m_runs, &RunController::changed, this, &Document::changed);
    connect(&m_runs, &RunController::message, this, &Document::message);
    connect(&m_notes, &NotesController::changed, this, &Document::changed);
    connect(&m_notes, &NotesController::message, this, &Document::message);
    connect(&m_checking, &Job::failed, this, &Document::failCheck);
    connect(&m_readingProfile, &Job::failed, this,
        [this](const QString& text) { emit message({text, Severity::Error, m_path, "profile"}); });
    connect(&preferences, &PreferenceStore::changed, this, [this] {
        if (m_preferences.current().guessRoles != m_checkGuesses)
            check();
    });
    check();
}

void Document::prepareForReload()
{
    m_fingerprinting.start(
        [resolved = m_report->resolved](const Progress& progress) {
            return std::make_shared<const Fingerprints>(
                fingerprintsOf(resolved->model, ExternalWeights::Leave, progress));
        },
        [this, report = m_report](
            std::shared_ptr<const Fingerprints> fingerprints) { m_current = {report, std::move(fingerprints)}; });
}

void Document::replaceModel(std::shared_ptr<const Report> report)
{
    m_earlier = std::exchange(m_current, {});
    m_edits.forget();
    adopt(std::move(report), false);
    prepareForReload();
}

void Document::showEdition()
{
    m_edits.markShown();
    adopt(m_edits.wantedReport(), true);
}

void Document::adopt(std::shared_ptr<const Report> report, bool isChecked)
{
    m_report = m_plain = std::move(report);
    m_checked = isChecked;
    m_runs.forget();
    m_notes.setModel(m_report->resolved, m_edits.shown());
    if (!fit(m_assumptions))
        m_assumptions.clear();
    check();
}

void Document::setFurtherChecks(const FurtherChecks& checks)
{
    emit message({.file = m_path, .topic = "target"});
    m_further = checks;
    check();
    emit changed();
}

void Document::assume(const Assumptions& assumptions)
{
    if (assumptions == m_assumptions || !fit(assumptions))
        return;
    m_assumptions = assumptions;
    check();
    emit changed();
}

void Document::run(const QStringList& feeds, bool alone)
{
    QStringList all = alone ? feeds : m_runs.feeds() + feeds;
    // The later of two equal files must stay, since it overrides what is between them.
    std::ranges::reverse(all);
    all.removeDuplicates();
    std::ranges::reverse(all);
    m_runs.start({m_plain, m_checked, m_assumptions, m_preferences.current().runtime, all});
}

void Document::openProfile(const QString& path, bool skipFirstRun)
{
    emit message({.file = m_path, .topic = "profile"});
    m_readingProfile.start([file = QFileInfo(path).absoluteFilePath()](
                               const Progress& progress) { return freedInBackground(readProfile(file, progress)); },
        [this, skipFirstRun](
            const std::shared_ptr<const ProfileEvents>& events) { setProfile({events, skipFirstRun}); });
}

void Document::setProfile(const ProfileChoice& profile)
{
    m_profile = profile;
    check();
}

void Document::failCheck(const QString& text, const Error& error)
{
    if (error.code == Error::Code::Profile) {
        emit message({text, Severity::Error, m_path, "profile"});
        const Profile* shown = m_report->profile.get();
        setProfile(shown && shown->choice != m_profile ? shown->choice : ProfileChoice());
    } else if (m_further != FurtherChecks()) {
        setFurtherChecks({});
        emit message({runComplaint(error), Severity::Error, m_path, "target"});
    } else {
        emit message({m_path + " could not be checked. " + text, Severity::Warning, m_path});
    }
}

bool Document::fit(const Assumptions& assumptions)
{
    try {
        [[maybe_unused]] const AssumedInputs held(m_report->model(), assumptions);
        return true;
    } catch (const Error& error) {
        emit message(
            {QString::fromUtf8(error.what()) + " Nothing is assumed.", Severity::Warning, m_path, "assumptions"});
        return false;
    }
}

void Document::check()
{
    m_checkGuesses = m_preferences.current().guessRoles;
    FurtherChecks further = m_further;
    further.runtime = m_preferences.current().runtime;
    m_checking.start(
        [resolved = m_report->resolved, further,
            options = ReportOptions{.guessRoles = m_checkGuesses,
                .assumptions = m_assumptions,
                .profile = m_profile,
                .previous = m_checked ? m_plain : nullptr}](const Progress& progress) {
            ReportOptions running = options;
            running.progress = progress;
            const auto plain = freedInBackground(makeReport(resolved, running));
            return std::pair(plain, freedInBackground(withFurtherChecks(plain, further, progress)));
        },
        [this](const auto& reports) {
            const auto& [plain, report] = reports;
            m_plain = plain;
            const bool hasNewProfile = report->profile
                && std::exchange(m_shownEvents, report->profile->choice.events).lock()
                    != report->profile->choice.events;
            m_report = report;
            m_checked = true;
            sayNotices(report->notices, "notices");
            emit changed();
            if (hasNewProfile)
                emit profileShown();
            if (!std::exchange(m_everChecked, true) && contains(report->findings, Severity::Error, &Finding::severity))
                emit errorsFound();
        });
}

void Document::sayNotices(const QStringList& notices, const QString& kind)
{
    if (std::exchange(m_saidNotices[kind], notices) == notices)
        return;
    const QString heading = notices.isEmpty() ? QString() : QFileInfo(m_path).fileName() + ": ";
    emit message({heading + notices.join(u'\n'), Severity::Note, m_path, kind});
}

} // namespace scopelens
