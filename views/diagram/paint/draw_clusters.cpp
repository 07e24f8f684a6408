#include "views/diagram/paint/scene_renderer.h"

#include "model/analysis/address/resolved_model.h"
#include "views/diagram/paint/strokes.h"

namespace scopelens {
namespace {

using namespace measures;

constexpr double clusterRadius = 7;

} // namespace

void SceneRenderer::drawCluster(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    if (layout.kind == ClusterKind::Group && !layout.open)
        drawClosedGroup(surface, cluster);
    else
        drawScope(surface, cluster);
}

void SceneRenderer::drawBadges(Surface& surface, const Cluster& cluster) const
{
    for (const auto& overlay : m_overlays)
        overlay->drawOverCluster(surface, cluster);
    const ClusterLayout& layout = *cluster.layout;
    if (!layout.open || summaryOf(cluster, HUGE_VAL).isEmpty())
        return;
    // On the upper border, up to the first port.
    constexpr QSizeF largest(130, 12);
    QRectF tag({layout.titleRect.left() + 2, -largest.height() / 2}, largest.boundedTo(layout.size - QSizeF(12, 0)));
    for (const ItemIndex item : layout.itemIndex.find(tag).indices) {
        if (layout.items[item].kind == Item::Kind::Port && layout.items[item].rect.intersects(tag))
            tag.setRight(std::max(layout.items[item].rect.left() - 2, layout.titleRect.right()));
    }
    if (const QString text = summaryOf(cluster, tag.width() - rowPadding); !text.isEmpty()) {
        tag.setWidth(m_metrics.width(text, Face::Detail) + rowPadding);
        surface.box(tag, rowRadius, {m_theme.background(), m_theme.mutedText()});
        surface.text(tag.center(), text, Face::Detail, m_theme.text(), Align::Middle);
    }
}

void SceneRenderer::drawScope(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const bool isGroup = layout.kind == ClusterKind::Group;
    const Tone tone = toneOf(cluster);
    const Swatch swatch = tone.swatch.value_or(m_theme.cluster(cluster.shade));
    surface.box({QPointF(), layout.size}, clusterRadius,
        {isGroup ? QColor() : swatch.fill, swatch.line, 1, isGroup || tone.dimmed});
    const bool isRoot = &cluster == &*diagram().clusters.begin();
    if (!isRoot && (!layout.open || surface.offersClosing()))
        drawToggle(
            surface, layout.toggleRect().center(), layout.open, {m_theme.background(), m_theme.edge(), m_theme.text()});
    const QPointF title = leftMiddle(layout.titleRect, isRoot ? rowPadding : layout.titleRect.height());
    surface.text(title, layout.title, Face::Name, swatch.text);
    const QPointF toSummary =
        layout.open ? QPointF(m_metrics.width(layout.title, Face::Name) + detailGap, 0) : QPointF(0, rowHeight);
    const QString said = layout.open ? QString() : summaryOf(cluster, layout.size.width() - title.x() - 3);
    surface.text(title + toSummary, said.isEmpty() ? layout.summary : said, Face::Detail,
        said.isEmpty() ? m_theme.mutedText() : swatch.text);
    surface.text(
        title + toSummary + QPointF(0, summaryLine), layout.work, Face::Detail, textColour(m_theme.text(), tone));
    surface.text(title + toSummary + QPointF(0, summaryLine * (layout.work.isEmpty() ? 1 : 2)), layout.carried,
        Face::Detail, textColour(m_theme.role(Role::Inout).text, tone));
}

void SceneRenderer::drawClosedGroup(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const Tone tone = toneOf(cluster);
    const Swatch swatch = toned(tone.swatch.value_or(m_theme.group()), tone);
    const double depth = layout.repeat > 1 ? stackDepth : 0;
    const QRectF face(QPointF(), layout.size - QSizeF(depth, depth));
    for (const double behind : {depth, depth / 2}) {
        if (behind > 0)
            surface.box(face.translated(behind, behind), clusterRadius, {swatch.fill, swatch.line});
    }
    surface.box(face, clusterRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? captureWidth : 1});
    // The button stands on a band in the colour of the card's main work.
    if (const OperatorCategory category = diagram().resolved->groups[layout.group].category; !tone.swatch)
        surface.box({3, 3, layout.titleRect.height() - 1, face.height() - 6}, clusterRadius - 2,
            {toned(m_theme.category(category), tone).fill});
    drawToggle(surface, layout.toggleRect().center() - QPointF(1.5, 0), false,
        toned({m_theme.background(), m_theme.edge(), m_theme.text()}, tone));

    QPointF line = leftMiddle(layout.titleRect, layout.titleRect.height() + 3);
    const QString said = summaryOf(cluster, face.width() - line.x() - 3);
    const QColor words = said.isEmpty() ? textColour(m_theme.mutedText(), tone) : swatch.text;
    // The captures' colour cannot be read on a strong fill.
    const bool isStrong = std::abs(swatch.fill.lightness() - m_theme.background().lightness()) > 70;
    surface.text(line, layout.title, Face::Title, swatch.text);
    line.ry() += summaryLine + 1;
    surface.text(line, said.isEmpty() ? layout.summary : said, Face::Detail, words);
    if (said.isEmpty())
        surface.text(line + QPointF(m_metrics.width(layout.summary + u' ', Face::Detail), 0), layout.captures,
            Face::Detail, isStrong ? words : textColour(m_theme.capture(), tone));
}

} // namespace scopelens
