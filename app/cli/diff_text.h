#pragma once

#include "model/diff/comparison.h"

#include <QString>

class QJsonObject;

namespace scopelens {
struct RunComparison;
}

namespace scopelens::cli {

/// Fits one screen, unless `all` asks for each change on a line of its own.
QString comparisonText(const Comparison& comparison, bool all);
QJsonObject comparisonJson(const Comparison& comparison);

/// With `all`, it lists every node that is off, and not only the first few.
QString divergenceText(const RunComparison& comparison, bool all);
QJsonObject divergenceJson(const RunComparison& comparison);

} // namespace scopelens::cli
