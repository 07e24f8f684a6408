#pragma once

#include "model/rewrite/copy.h"

#include <QJsonArray>

namespace scopelens {
struct Comparison;
struct RunComparison;
} // namespace scopelens

// How commands print and write their results: assumptions, findings, copies, pictures and comparisons.
namespace scopelens::cli {

/// Empty without assumptions.
QString assumptionsLine(const Report& report);
QJsonArray assumptionsJson(const Report& report);
QJsonArray shapeFailuresJson(const Report& report);
/// Names the first node that fails, on standard error. Returns exitNegative where every run under the assumptions
/// would.
int complainOfShapes(const Report& report);

/// Such as "model.onnx:main/0.body:2", in the manner of a compiler's file, line and column.
QString locationText(const Model& model, const Place& place);
/// A compiler-style line, and indented under it the repair and what tools do.
QString findingText(const Model& model, const Finding& finding, bool longForm = false);
/// The first in full, and where the others are.
QString alikeText(const Model& model, std::span<const Finding* const> alike);

/// Where and how a command writes its copy.
struct CopyOutput {
    std::string path;
    bool shareWeights = false;
};

/// Ctrl+C stops it and leaves nothing behind. Returns the lines that tell of the file.
QStringList writeCopy(const Copy& copy, const CopyOutput& output);
/// The same, and prints the summary and those lines.
void writeAndPrint(const Copy& copy, const CopyOutput& output);

/// Qt cannot spell a name that is not UTF-8, so such a file is written elsewhere and then moved.
/// Returns the remarks of `write`.
QStringList writePicture(const std::string& output, const std::function<QStringList(const QString&)>& write);

/// Fits one screen, unless `all` asks for each change on a line of its own.
QString comparisonText(const Comparison& comparison, bool all);
QJsonObject comparisonJson(const Comparison& comparison);

/// With `all`, it lists every node that is off, and not only the first few.
QString divergenceText(const RunComparison& comparison, bool all);
QJsonObject divergenceJson(const RunComparison& comparison);

} // namespace scopelens::cli
