#pragma once

#include "model/report/report.h"
#include "model/support/helper_process.h"

// What ONNX Runtime says. It tells of a failure only in words.
namespace scopelens {

/// The path or name for the helper to load. `chosen` is empty for the usual one.
std::string runtimeLibrary(const QString& chosen);

/// Throws Error where the helper could not load it.
void requireRuntime(const protocol::RunAnswerT& answer, const QString& chosen);

/// The cause alone, without the nodes around it or the runtime's own source code.
QString causeIn(const std::string& message);

/// Empty unless it refuses the model's IR version or an opset as too new.
Text newerThanRuntime(const Report& report, const std::string& message, const std::string& version);

} // namespace scopelens
