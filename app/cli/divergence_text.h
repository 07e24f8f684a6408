#pragma once

#include <QString>

class QJsonObject;

namespace scopelens {

struct RunComparison;

namespace cli {

/// With `all`, it lists every node that is off, and not only the first few.
QString divergenceText(const RunComparison& comparison, bool all);
QJsonObject divergenceJson(const RunComparison& comparison);

} // namespace cli
} // namespace scopelens
