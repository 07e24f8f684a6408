#pragma once

#include "app/window_options.h"

#include <QStringList>

#include <functional>
#include <variant>

namespace scopelens::cli {

/// Help, the version or a complaint about usage has been printed, and nothing is left to do.
struct Finished {
    int status = 0;
};

struct Subcommand {
    /// Needs an application object. Reports its own failures, and returns the exit status.
    std::function<int()> run;
    bool needsFonts = false; ///< The application must be an offscreen QGuiApplication.
};

using Invocation = std::variant<Finished, Subcommand, WindowOptions>;

/// Call this before any application object exists: for a subcommand it also settles the locale.
Invocation parseCommandLine(int argc, char** argv);

} // namespace scopelens::cli
