#pragma once

#include "model/diff/comparison.h"

class QJsonObject;

namespace scopelens::cli {

/// Fits one screen, unless `all` asks for each change on a line of its own.
QString comparisonText(const Comparison& comparison, std::span<const Finding* const> newFindings, bool all);
QJsonObject comparisonJson(const Comparison& comparison, std::span<const Finding* const> newFindings);

} // namespace scopelens::cli
