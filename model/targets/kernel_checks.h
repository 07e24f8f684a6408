#pragma once

#include "model/report/report.h"

namespace scopelens {

/// Lets ONNX Runtime load the model and, where it refuses that, each kind of node alone. Nothing is run. Returns the
/// verdict. Throws Error and Cancelled.
QString checkKernels(const Report& report, Checker& checker, const QString& library, const Progress& progress);

} // namespace scopelens
