#pragma once

#include "model/support/error.h"

#include <memory>

class QJsonObject;

// Results go to standard output and complaints to standard error, always in UTF-8.
namespace scopelens::cli {

constexpr int exitSuccess = 0;
constexpr int exitNegative = 1; ///< A finding, or a search without a result.
constexpr int exitFailure = 2;  ///< Wrong usage, or a file that cannot be read or written.

/// Makes Qt take the locale without a warning, and a closed pipe harmless.
void prepareConsole();

/// Says nothing where the reader of a pipe has gone. Throws Error for any other failure.
void print(const QString& text);
/// All of a file, or for "-" of standard input. Throws Error.
QByteArray readInput(const std::string& path);
/// Adds the field "format".
void printJson(QJsonObject object);
/// One line, after the program's name.
void complain(const QString& text);

/// Freeing a large model block by block takes a tenth of a command's time, and the exit does it at once.
void keepUntilExit(std::shared_ptr<const void> value);

enum class Style : std::uint8_t { Bold, Red, Yellow, Cyan };
/// Coloured only where standard output is a terminal and NO_COLOR is not set.
QString styled(const QString& text, Style style);

} // namespace scopelens::cli
