#include "views/diagram/paint/scene_renderer.h"

#include "model/report/report.h"
#include "views/diagram/paint/shape_text.h"
#include "views/diagram/paint/strokes.h"

// What the parts of a scene have in common, and its wires and marks. The rest is in draw_clusters.cpp and
// draw_items.cpp.
namespace scopelens {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr double bundleWidth = 2.3;

/// Drawn once for each reader, a shared trunk would grow dark and thick.
QPolygonF ownPartOf(const Wire& wire, Axes axes)
{
    if (!wire.fork)
        return wire.points;
    const auto next = std::ranges::find_if(wire.points, [&](QPointF point) { return axes(point).y() >= *wire.fork; });
    QPolygonF own(QList<QPointF>(next, wire.points.end()));
    if (axes(*next).y() > *wire.fork)
        own.prepend(axes(QPointF(axes(*next).x(), *wire.fork)));
    return own;
}

} // namespace

void drawArrowhead(Surface& surface, QPointF tip, QPointF direction, const Ink& ink)
{
    const double length = 4.5 + ink.width;
    const QPointF base = tip - direction * length;
    const QPointF side = direction.transposed() * (length * 0.55);
    surface.triangle(tip, base + side, base - side, ink.line);
}

SceneRenderer::SceneRenderer(Scene scene) : m_scene(std::move(scene)), m_theme{m_scene.dark}
{
    if (!m_scene.traces.empty())
        m_highlight = Highlight(diagram(), m_scene.traces);
    if (const auto location = diagram().locate(m_scene.selection); location && location->exact)
        m_selected = location;
    m_overlays = overlaysOf(m_scene, m_metrics, m_highlight);
}

Tone SceneRenderer::toneOf(const Cluster& cluster) const
{
    Tone tone;
    for (const auto& overlay : m_overlays)
        overlay->toneCluster(cluster, tone);
    tone.dimmed = tone.dimmed && !isSelected(*cluster.layout, nullptr);
    return tone;
}

Tone SceneRenderer::toneOf(const Cluster& cluster, ItemIndex index) const
{
    Tone tone;
    for (const auto& overlay : m_overlays)
        overlay->toneItem(cluster, index, tone);
    const Item& item = cluster.layout->items[index];
    tone.dimmed = tone.dimmed && !item.isButton() && !isSelected(*cluster.layout, &item);
    // The selection has its ring, and needs no second outline.
    if (!item.hidden && m_selected && m_selected->item == index && isSelected(*cluster.layout, &item))
        tone.highlighted = false;
    return tone;
}

Tone SceneRenderer::toneOf(const Cluster& cluster, const Wire& wire, bool highlighted) const
{
    Tone tone{highlighted};
    for (const auto& overlay : m_overlays)
        overlay->toneWire(cluster, wire, tone);
    return tone;
}

QString SceneRenderer::summaryOf(const Cluster& cluster, double room) const
{
    for (const auto& overlay : m_overlays) {
        if (QString summary = overlay->summaryOf(cluster, room); !summary.isEmpty())
            return summary;
    }
    return {};
}

QString SceneRenderer::labelOf(const Cluster& cluster, ValueId value, double room) const
{
    for (const auto& overlay : m_overlays) {
        if (QString label = value ? overlay->labelOf(cluster, value, room) : QString(); !label.isEmpty())
            return label;
    }
    return {};
}

Attributes SceneRenderer::attributesOf(const Cluster& cluster) const
{
    Attributes attributes;
    for (const auto& overlay : m_overlays)
        overlay->describeCluster(cluster, attributes);
    return attributes;
}

Attributes SceneRenderer::attributesOf(const Cluster& cluster, ItemIndex index) const
{
    Attributes attributes;
    for (const auto& overlay : m_overlays)
        overlay->describeItem(cluster, index, attributes);
    return attributes;
}

std::vector<Mark> SceneRenderer::marks() const
{
    std::vector<Mark> marks;
    for (const auto& overlay : m_overlays)
        std::ranges::move(overlay->marks(), std::back_inserter(marks));
    return marks;
}

