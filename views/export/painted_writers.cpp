#include "views/export/writers.h"

#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/paint/scene_painter.h"
#include "views/export/export_page.h"

#include <QPainter>
#include <QPdfWriter>

namespace scopelens {
namespace {

/// `detail` is the scale that decides what is too small to draw.
void paintPage(const ExportPage& page, QPaintDevice& device, double scale, double detail)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    const QRectF whole(QPointF(), page.size());
    PainterSurface surface(painter, page.renderer().metrics(), whole, detail);
    page.drawGround(surface);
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

} // namespace

void writePdf(const ExportPage& page, QIODevice& device, double scale)
{
    constexpr int pointsPerInch = 72;
    QPdfWriter writer(&device);
    writer.setCreator(QStringLiteral("Scopelens"));
    writer.setTitle(page.title());
    writer.setResolution(pointsPerInch);
    const QSizeF size = (page.size() * scale).expandedTo({3, 3});
    writer.setPageSize(QPageSize(
        QSizeF(std::ceil(size.width()), std::ceil(size.height())), QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintPage(page, writer, scale, 1);
}

QImage renderImage(const ExportPage& page, double scale)
{
    QImage image((page.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (!image.isNull()) {
        image.fill(page.renderer().theme().background());
        paintPage(page, image, scale, scale);
    }
    return image;
}

} // namespace scopelens
