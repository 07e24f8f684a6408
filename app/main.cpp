#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/gui/window/run_window.h"

#include <QGuiApplication>

#include <cstdio>
#include <cstdlib>

namespace {

/// Taking down Qt and ONNX's schemas would be a twentieth of a short command. Only LeakSanitizer needs it.
int runAndExit(const scopelens::cli::Subcommand& subcommand)
{
    const int status = subcommand.run();
#ifndef SCOPELENS_SANITIZE
    std::fflush(nullptr);
    std::_Exit(status);
#endif
    return status;
}

int runWithoutDisplay(const scopelens::cli::Subcommand& subcommand, char** argv)
{
    // Qt would take options such as --title for its own.
    int ownArguments = 1;
    if (!subcommand.needsFonts) {
        const QCoreApplication application(ownArguments, argv);
        return runAndExit(subcommand);
    }
    // The desktop's theme plugin may want a display, and its scaling must not change the picture.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt 6.4 complains of a missing runtime folder, which no subcommand uses.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type != QtWarningMsg)
            scopelens::cli::complain(text);
    });
    const QGuiApplication application(ownArguments, argv);
    return runAndExit(subcommand);
}

} // namespace

int main(int argc, char** argv)
{
    using namespace scopelens::cli;

    const Invocation invocation = parseCommandLine(argc, argv);
    if (const auto* finished = std::get_if<Finished>(&invocation))
        return finished->status;
    if (const auto* subcommand = std::get_if<Subcommand>(&invocation))
        return runWithoutDisplay(*subcommand, argv);
    return scopelens::runWindow(argc, argv, std::get<scopelens::WindowOptions>(invocation));
}
