#pragma once

#include "model/support/progress.h"

#include <QImage>

class QIODevice;

// One function for each format. A device keeps its own write errors, for the caller to find.
namespace scopelens {

class ExportPage;
class ExportSheet;
class SvgStyles;

/// With the styles of a web page, it is a picture for that page.
void writeSvg(const ExportSheet& sheet, QIODevice& device, const Progress& progress, SvgStyles* pageStyles = nullptr);
/// The same clusters, boxes and lines, for Graphviz or a script to lay out anew.
void writeDot(const ExportPage& page, QIODevice& device, const Progress& progress);
void writePdf(const ExportSheet& sheet, QIODevice& device, double scale);
/// Null where there is no memory for it.
QImage renderImage(const ExportSheet& sheet, double scale);

} // namespace scopelens
