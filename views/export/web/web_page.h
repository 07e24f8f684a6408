#pragma once

#include "views/export/export.h"

class QIODevice;

namespace scopelens {

/// One HTML file in which the whole model can be explored, starting from the scene. Returns what it leaves out.
QStringList writeWebPage(const Scene& scene, QIODevice& device, const ExportOptions& options);

} // namespace scopelens
