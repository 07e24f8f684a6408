#pragma once

#include "model/support/progress.h"

#include <QImage>

class QIODevice;

// One function for each format. A device keeps its own write errors, for the caller to find.
namespace scopelens {

class ExportPage;

void writeSvg(const ExportPage& page, QIODevice& device, const Progress& progress);
/// The same clusters, boxes and lines, for Graphviz or a script to lay out anew.
void writeDot(const ExportPage& page, QIODevice& device, const Progress& progress);
void writePdf(const ExportPage& page, QIODevice& device, double scale);
/// Null where there is no memory for it.
QImage renderImage(const ExportPage& page, double scale);

} // namespace scopelens
