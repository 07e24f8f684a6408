#include "app/cli/run_arguments.h"

#include "app/cli/console.h"
#include "model/platform/platform.h"
#include "model/run/runner.h"

#include <thread>

namespace scopelens::cli {

RunOptions RunArguments::options() const
{
    return {.feeds = transformed<QStringList>(feeds, QString::fromStdString),
        .seed = seed,
        .library = QString::fromStdString(library),
        .rounding = !noRounding,
        .focus = {{}, iteration}};
}

void untilInterrupted(const std::function<void(const Progress&)>& work)
{
    std::stop_source stop;
    const std::jthread watch([&stop, interrupted = platform::catchInterruptions()](const std::stop_token& done) {
        while (!done.stop_requested() && !interrupted())
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        if (interrupted())
            stop.request_stop();
    });
    work({stop.get_token()});
}

std::shared_ptr<const Run> runUntilInterrupted(
    const std::shared_ptr<const Report>& report, const RunArguments& arguments, std::set<ValueId> wanted)
{
    RunOptions options = arguments.options();
    options.focus.values = std::move(wanted);
    std::shared_ptr<const Run> run;
    untilInterrupted([&](const Progress& progress) { run = runModel(report, options, progress); });
    for (const QString& notice : run->notices)
        complain(notice);
    return run;
}

} // namespace scopelens::cli
