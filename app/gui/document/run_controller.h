#pragma once

#include "app/gui/common/messages.h"
#include "model/run/runner.h"
#include "views/widgets/job.h"

namespace scopelens {

/// The latest run of a document's model, and the job that makes the next.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(const QString& path);

    /// Null where there is none.
    const std::shared_ptr<const Run>& run() const { return m_run; }
    /// As for --feed. They hold for every later run.
    const QStringList& feeds() const { return m_feeds; }
    Job& running() { return m_running; }

    struct Request {
        std::shared_ptr<const Report> report;
        bool isChecked = false;
        Assumptions assumptions;
        QString library;
        QStringList feeds;
    };
    void start(const Request& request);
    /// The same run again, of which all of this iteration is kept.
    void fetch(const Iteration& iteration);
    /// Ends the run that is going on, and keeps what it has computed.
    void stop() { m_stop.request_stop(); }
    /// Takes a run that was made elsewhere, or with null drops the one that it has.
    void show(std::shared_ptr<const Run> run);
    /// Drops the run, for a model that is being replaced, and emits nothing.
    void forget();

signals:
    void changed();
    /// A run that was asked for has ended.
    void finished();
    void message(const scopelens::Message& message);

private:
    void launch(std::function<std::shared_ptr<const Run>(const Progress&)> work, const QStringList& feeds);

    QString m_path;
    std::shared_ptr<const Run> m_run;
    QStringList m_feeds;
    std::stop_source m_stop;
    Job m_running;
};

/// What the window says where a run could not begin.
QString runComplaint(const Error& error);

} // namespace scopelens
