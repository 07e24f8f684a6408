#include "views/diagram/paint/scene_renderer.h"

#include "model/report/report.h"
#include "views/diagram/changes/change_marks.h"
#include "views/diagram/instances.h"
#include "views/diagram/paint/shape_text.h"
#include "views/diagram/paint/strokes.h"

// What the parts of a scene have in common, and its wires and marks. The rest is in draw_clusters.cpp and
// draw_items.cpp.
namespace scopelens {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr double bundleWidth = 3.6;
constexpr double thinBundleWidth = 2;
constexpr std::size_t fewValues = 8;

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

bool isBackdrop(const Item& item)
{
    return item.kind == Kind::Frame || item.kind == Kind::Grid;
}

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
    for (const Trace& trace : m_scene.traces) {
        for (const Element& element : trace.colour ? std::span(trace.elements) : std::span<const Element>()) {
            if (const ValueId value = valueOf(*diagram().resolved, element);
                value && !std::holds_alternative<NodeId>(element))
                m_traceColours.try_emplace(value, m_theme.trace(*trace.colour));
        }
    }
    if (const auto location = diagram().locate(m_scene.selection); location && location->exact)
        m_selected = location;
    for (const Cluster& cluster : diagram().clusters) {
        if (!cluster.key.calls.empty())
            m_calls.emplace(cluster.layout.get(), &cluster.key.calls);
        if (!m_scene.report->mayHaveRun(cluster.key.scope, cluster.key.calls))
            m_unreachable.insert(cluster.layout.get());
    }
}

std::span<const NodeId> SceneRenderer::callsOf(const ClusterLayout& layout) const
{
    const auto found = m_calls.find(&layout);
    return found == m_calls.end() ? std::span<const NodeId>() : *found->second;
}

QString SceneRenderer::typeLabel(const ClusterLayout& layout, const Item& item) const
{
    const Report& report = *m_scene.report;
    const Value& value = report.model()[item.value];
    const Type& type = report.types.at(item.value, callsOf(layout)).type;
    const bool inPill = !value.node && (type == value.declared || !type.shape);
    return inPill || (!type.shape && type.element == ElementType::Float32)
        ? QString()
        : fittedType(report, type, m_metrics, item.rect.width());
}

/// With its rows. A null item stands for the closed cluster.
bool SceneRenderer::isSelected(const ClusterLayout& layout, const Item* item) const
{
    if (!m_selected || diagram().clusters[m_selected->cluster].layout.get() != &layout)
        return false;
    return m_selected->item && item ? layout.items[*m_selected->item].rect.contains(item->rect) : !layout.open;
}

QColor SceneRenderer::colourOf(ValueId value, const QColor& otherwise) const
{
    const auto found = m_traceColours.find(value);
    return found == m_traceColours.end() ? otherwise : found->second;
}

QColor SceneRenderer::faded(const QColor& colour) const
{
    return m_theme.dimmed({.line = colour}).line;
}

QColor SceneRenderer::textColour(const QColor& colour, Tone tone) const
{
    return tone.dimmed ? m_theme.dimmed({}).text : colour;
}

Swatch SceneRenderer::toned(const Swatch& swatch, Tone tone) const
{
    return tone.dimmed ? m_theme.dimmed(swatch) : swatch;
}

Delta SceneRenderer::deltaOf(const ClusterLayout& layout, ItemIndex index) const
{
    return m_scene.changes ? deltaOfItem(*m_scene.changes, layout, index) : Delta::None;
}

bool SceneRenderer::showsWire(const Wire& wire, bool highlighted) const
{
    return highlighted || (!wire.hidden && (m_scene.allCaptureLines || wire.kind != Wire::Kind::Capture));
}

void SceneRenderer::drawWire(Surface& surface, const ClusterLayout& layout, const Wire& wire, bool highlighted) const
{
    Ink ink{.line = highlighted ? m_theme.selection() : m_theme.edge()};
    if (wire.kind == Wire::Kind::Capture)
        ink = {.line = m_theme.capture(), .width = captureWidth};
    else if (wire.kind == Wire::Kind::Carry)
        ink = {.line = m_theme.role(Role::Inout).line, .width = 1.3, .dashed = true};
    if (wire.bundle && !wire.hidden)
        ink.width =
            wire.bundled.size() > fewValues || wire.bundled.empty() || highlighted ? bundleWidth : thinBundleWidth;
    else if (highlighted)
        ink.width = highlightWidth;
    if (!highlighted && (dimsTheRest() || !canRun(layout)))
        ink.line = faded(ink.line);
    if (highlighted && !m_traceColours.empty()) {
        const auto traced =
            std::ranges::find_if(wire.bundled, [this](ValueId value) { return m_traceColours.contains(value); });
        ink.line = colourOf(traced == wire.bundled.end() ? wire.value : *traced, ink.line);
    }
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
    const QSizeF size(std::max(markSize, m_metrics.width(text, Face::Detail) + rowPadding), markSize);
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
