#pragma once

#include "model/support/progress.h"

#include <QString>

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

class QProcess;

namespace scopelens {

/// A helper could not start, crashed or ran out of time. The text completes "The helper …".
struct HelperFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A child program that answers requests one at a time (see helper_loop.h), for library calls that can
/// crash or hang. Use and destroy it on one thread; it needs no event loop.
class HelperProcess {
public:
    /// `program` is a path, or the name of one of the helpers that are installed with Scopelens.
    explicit HelperProcess(const QString& program);
    ~HelperProcess();
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;

    /// Starts the helper where it is not running. Throws HelperFailure or Cancelled, and has then killed it.
    std::string ask(std::string_view request, std::chrono::milliseconds limit, const Progress& progress = {});

private:
    void start();
    std::string exchange(std::string_view request, std::chrono::milliseconds limit, const Progress& progress);
    void stop();

    QString m_program;
    std::unique_ptr<QProcess> m_process;
};

} // namespace scopelens
