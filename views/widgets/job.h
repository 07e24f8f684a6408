#pragma once

#include "model/support/error.h"
#include "model/support/progress.h"

#include <QObject>

#include <exception>
#include <memory>

namespace scopelens {

/// Runs one piece of work at a time off the GUI thread. Starting another, cancelling, or destroying the job
/// asks the earlier work to stop and drops its result; none of them waits for it.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~Job() override;

    /// `work(progress)` runs on another thread and must own all that it uses. `done(result)` runs on this one.
    template <class Work, class Done> void start(Work work, Done done)
    {
        run([work = std::move(work), done = std::move(done)](const Progress& progress) -> Delivery {
            return [done, result = work(progress)]() mutable { done(std::move(result)); };
        });
    }
    void cancel();
    bool running() const { return m_running; }

signals:
    void runningChanged();
    void progressed(int percent);
    /// The work threw something other than Cancelled.
    void failed(const QString& message, const scopelens::Error& error);

private:
    using Delivery = std::function<void()>;

    void run(std::function<Delivery(const Progress&)> work);
    void setRunning(bool running);

    std::uint64_t m_number = 0;
    std::stop_source m_stop;
    bool m_running = false;
};

void releaseInBackground(std::shared_ptr<const void> object);

/// The same object, but whoever lets go of it last does not wait for its destructor.
template <class Object> std::shared_ptr<Object> freedInBackground(std::shared_ptr<Object> object)
{
    Object* const address = object.get();
    return {address, [owner = std::move(object)](Object*) mutable { releaseInBackground(std::move(owner)); }};
}

} // namespace scopelens
