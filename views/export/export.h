#pragma once

#include "model/diff/sides.h"
#include "model/support/error.h"
#include "model/support/progress.h"

#include <QByteArray>
#include <QImage>
#include <QStringList>

namespace scopelens {

struct Model;
struct Scene;

struct ExportOptions {
    QString title; ///< None where empty.
    bool legend = true;
    bool findings = true;
    std::optional<QRect> crop; ///< The part of the diagram to draw.
    QString howToDrawLess;     ///< A sentence that follows any remark on the size.

    Progress progress;
};

// Any thread may call these.

/// Throws Error where the ending names no format, or the file is a part of the model.
void checkExportPath(const Model& model, const QString& path);
/// Throws Error where the ending names no format.
bool isWebPage(const QString& path);

/// Replaces the file only once the new one is whole. Returns advice for the user, such as that the picture is too
/// large to read. Throws Error or Cancelled.
QStringList exportScene(const Scene& scene, const QString& path, const ExportOptions& options = {});
// The same for two scenes with their changes, side by side under a summary.
void checkComparisonPath(Both<const Model*> models, const QString& path);
QStringList exportComparison(const Both<Scene>& scenes, const QString& path, const ExportOptions& options = {});
QByteArray sceneAsSvg(const Scene& scene, const ExportOptions& options = {});
/// Scaled down to fit `largest`, for previews and the clipboard.
QImage sceneAsImage(const Scene& scene, QSize largest, const ExportOptions& options = {});

} // namespace scopelens
