#pragma once

#include "model/support/error.h"
#include "model/support/helper_frames.h"
#include "model/support/progress.h"

#include <QString>

#include <chrono>
#include <memory>

class QProcess;

namespace scopelens {

/// A child program that answers requests one at a time (see helper_loop.h), for library calls that can
/// crash or hang. Use and destroy it on one thread; it needs no event loop.
class HelperProcess {
public:
    /// `program` is a path, or the name of one of the helpers that are installed with Scopelens.
    explicit HelperProcess(const QString& program);
    ~HelperProcess();
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;

    /// Starting a helper takes longer than most requests. This one is kept until the calling thread ends, so it suits
    /// only a program that remembers nothing between requests.
    static HelperProcess& ofThisThread(const QString& program);

    using TakePart = std::function<void(protocol::MessageUnion&)>;

    /// Starts the helper where it is not running. `takePart` gets the frames that come before the answer.
    /// Throws Error or Cancelled, and has then killed it.
    template <class Answer, class Request>
    Answer ask(
        Request request, std::chrono::milliseconds limit, const Progress& progress = {}, const TakePart& takePart = {})
    {
        const protocol::MessageUnion answer = exchange(protocol::messageOf(std::move(request)),
            protocol::MessageTraits<typename Answer::TableType>::enum_value, limit, progress, takePart);
        return std::move(*static_cast<Answer*>(answer.value));
    }

    /// Lets it get ready while there is other work to do. The first request tells of a failure.
    void start();
    /// The next request starts it again.
    void stop();

    static Error wrongAnswer() { return {Error::Code::HelperFailed, "gave a wrong answer"}; }

private:
    protocol::MessageUnion exchange(protocol::MessageUnion request, protocol::Message expected,
        std::chrono::milliseconds limit, const Progress& progress, const TakePart& takePart);
    void logOutput();

    QString m_program;
    std::unique_ptr<QProcess> m_process;
};

} // namespace scopelens
