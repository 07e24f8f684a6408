#include "views/export/export.h"

#include "model/onnx/tensors/external_data.h"
#include "model/report/report.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"
#include "views/export/export_sheet.h"
#include "views/export/view_file.h"
#include "views/export/writers.h"

#include "views/export/web/web_page.h"
#include <QBuffer>
#include <QFileInfo>

namespace scopelens {
namespace {

/// The longest side that librsvg and QPainter can draw.
constexpr double longestSide = 32'767;
/// The longest side that PDF viewers must support, in points.
constexpr double longestPdfSide = 14'400;
constexpr double mostPixels = 120e6;
constexpr double sharpPixels = 16e6;
constexpr double leastReadableScale = 0.5;

enum class ExportFormat : std::uint8_t { Svg, Png, Pdf, Dot, View, Html };

Error refusal(const QString& path, const Text& cause)
{
    return unwritable("Cannot write " + plainText(path.toStdString()) + ": " + cause);
}

ExportFormat formatOf(const QString& path)
{
    const qsizetype index =
        QStringList{"svg", "png", "pdf", "dot", "json", "html"}.indexOf(QFileInfo(path).suffix().toLower());
    if (index < 0)
        throw refusal(path, "The name must end in .svg, .png, .pdf, .dot or .html, or in .json for a view.");
    return static_cast<ExportFormat>(index);
}

double longerOf(QSizeF size)
{
    return std::max(size.width(), size.height());
}

/// Twice the size for a small picture, so that it is sharp on any screen.
double pngScale(QSizeF size)
{
    const double area = size.width() * size.height();
    return std::min({4 * area <= sharpPixels ? 2.0 : 1.0, std::sqrt(mostPixels / area), longestSide / longerOf(size)});
}

QStringList writeAs(ExportFormat format, const ExportSheet& sheet, QIODevice& file, const ExportOptions& options)
{
    const Progress& progress = options.progress;
    const QString advice = options.howToDrawLess.isEmpty() ? QString() : u' ' + options.howToDrawLess;
    const QString sized = QStringLiteral("The picture is %1 × %2 px")
                              .arg(sheet.size().width(), 0, 'f', 0)
                              .arg(sheet.size().height(), 0, 'f', 0);
    const auto scaledDown = [&](double scale) {
        return scale < 1
            ? QStringList{sized + ", and was scaled down to " + QString::number(scale * 100, 'g', 2) + "%." + advice}
            : QStringList();
    };
    if (format == ExportFormat::Png) {
        const double scale = pngScale(sheet.size());
        if (scale < leastReadableScale)
            throw unwritable(sized + ", too large for a PNG that can be read. Export it as SVG." + advice);
        const QImage image = renderImage(sheet, scale);
        progress.checkpoint();
        // Through memory, or else libpng would print its own complaint about a full disk.
        QBuffer encoded;
        if (!image.save(&encoded, "PNG"))
            throw unwritable("There is not enough memory for the image.");
        file.write(encoded.data());
        return scaledDown(scale);
    }
    if (format == ExportFormat::Pdf) {
        const double scale = std::min(1.0, longestPdfSide / longerOf(sheet.size()));
        writePdf(sheet, file, scale);
        return scaledDown(scale);
    }
    if (format == ExportFormat::View) {
        file.write(viewOf(sheet.pages().front().renderer().scene(), options).toJson());
        return {};
    }
    if (format == ExportFormat::Html)
        return writeWebPage(sheet.pages().front().renderer().scene(), file, options);
    if (format == ExportFormat::Dot) {
        const ExportPage& page = sheet.pages().front();
        writeDot(page, file, progress);
        return page.crop()
            ? QStringList{"DOT has no positions, so the file holds the whole picture and not a part of it."}
            : QStringList();
    }
    writeSvg(sheet, file, progress);
    if (longerOf(sheet.size()) > longestSide)
        return {sized + ", too large to read as a whole and for some viewers to open." + advice};
    return {};
}

template <class Scenes> QStringList writeSheet(const Scenes& scenes, const QString& path, const ExportOptions& options)
{
    QStringList remarks;
    try {
        replaceFile(path, [&](QIODevice& file) {
            const ExportSheet sheet(scenes, options);
            remarks = sheet.pages().front().omissions() + writeAs(formatOf(path), sheet, file, options);
            options.progress.checkpoint();
        });
    } catch (const Error& error) {
        throw refusal(path, error.cause);
    }
    return remarks;
}

} // namespace

bool isWebPage(const QString& path)
{
    return formatOf(path) == ExportFormat::Html;
}

void checkExportPath(const Model& model, const QString& path)
{
    formatOf(path);
    if (holdsPartOf(model, nativePath(path)))
        throw refusal(path, "It is the model itself.");
}

QStringList exportScene(const Scene& scene, const QString& path, const ExportOptions& options)
{
    checkExportPath(scene.report->model(), path);
    if (options.crop && !QRectF(QPointF(), scene.diagram->size).intersects(*options.crop))
        throw refusal(path, "The part to draw lies outside the picture.");
    return writeSheet(scene, path, options);
}

void checkComparisonPath(Both<const Model*> models, const QString& path)
{
    for (const Model* model : models)
        checkExportPath(*model, path);
    if (formatOf(path) > ExportFormat::Pdf)
        throw refusal(path, "A comparison is drawn as .svg, .png or .pdf.");
}

QStringList exportComparison(const Both<Scene>& scenes, const QString& path, const ExportOptions& options)
{
    checkComparisonPath({&scenes[Before].report->model(), &scenes[After].report->model()}, path);
    return writeSheet(scenes, path, options);
}

QByteArray sceneAsSvg(const Scene& scene, const ExportOptions& options)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writeSvg(ExportSheet(scene, options), buffer, options.progress);
    return buffer.data();
}

QImage sceneAsImage(const Scene& scene, QSize largest, const ExportOptions& options)
{
    const ExportSheet sheet(scene, options);
    const QSizeF size = sheet.size();
    return renderImage(
        sheet, std::min({pngScale(size), largest.width() / size.width(), largest.height() / size.height()}));
}

} // namespace scopelens
