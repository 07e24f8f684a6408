#pragma once

#include "model/support/progress.h"

#include <QByteArray>
#include <QImage>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <stdexcept>

namespace scopelens {

struct Scene;

enum class ExportFormat : std::uint8_t { Svg, Png, Pdf, Dot };

/// By the file's ending.
std::optional<ExportFormat> exportFormatOf(const QString& path);

struct ExportOptions {
    QString title; ///< None where empty.
    bool legend = true;
    bool findings = true;
    Progress progress;
};

/// The text names the file and the cause.
struct ExportError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Any thread may call these.

/// Replaces the file only once the new one is whole, and never the model's. Returns advice for the user,
/// such as that the picture is too large to read. Throws ExportError or Cancelled.
QStringList exportScene(const Scene& scene, const QString& path, const ExportOptions& options = {});
QByteArray sceneAsSvg(const Scene& scene, const ExportOptions& options = {});
/// Scaled down to fit `largest`, for previews and the clipboard.
QImage sceneAsImage(const Scene& scene, QSize largest, const ExportOptions& options = {});

} // namespace scopelens
