#pragma once

#include "model/rewrite/copy.h"

namespace scopelens::cli {

/// Where and how a command writes its copy.
struct CopyOutput {
    std::string path;
    bool shareWeights = false;
};

/// Ctrl+C stops it and leaves nothing behind. Returns the lines that tell of the file.
QStringList writeCopy(const Copy& copy, const CopyOutput& output);
/// The same, and prints the summary and those lines.
void writeAndPrint(const Copy& copy, const CopyOutput& output);

} // namespace scopelens::cli
