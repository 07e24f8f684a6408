#include "views/export/writers.h"

#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/paint/scene_painter.h"
#include "views/export/export_sheet.h"

#include <QPainter>
#include <QPdfWriter>

namespace scopelens {
namespace {

void paintPage(const ExportPage& page, QPainter& painter, const QRectF& whole, double detail)
{
    PainterSurface surface(painter, page.renderer().metrics(), whole, detail);
    surface.setOrigin(page.diagramCorner());
    const QRectF region = page.crop().value_or(whole.translated(-page.diagramCorner()));
    if (page.crop())
        painter.setClipRect(region.translated(page.diagramCorner()));
    paintDiagram(
        surface, page.renderer(), region, detail, surface.showsText() ? Detail::Everything : Detail::WhatCanBeSeen);
    painter.setClipping(false);
    page.drawLegend(surface);
    for (const ExportPage::Block& block : page.blocks())
        page.drawBlock(surface, block);
}

/// `detail` is the scale that decides what is too small to draw.
void paintSheet(const ExportSheet& sheet, QPaintDevice& device, double scale, double detail)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    const QRectF whole(QPointF(), sheet.size());
    {
        PainterSurface surface(painter, sheet.pages().front().renderer().metrics(), whole, detail);
        sheet.drawGround(surface);
        for (const ExportSheet::Line& line : sheet.lines())
            sheet.drawLine(surface, line);
    }
    for (const ExportPage& page : sheet.pages())
        paintPage(page, painter, whole, detail);
}

} // namespace

void writePdf(const ExportSheet& sheet, QIODevice& device, double scale)
{
    constexpr int pointsPerInch = 72;
    QPdfWriter writer(&device);
    writer.setCreator(QStringLiteral("Scopelens"));
    writer.setTitle(sheet.title());
    writer.setResolution(pointsPerInch);
    const QSizeF size = (sheet.size() * scale).expandedTo({3, 3});
    writer.setPageSize(QPageSize(
        QSizeF(std::ceil(size.width()), std::ceil(size.height())), QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintSheet(sheet, writer, scale, 1);
}

QImage renderImage(const ExportSheet& sheet, double scale)
{
    QImage image((sheet.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (!image.isNull()) {
        image.fill(sheet.theme().background());
        paintSheet(sheet, image, scale, scale);
    }
    return image;
}

} // namespace scopelens
