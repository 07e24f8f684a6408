#pragma once

#include "app/cli/export_command.h"
#include "views/diagram/scene.h"

namespace scopelens::cli {

/// Completes `start` to the shortest command found that draws `request`. `start` has what a request does not tell: the
/// files, the options of the page, and whether roles are guessed. Throws Error where no command gives that
/// picture.
ExportCommand commandFor(
    const SceneRequest& request, const Report& report, ExportCommand start, const Progress& progress = {});

/// For a POSIX shell.
QString shellLineOf(const ExportCommand& command);

} // namespace scopelens::cli
