#pragma once

#include "model/diff/comparison.h"

class QJsonObject;

namespace scopelens::cli {

/// Fits one screen, unless `all` asks for each change on a line of its own.
QString comparisonText(const Comparison& comparison, bool all);
QJsonObject comparisonJson(const Comparison& comparison);

} // namespace scopelens::cli
