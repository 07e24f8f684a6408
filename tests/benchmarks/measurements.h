#pragma once

#include <QString>

// Each prints its figures, and runs in a process of its own so that its peak memory is its own.
namespace scopelens::bench {

/// The whole process `scopelens export MODEL -o FILE.svg`, helpers included.
void measureExport(const QString& model, const QString& folder, bool asOverview);
/// The whole process `scopelens diff MODEL OTHER`.
void measureDiff(const QString& model, const QString& other);
/// Time and peak memory after each stage, then frames and a trace in a canvas. Leaves whole.dot in the folder.
void measureStages(const QString& model, const QString& folder);
/// The whole processes `scopelens run` and `diff --run`, a step through the first Loop, and a rename.
void measureRun(const QString& model);
/// Baseline: protobuf parses the whole file.
void measurePlainParse(const QString& model);
/// Baseline: one run of dot over the whole clustered model.
void measureOneDotRun(const QString& folder);

} // namespace scopelens::bench
