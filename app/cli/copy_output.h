#pragma once

#include "model/rewrite/copy.h"

namespace scopelens::cli {

/// Ctrl+C stops it and leaves nothing behind. Returns the lines that tell of the file.
QStringList writeCopy(const Copy& copy, const std::string& output);
/// The same, and prints the summary and those lines.
void writeAndPrint(const Copy& copy, const std::string& output);

} // namespace scopelens::cli
