#include "views/diagram/paint/scene_renderer.h"

#include "views/diagram/changes/change_marks.h"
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
        drawClosedGroup(surface, layout);
    else
        drawScope(surface, cluster);
    if (m_scene.changes)
        drawClusterOutline(surface, *m_scene.changes, layout, m_theme);
}

void SceneRenderer::drawBadges(Surface& surface, const ClusterLayout& layout) const
{
    runMarks().drawOnCluster(surface, layout);
    if (m_scene.changes)
        drawClusterBadges(surface, *m_scene.changes, layout, m_theme, m_metrics);
}

void SceneRenderer::drawScope(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const bool isGroup = layout.kind == ClusterKind::Group;
    Swatch swatch = m_theme.cluster(cluster.shade);
    if (!canRun(layout))
        swatch = {m_theme.role(Role::Unused).fill, swatch.line, m_theme.mutedText()};
    else if (!layout.open)
        swatch = runMarks().swatchOf(layout).value_or(swatch);
    surface.box({QPointF(), layout.size}, clusterRadius,
        {isGroup ? QColor() : swatch.fill, swatch.line, 1, isGroup || !canRun(layout)});

    const bool isRoot = &cluster == &*diagram().clusters.begin();
    if (!isRoot)
        drawToggle(
            surface, layout.toggleRect().center(), layout.open, {m_theme.background(), m_theme.edge(), m_theme.text()});
    const QPointF title = leftMiddle(layout.titleRect, isRoot ? rowPadding : layout.titleRect.height());
    surface.text(title, layout.title, Face::Name, swatch.text);
    const QPointF toSummary =
        layout.open ? QPointF(m_metrics.width(layout.title, Face::Name) + detailGap, 0) : QPointF(0, rowHeight);
    const bool saysSo = !canRun(layout) && (!cluster.parent || canRun(*diagram().clusters[cluster.parent].layout));
    const QString never = m_scene.report->profile ? QStringLiteral("never ran") : QStringLiteral("never runs");
    if (const QString ran = layout.open ? QString() : runMarks().summaryOf(layout, layout.size.width() - title.x() - 3);
        !ran.isEmpty())
        surface.text(title + toSummary, ran, Face::Detail, swatch.text);
    else
        surface.text(
            title + toSummary, saysSo && !layout.open ? never : layout.summary, Face::Detail, m_theme.mutedText());
    if (saysSo && layout.open && m_metrics.width(never, Face::Detail) + rowPadding < layout.titleRect.width()) {
        // On the border above the title, where no line passes.
        const QRectF tag(layout.titleRect.left() + 2, -6, m_metrics.width(never, Face::Detail) + rowPadding, 12);
        surface.box(tag, rowRadius, {m_theme.mutedText()});
        surface.text(tag.center(), never, Face::Detail, m_theme.background(), Align::Middle);
    }
}

void SceneRenderer::drawClosedGroup(Surface& surface, const ClusterLayout& layout) const
{
    const Highlight::Parts* parts = m_highlight.on(layout);
    const Tone tone{.highlighted = parts && parts->inside,
        .dimmed = !(parts && parts->inside) && (dimsTheRest() || !canRun(layout)) && !isSelected(layout, nullptr)};
    const Swatch swatch = toned(runMarks().swatchOf(layout).value_or(m_theme.group()), tone);
    const double depth = layout.repeat > 1 ? stackDepth : 0;
    const QRectF face(QPointF(), layout.size - QSizeF(depth, depth));
    for (const double behind : {depth, depth / 2}) {
        if (behind > 0)
            surface.box(face.translated(behind, behind), clusterRadius, {swatch.fill, swatch.line});
    }
    surface.box(face, clusterRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? captureWidth : 1});
    drawToggle(surface, layout.toggleRect().center(), false,
        toned({m_theme.background(), m_theme.edge(), m_theme.text()}, tone));

    QPointF line = leftMiddle(layout.titleRect, layout.titleRect.height());
    const QString ran = runMarks().summaryOf(layout, face.width() - line.x() - 3);
    const QColor words = ran.isEmpty() ? textColour(m_theme.mutedText(), tone) : swatch.text;
    // The captures' colour cannot be read on the hottest fills.
    const bool isHot = !ran.isEmpty() && runMarks().isHot(layout);
    surface.text(line, layout.title, Face::Title, swatch.text);
    line.ry() += summaryLine + 1;
    surface.text(line, ran.isEmpty() ? layout.summary : ran, Face::Detail, words);
    line.ry() += summaryLine;
    surface.text(line, layout.scopesInside, Face::Detail, words);
    surface.text(line + QPointF(m_metrics.width(layout.scopesInside, Face::Detail), 0), layout.captures, Face::Detail,
        isHot ? words : textColour(m_theme.capture(), tone));
}

} // namespace scopelens
