#pragma once

#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <QJsonDocument>

// A view is all that a picture shows of a model, as JSON. docs/exports.md has the format.
namespace scopelens {

QJsonDocument viewOf(const Scene& scene, const ExportOptions& options);

struct View {
    SceneRequest request;
    ExportOptions options;
    /// Of the Loops, where it was saved with a run.
    std::optional<std::map<ClusterKey, std::uint32_t>> iterations;
};
/// `path` only names the bytes. Throws Error where they are no view, or name what the model lacks.
View readView(const QByteArray& bytes, const QString& path, const Report& report);

} // namespace scopelens
