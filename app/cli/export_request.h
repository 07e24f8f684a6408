#pragma once

#include "app/cli/export_command.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"

namespace scopelens::cli {

/// Asked only where the command names a finding, so that other pictures need not wait for the checks.
using FindingSource = std::function<std::span<const Finding>()>;

bool namesFinding(const ExportCommand& command);
/// The picture that a command asks for. Throws Error where it names what the model lacks, and Error.
SceneRequest requestOf(const ExportCommand& command, DiagramBuilder& builder, const FindingSource& findings,
    const Progress& progress = {});

} // namespace scopelens::cli
