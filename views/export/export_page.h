#pragma once

#include "views/diagram/paint/legend.h"
#include "views/export/annotations.h"
#include "views/export/callout_placer.h"
#include "views/export/export.h"

namespace scopelens {

/// An exported picture: a diagram, with its annotations set in and around it so that they cover nothing.
class ExportPage {
public:
    /// An annotation at its place. Without lines, only its marks are drawn.
    struct Block {
        Annotation annotation;
        QStringList lines;
        QRectF rect; ///< On the page.
        bool isCallout = false;
        std::vector<QLineF> leader; ///< In the diagram.
    };

    ExportPage(const Scene& scene, const ExportOptions& options);

    /// For a page that is not alone on its sheet.
    void moveBy(QPointF offset);

    const SceneRenderer& renderer() const { return m_renderer; }
    QSizeF size() const { return m_size; }
    QPointF diagramCorner() const { return m_diagramCorner; }
    /// The part of the diagram that is drawn; absent for all of it.
    const std::optional<QRectF>& crop() const { return m_crop; }
    const QString& title() const { return m_title; }
    bool hasLegend() const { return m_legend.has_value(); }
    const std::vector<Block>& blocks() const { return m_blocks; }
    const QStringList& omissions() const { return m_omissions; }

    // These set the surface's origin themselves.
    void drawTitle(Surface& surface) const;
    void drawLegend(Surface& surface) const;
    void drawBlock(Surface& surface, const Block& block) const;

private:
    QStringList linesOf(const Annotation& annotation, double width) const;
    QRectF placeCallouts(const QRectF& region, QSizeF largest, const Progress& progress);
    /// Returns where the heading ends.
    double setHeading(double width, const QRectF& region, bool withLegend);
    /// Sets the blocks of one kind that have no place yet one below the other, and returns where they end.
    double list(Annotation::Kind kind, double top, double width);
    void leaveWordsToTooltips();

    SceneRenderer m_renderer;
    std::optional<QRectF> m_crop;
    double m_scale = 1; ///< Of all text but the diagram's.
    double m_legendScale = 1;
    bool m_listsAllFindings = true;
    QString m_title;
    QStringList m_titleLines;
    std::optional<Legend> m_legend;
    QPointF m_corner;
    QPointF m_legendCorner;
    QPointF m_diagramCorner;
    QSizeF m_size;
    std::vector<Block> m_blocks;
    QStringList m_omissions;
};

} // namespace scopelens
