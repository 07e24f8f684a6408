#include "app/cli/command_line.h"
#include "app/cli/console.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace scopelens::cli;

    const Invocation invocation = parseCommandLine(argc, argv);
    if (const auto* finished = std::get_if<Finished>(&invocation))
        return finished->status;
    if (const auto* subcommand = std::get_if<Subcommand>(&invocation)) {
        // Qt would take options such as --title for its own.
        int ownArguments = 1;
        const QCoreApplication application(ownArguments, argv);
        return subcommand->run();
    }
    complain("This build has no window.");
    return exitFailure;
}
