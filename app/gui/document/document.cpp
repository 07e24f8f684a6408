#include "app/gui/document/document.h"

#include <QFileInfo>

namespace scopelens {

Document::Document(const QString& path, std::shared_ptr<const Report> report, const PreferenceStore& preferences)
    : m_path(path), m_preferences(preferences), m_report(std::move(report)), m_notes(path, m_report->resolved)
{
    connect(&m_notes, &NotesController::changed, this, &Document::changed);
    connect(&m_notes, &NotesController::message, this, &Document::message);
    connect(&m_checking, &Job::failed, this, [this](const QString& text) {
        emit message({m_path + " could not be checked. " + text, Severity::Warning, m_path});
    });
    connect(&preferences, &PreferenceStore::changed, this, [this] {
        if (m_preferences.current().guessRoles != m_checkGuesses)
            check();
    });
    check();
}

void Document::replaceModel(std::shared_ptr<const Report> report)
{
    m_report = std::move(report);
    m_checked = false;
    m_notes.setModel(m_report->resolved);
    if (!fit(m_assumptions))
        m_assumptions.clear();
    check();
}

void Document::assume(const Assumptions& assumptions)
{
    if (assumptions == m_assumptions || !fit(assumptions))
        return;
    m_assumptions = assumptions;
    check();
    emit changed();
}

bool Document::fit(const Assumptions& assumptions)
{
    try {
        return AssumedInputs(m_report->model(), assumptions).given.size() == assumptions.size();
    } catch (const AssumptionError& error) {
        emit message(
            {QString::fromUtf8(error.what()) + " Nothing is assumed.", Severity::Warning, m_path + "\nassumptions"});
        return false;
    }
}

void Document::check()
{
    m_checkGuesses = m_preferences.current().guessRoles;
    m_checking.start(
        [resolved = m_report->resolved, guess = m_checkGuesses, assumptions = m_assumptions](const Progress& progress) {
            return freedInBackground(
                makeReport(resolved, {.guessRoles = guess, .progress = progress, .assumptions = assumptions}));
        },
        [this](const std::shared_ptr<const Report>& report) {
            m_report = report;
            m_checked = true;
            sayNotices(report->notices, "notices");
            emit changed();
            if (!std::exchange(m_everChecked, true)
                && std::ranges::count(report->findings, Severity::Error, &Finding::severity) > 0)
                emit errorsFound();
        });
}

void Document::sayNotices(const QStringList& notices, const QString& kind)
{
    if (std::exchange(m_saidNotices[kind], notices) == notices)
        return;
    const QString heading = notices.isEmpty() ? QString() : QFileInfo(m_path).fileName() + ": ";
    emit message({heading + notices.join(u'\n'), Severity::Note, m_path + u'\n' + kind});
}

} // namespace scopelens
