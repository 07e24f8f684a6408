#pragma once

#include "model/support/progress.h"

#include <QStringList>

#include <memory>
#include <stdexcept>
#include <string>

namespace scopelens {

class ByteSource;
struct Model;

/// The text is plain UTF-8 that names the file, the cause and, where there is one, the remedy.
struct ReadError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The file is an archive of several models, and ReadOptions::member names none of them.
struct SeveralModelsError : ReadError {
    SeveralModelsError(const std::string& text, QStringList choices) : ReadError(text), members(std::move(choices)) {}

    QStringList members;
};

struct ReadOptions {
    QString member; ///< Which model to take from an archive that holds several.
    Progress progress;
};

/// Throws ReadError or Cancelled. `path` may name a Qt resource.
std::shared_ptr<const Model> readModel(const QString& path, const ReadOptions& options = {});
/// The same for a file's contents; `path` only names them.
std::shared_ptr<const Model> readModelBytes(std::string bytes, const QString& path, const ReadOptions& options = {});
/// The same for binary ONNX that has the original's name, and finds its external data where the original does.
std::shared_ptr<const Model> readInPlaceOf(
    const Model& original, std::shared_ptr<const ByteSource> bytes, const Progress& progress);

} // namespace scopelens
