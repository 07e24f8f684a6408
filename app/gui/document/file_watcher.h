#pragma once

#include <QDateTime>
#include <QTimer>

namespace scopelens {

/// Tells when a path has come to mean other contents, and these have stopped changing.
///
/// It polls. The system's notifications follow a file and not its path, so they end when a folder or a link on the
/// way is replaced.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(QString path);

    /// Takes the file as it is now for known.
    void acknowledge();
    void setEnabled(bool enabled);

signals:
    void changed();

private:
    struct Stamp {
        QString target;
        qint64 size = 0;
        QDateTime modified;
        QDateTime replaced;

        bool operator==(const Stamp&) const = default;
    };

    Stamp stamp() const;
    void poll();

    QString m_path;
    Stamp m_known;
    Stamp m_seen;
    QTimer m_timer;
};

} // namespace scopelens
