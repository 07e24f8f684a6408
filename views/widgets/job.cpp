#include "views/widgets/job.h"
#include "model/platform/platform.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace scopelens {
namespace {

/// Jobs mostly wait for helpers, and a search must not queue behind a layout.
constexpr int leastThreads = 12;

} // namespace

Job::~Job()
{
    m_stop.request_stop();
}

void Job::cancel()
{
    ++m_number;
    m_stop.request_stop();
    setRunning(false);
}

void Job::setRunning(bool running)
{
    if (std::exchange(m_running, running) != running)
        emit runningChanged();
}

void Job::run(std::function<Delivery(const Progress&)> work)
{
    struct Outcome {
        QPromise<void> promise;
        Delivery deliver;
        std::optional<Error> error;
    };
    const auto outcome = std::make_shared<Outcome>();
    const std::uint64_t number = ++m_number;
    std::exchange(m_stop, {}).request_stop();

    auto* watcher = new QFutureWatcher<void>(this);
    connect(watcher, &QFutureWatcherBase::progressValueChanged, this, [this, number](int percent) {
        if (number == m_number)
            emit progressed(percent);
    });
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, number, outcome] {
        watcher->deleteLater();
        const Delivery deliver = std::exchange(outcome->deliver, {});
        if (number != m_number)
            return;
        m_running = false;
        if (deliver)
            deliver();
        else if (outcome->error)
            emit failed(outcome->error->text().quoted(), *outcome->error);
        emit runningChanged();
    });
    outcome->promise.start();
    outcome->promise.setProgressRange(0, 100);
    watcher->setFuture(outcome->promise.future());

    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setStackSize(platform::largeStackBytes);
    pool->setMaxThreadCount(std::max(pool->maxThreadCount(), leastThreads));
    pool->start([outcome, work = std::move(work), stop = m_stop.get_token()] {
        const auto report = [&](double fraction) { outcome->promise.setProgressValue(qRound(fraction * 100)); };
        try {
            outcome->deliver = work({stop, report});
        } catch (const Cancelled&) {
            outcome->deliver = {};
        } catch (const Error& error) {
            outcome->error = error;
        } catch (const std::bad_alloc&) {
            outcome->error.emplace(Error::Code::Unexpected, "There is not enough memory.");
        } catch (const std::exception& error) {
            outcome->error.emplace(Error::Code::Unexpected, error.what());
        }
        outcome->promise.finish();
    });
    setRunning(true);
}

void releaseInBackground(std::shared_ptr<const void> object)
{
    // The task is copied on its way, so it holds the object through a box that only the pool's thread empties.
    const auto box = std::make_shared<std::shared_ptr<const void>>(std::move(object));
    if (QThreadPool* pool = QThreadPool::globalInstance())
        pool->start([box] { box->reset(); });
}

} // namespace scopelens
