#pragma once

#include "app/gui/common/preferences.h"
#include "app/gui/document/file_watcher.h"
#include "model/report/report.h"
#include "views/widgets/job.h"

namespace scopelens {

/// A report without inference and checks, so that the picture does not wait for them. Throws Error and Cancelled.
std::shared_ptr<const Report> readQuickReport(
    const QString& path, const QString& member, bool guessRoles, const Progress& progress);

/// Reads one file in the background, and again when it changes. It keeps nothing of what it reads.
class ModelFile : public QObject {
    Q_OBJECT

public:
    ModelFile(const QString& path, const PreferenceStore& preferences);

    const QString& path() const { return m_path; }
    const QString& member() const { return m_member; }
    Job& reading() { return m_reading; }
    const Job& reading() const { return m_reading; }

    /// `member` chooses among the models of an archive.
    void read(const QString& member);
    void readAgain() { read(m_member); }

signals:
    /// With a quick report.
    void loaded(const std::shared_ptr<const scopelens::Report>& report);
    void failed(const QString& message);
    void memberNeeded(const QStringList& members);

private:
    QString m_path;
    QString m_member;
    const PreferenceStore& m_preferences;
    FileWatcher m_watcher;
    Job m_reading;
};

} // namespace scopelens
