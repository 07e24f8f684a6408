#include "app/cli/copy_output.h"

#include "app/cli/console.h"
#include "model/support/plain_text.h"

#include <csignal>

namespace scopelens::cli {
namespace {

// All that a signal handler may touch.
volatile std::sig_atomic_t interruption = 0; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace

QStringList writeCopy(const Copy& copy, const std::string& output)
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, [](int) { interruption = 1; });
    // A limit on the size of files then fails the write, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    const auto watch = [](double) {
        if (interruption != 0)
            throw CommandError("Interrupted. No copy was written.");
    };
    return QStringList{"Wrote " + plainText(output) + u'.'} + saveCopy(copy, output, {}, {.onFraction = watch});
}

void writeAndPrint(const Copy& copy, const std::string& output)
{
    print((copy.summary + writeCopy(copy, output)).join(u'\n') + u'\n');
}

} // namespace scopelens::cli