QString SceneRenderer::typeLabel(const Cluster& cluster, const Item& item) const
{
    if (QString label = labelOf(cluster, item.value, item.rect.width()); !label.isEmpty())
        return label;
    const Report& report = *m_scene.report;
    const Type& type = report.types.at(item.value, cluster.key.calls).type;
    return !type.shape && type.element == ElementType::Float32 ? QString()
                                                               : fittedType(report, type, m_metrics, item.rect.width());
}

/// With its rows. A null item stands for the closed cluster.
bool SceneRenderer::isSelected(const ClusterLayout& layout, const Item* item) const
{
    if (!m_selected || diagram().clusters[m_selected->cluster].layout.get() != &layout)
        return false;
    return m_selected->item && item ? layout.items[*m_selected->item].rect.contains(item->rect) : !layout.open;
}

QColor SceneRenderer::faded(const QColor& colour) const
{
    return m_theme.dimmed({.line = colour}).line;
}

QColor SceneRenderer::textColour(const QColor& colour, const Tone& tone) const
{
    return tone.dimmed ? m_theme.dimmed({}).text : colour;
}

Swatch SceneRenderer::toned(const Swatch& swatch, const Tone& tone) const
{
    return tone.dimmed ? m_theme.dimmed(swatch) : swatch;
}

bool SceneRenderer::showsWire(const Wire& wire, bool highlighted) const
{
    return highlighted || (!wire.hidden && (m_scene.allCaptureLines || wire.kind != Wire::Kind::Capture));
}

void SceneRenderer::drawWire(Surface& surface, const Cluster& cluster, const Wire& wire, bool highlighted) const
{
    Ink ink{.line = highlighted ? m_theme.selection() : m_theme.edge()};
    if (wire.kind == Wire::Kind::Capture)
        ink.line = highlighted ? m_theme.capture() : m_theme.quietCapture();
    else if (wire.kind == Wire::Kind::Carry)
        ink = {.line = m_theme.role(Role::Inout).line, .width = 1.3, .dashed = true};
    if (wire.bundle && !wire.hidden)
        ink.width = bundleWidth + (highlighted ? 1 : 0);
    else if (highlighted)
        ink.width = highlightWidth;
    const Tone tone = toneOf(cluster, wire, highlighted);
    ink.line = tone.dimmed && !highlighted ? faded(ink.line) : tone.accentOr(ink.line);

    QPolygonF points = highlighted ? wire.points : ownPartOf(wire, diagram().axes);
    if (wire.passesTitle) {
        surface.wire(QPolygonF({points.front(), points.front() + QPointF(0, titleGapStart)}), diagram().axes, ink);
        points.front().ry() += titleGapEnd;
    }
    if (!wire.arrow) {
        surface.wire(points, diagram().axes, ink);
        return;
    }

    // A swing ends along the flow. The line stops short of the tip, which it would blunt.
    const QPointF tip = wire.points.back();
    const QPointF step = tip - wire.points[wire.points.size() - 2];
    const bool straight = (step.x() == 0) != (step.y() == 0);
    const QPointF direction = straight ? step / step.manhattanLength() : diagram().axes(QPointF(0, 1));
    points.back() -= direction * std::min(4.0, step.manhattanLength() / 2);
    surface.wire(points, diagram().axes, ink);
    drawArrowhead(surface, tip, direction, ink);
}

QRectF SceneRenderer::rectOfMark(QPointF centre, const QString& text) const
{
    const QSizeF size(std::max(markSize, m_metrics.width(text, Face::Detail) + 2 * rowPadding - 2), markSize);
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

void SceneRenderer::drawMark(Surface& surface, const Mark& mark, const QString& text) const
{
    const QRectF rect = rectOfMark(mark.centre, text);
    const Swatch swatch = mark.severity ? m_theme.severity(*mark.severity) : m_theme.note();
    surface.box(rect, mark.severity ? markSize / 2 : rowRadius, {swatch.line, m_theme.background()});
    surface.text(mark.centre, text, Face::Detail, m_theme.background(), Align::Middle);
}

} // namespace scopelens
