#pragma once

#include "model/report/report.h"

#include <QJsonArray>

// How the commands that take assumptions tell of them, and of the nodes that fail.
namespace scopelens::cli {

/// Empty without assumptions.
QString assumptionsLine(const Report& report);
QJsonArray assumptionsJson(const Report& report);
QJsonArray shapeFailuresJson(const Report& report);
/// Names the first node that fails, on standard error. Returns exitNegative where every run under the assumptions
/// would.
int complainOfShapes(const Report& report);

} // namespace scopelens::cli
