#pragma once

#include "app/cli/export_command.h"
#include "model/report/report.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"

namespace scopelens::cli {

/// Asked only where the command names a finding, so that other pictures need not wait for the checks.
using ReportSource = std::function<const Report&()>;

bool namesFinding(const ExportCommand& command);
/// The picture that a command asks for. Throws Error where it names what the model lacks.
SceneRequest requestOf(const ExportCommand& command, DiagramBuilder& builder, const ReportSource& report);

} // namespace scopelens::cli
