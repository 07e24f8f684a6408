#include "app/gui/document/run_controller.h"

#include "model/report/report.h"

namespace scopelens {

QString runComplaint(const Error& error)
{
    return error.text().quoted()
        + (error.code == Error::Code::NoRuntime ? " Run › Choose ONNX Runtime takes its path." : "");
}

RunController::RunController(const QString& path) : m_path(path)
{
    connect(&m_running, &Job::failed, this, [this](const QString&, const Error& error) {
        emit message({runComplaint(error), Severity::Error, m_path, "run"});
    });
}

void RunController::start(const Request& request)
{
    launch(
        [request](const Progress& progress) {
            const auto report = makeReport(request.report->resolved,
                {.progress = {progress.stop},
                    .assumptions = request.assumptions,
                    .previous = request.isChecked ? request.report : nullptr});
            return runModel(report, {.feeds = request.feeds, .library = request.library}, progress);
        },
        request.feeds);
}

void RunController::fetch(const Iteration& iteration)
{
    if (m_run && !m_run->match)
        launch([again = m_run->again, iteration](
                   const Progress& progress) { return again({{}, iteration}, RunOptions().headBytes, progress); },
            m_feeds);
}

void RunController::launch(std::function<std::shared_ptr<const Run>(const Progress&)> work, const QStringList& feeds)
{
    emit message({.file = m_path, .topic = "run"});
    // Cancelling the job would drop its result, so stopping has a source of its own.
    m_stop = {};
    m_running.start(
        [work = std::move(work), stop = m_stop](const Progress& progress) {
            const std::stop_callback follow(progress.stop, [source = stop]() mutable { source.request_stop(); });
            return freedInBackground(work({stop.get_token(), progress.onFraction}));
        },
        [this, feeds](std::shared_ptr<const Run> run) {
            m_feeds = feeds;
            show(std::move(run));
            emit finished();
        });
}

void RunController::show(std::shared_ptr<const Run> run)
{
    m_running.cancel();
    m_run = std::move(run);
    emit changed();
}

void RunController::forget()
{
    m_running.cancel();
    m_run.reset();
}

} // namespace scopelens
