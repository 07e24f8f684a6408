#pragma once

#include "model/report/report.h"
#include "views/widgets/job.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace scopelens {

/// Reads and analyses one file in the background, and again when it changes. A quick report comes first,
/// so that the picture does not wait for inference and checks.
class ModelFile : public QObject {
    Q_OBJECT

public:
    explicit ModelFile(QString path);

    const QString& path() const { return m_path; }
    const QString& member() const { return m_member; }
    /// Null until the first read has succeeded. A read that fails leaves the last one.
    const std::shared_ptr<const Report>& report() const { return m_report; }
    bool checked() const { return m_checked; }
    const Job& reading() const { return m_reading; }
    const Job& analysing() const { return m_analysing; }

    /// `member` chooses among the models of an archive.
    void read(const QString& member);
    void cancel();
    void setGuessRoles(bool guess);
    void setWatched(bool watched) { m_watched = watched; }

signals:
    void reportChanged();
    void failed(const QString& message);
    void memberNeeded(const QStringList& members);

private:
    using Stamp = std::pair<qint64, QDateTime>;

    Stamp stamp() const;
    void analyse();
    void readOnceSettled();

    QString m_path;
    QString m_member;
    std::shared_ptr<const Report> m_report;
    bool m_checked = false;
    bool m_guessRoles = true;
    bool m_watched = true;
    Stamp m_readStamp;
    Stamp m_seenStamp;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    Job m_reading;
    Job m_analysing;
};

} // namespace scopelens
