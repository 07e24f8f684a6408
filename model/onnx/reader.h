#pragma once

#include "model/support/error.h"
#include "model/support/progress.h"

#include <QStringList>

#include <memory>
#include <string>

namespace scopelens {

class ByteSource;
struct Model;

struct ReadOptions {
    QString member; ///< Which model to take from an archive that holds several.
    Progress progress;
};

/// Throws Error or Cancelled. `path` may name a Qt resource.
std::shared_ptr<const Model> readModel(const QString& path, const ReadOptions& options = {});
/// The same for a file's contents; `path` only names them.
std::shared_ptr<const Model> readModelBytes(std::string bytes, const QString& path, const ReadOptions& options = {});
/// The same for binary ONNX that has the original's name, and finds its external data where the original does.
std::shared_ptr<const Model> readInPlaceOf(
    const Model& original, std::shared_ptr<const ByteSource> bytes, const Progress& progress);

} // namespace scopelens
