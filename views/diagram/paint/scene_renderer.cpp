#include "views/diagram/paint/scene_renderer.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/changes/change_marks.h"
#include "views/diagram/instances.h"
#include "views/diagram/measures.h"
#include "views/diagram/paint/item_text.h"
#include "views/diagram/paint/shape_text.h"

namespace scopelens {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr double clusterRadius = 7;
constexpr double frameRadius = 9;
constexpr double nodeRadius = 5;
constexpr double rowRadius = 3;
constexpr double highlightWidth = 2.6;
constexpr double captureWidth = 1.6;
constexpr double bundleWidth = 3.6;
constexpr double thinBundleWidth = 2;
constexpr std::size_t fewValues = 8;

void drawToggle(Surface& surface, QPointF centre, bool open, const Swatch& swatch)
{
    const auto around = [&](double width, double height) {
        return QRectF(centre - QPointF(width, height) / 2, QSizeF(width, height));
    };
    constexpr double arm = 7;
    constexpr double stroke = 1.4;
    surface.box(around(toggleSize, toggleSize), rowRadius, {swatch.fill, swatch.line});
    surface.box(around(arm, stroke), 0, {swatch.text});
    if (!open)
        surface.box(around(stroke, arm), 0, {swatch.text});
}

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

QPointF leftMiddle(const QRectF& rect, double inset)
{
    return {rect.left() + inset, rect.center().y()};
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

Swatch SceneRenderer::swatchOfNode(const Item& item, Tone tone) const
{
    const NodeId id = std::get<NodeId>(item.element);
    const Node& node = m_scene.report->model()[id];
    return toned(runMarks().swatchOf(id).value_or(
                     m_theme.category(node.callee ? OperatorCategory::Call : categoryOf(node.opType))),
        tone);
}

Delta SceneRenderer::deltaOf(const ClusterLayout& layout, ItemIndex index) const
{
    return m_scene.changes ? deltaOfItem(*m_scene.changes, layout, index) : Delta::None;
}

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
    const bool isHot =
        !ran.isEmpty() && m_scene.report->profile->shareOf(timeOfCluster(*m_scene.report, layout)) >= heatShares[3];
    surface.text(line, layout.title, Face::Title, swatch.text);
    line.ry() += summaryLine + 1;
    surface.text(line, ran.isEmpty() ? layout.summary : ran, Face::Detail, words);
    line.ry() += summaryLine;
    surface.text(line, layout.scopesInside, Face::Detail, words);
    surface.text(line + QPointF(m_metrics.width(layout.scopesInside, Face::Detail), 0), layout.captures, Face::Detail,
        isHot ? words : textColour(m_theme.capture(), tone));
}

void SceneRenderer::drawItem(Surface& surface, const ClusterLayout& layout, ItemIndex index) const
{
    const Item& item = layout.items[index];
    const Highlight::Parts* parts = m_highlight.on(layout);
    const bool highlighted = parts && parts->items[index];
    if (item.hidden && (!highlighted || (item.kind == Kind::Port && layout.kind == ClusterKind::Group)))
        return;
    // An owner's title says where a trace is, as a cluster's does.
    const bool isTitle = item.kind == Kind::FrameTitle || item.kind == Kind::Condition;
    const Tone tone{highlighted,
        !highlighted && ((dimsTheRest() && !isTitle) || !canRun(layout)) && !item.isButton()
            && !isSelected(layout, &item),
        deltaOf(layout, index)};
    const QColor muted = textColour(m_theme.mutedText(), tone);
    const Swatch plain = toned({m_theme.background(), m_theme.mutedText(), m_theme.text()}, tone);
    switch (item.kind) {
    case Kind::Frame:
        if (std::holds_alternative<NodeId>(item.element))
            surface.box(item.rect, frameRadius, {m_theme.owner().fill, m_theme.owner().line});
        break;
    case Kind::Grid:
        surface.box(item.rect, frameRadius, {m_theme.cluster(2).fill, m_theme.cluster(2).line});
        surface.text(item.rect.topLeft() + QPointF(pillPadding, gridHeader / 2), item.text, Face::Name, muted);
        break;
    case Kind::FrameTitle:
        surface.text(leftMiddle(item.rect, rowPadding), item.text, Face::Title, plain.text);
        surface.text(leftMiddle(item.rect, rowPadding + m_metrics.width(item.text, Face::Title) + detailGap),
            item.detail, Face::Detail, muted);
        break;
    case Kind::Condition:
        drawCondition(surface, item, tone);
        break;
    case Kind::CallToggle:
        drawToggle(surface, item.rect.center(), false, plain);
        break;
    case Kind::ResultType:
        surface.text(leftMiddle(item.rect, 0), typeLabel(layout, item), Face::Detail, muted);
        break;
    case Kind::ResultTypeBefore:
        surface.text(
            leftMiddle(item.rect, item.rect.width()), typeLabel(layout, item), Face::Detail, muted, Align::End);
        break;
    case Kind::OperandRole:
        surface.text(leftMiddle(item.rect, 0), item.text, Face::Detail, plain.text);
        break;
    case Kind::Node:
        drawNode(surface, item, tone);
        break;
    case Kind::Folded:
    case Kind::Tag:
    case Kind::More:
        drawRow(surface, layout, item, tone);
        break;
    case Kind::Arithmetic:
        drawArithmeticRow(surface, layout, item, tone);
        break;
    case Kind::InRow:
        surface.box(item.rect, rowRadius,
            {.line = colourOf(item.value, item.captured ? m_theme.capture() : m_theme.selection()),
                .width = highlightWidth});
        break;
    case Kind::Attributes:
        surface.text(item.rect.center(), item.text, Face::Detail, swatchOfNode(item, tone).text, Align::Middle);
        break;
    case Kind::Port:
        drawPort(surface, item, tone);
        break;
    case Kind::PreviousLayer:
    case Kind::ChooseLayer:
    case Kind::NextLayer:
    case Kind::SpreadLayers:
    case Kind::GatherLayers:
        surface.box(item.rect, rowRadius, {m_theme.group().fill, m_theme.group().line});
        surface.text(item.rect.center(), item.text, Face::Name, plain.text, Align::Middle);
        break;
    case Kind::Input:
    case Kind::Output:
    case Kind::Constant:
    case Kind::Captured:
    case Kind::Alias:
    case Kind::Unresolved:
    case Kind::Bundle:
    case Kind::Rest:
        drawPill(surface, layout, item, tone);
        break;
    case Kind::List: {
        // It looks like its cells, with a second card behind it.
        Item face = item;
        face.kind = layout.items[index + 1].kind;
        Item behind{.kind = face.kind,
            .rect = item.rect.translated(stackDepth / 2, stackDepth / 2),
            .element = item.element,
            .value = item.value};
        drawPill(surface, layout, behind, {.dimmed = tone.dimmed});
        drawPill(surface, layout, face, tone);
        break;
    }
    }
    if (tone.delta != Delta::None)
        drawItemChange(surface, item, tone.delta, m_theme);
}

void SceneRenderer::drawCondition(Surface& surface, const Item& item, Tone tone) const
{
    const bool isName = !std::holds_alternative<NodeId>(item.element);
    const QColor colour = textColour(item.captured ? m_theme.capture()
            : isName                               ? m_theme.role(Role::Input).line
                                                   : m_theme.text(),
        tone);
    surface.text(leftMiddle(item.rect, 0), item.text, Face::Name, colour);
    surface.text(leftMiddle(item.rect, 0), item.detail, Face::Detail, textColour(m_theme.mutedText(), tone));
    if (isName)
        surface.box({item.rect.left(), item.rect.center().y() + 6.5, item.rect.width(), 0.7}, 0, {colour});
}

void SceneRenderer::drawNode(Surface& surface, const Item& item, Tone tone) const
{
    const Node& node = m_scene.report->model()[std::get<NodeId>(item.element)];
    const Swatch swatch = tone.delta != Delta::None ? m_theme.delta(tone.delta) : swatchOfNode(item, tone);
    surface.box(item.rect, nodeRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? highlightWidth : 1});
    const QPointF header(item.rect.center().x() + (node.callee ? rowPadding : 0), item.rect.top() + nodeHeader / 2);
    const QString number = numberOf(node);
    const double numberWidth = m_metrics.width(number, Face::Detail);
    surface.text(header - QPointF(numberWidth / 2, 0), item.text, Face::Operator, swatch.text, Align::Middle);
    if (!number.isEmpty())
        surface.text(header + QPointF((m_metrics.width(item.text, Face::Operator) + numberWidth) / 2, 0.7),
            number.trimmed(), Face::Detail, swatch.text, Align::End);
    surface.text(header + QPointF(0, nodeNameLine + 2), item.detail, Face::Detail, swatch.text, Align::Middle);
    if (!tone.dimmed)
        runMarks().drawOnNode(surface, std::get<NodeId>(item.element), item.rect);
}

void SceneRenderer::drawPill(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const
{
    const Placeholder* placeholder = placeholderOf(*m_scene.report, layout, item);
    const bool hasRole =
        placeholder || item.kind == Kind::Input || item.kind == Kind::Output || item.kind == Kind::Captured;
    const Role role = placeholder ? placeholder->role : item.kind == Kind::Output ? Role::Output : Role::Input;
    Swatch swatch{m_theme.background(), m_theme.edge(), m_theme.text()};
    if (hasRole)
        swatch = m_theme.role(role);
    else if (item.kind == Kind::Constant)
        swatch = m_theme.constant();
    else if (item.kind == Kind::Unresolved)
        swatch = m_theme.severity(Severity::Error);
    else if (item.captured)
        swatch = m_theme.role(Role::Input);
    swatch = toned(swatch, tone);

    const bool guessed = placeholder && placeholder->basis == Basis::Name;
    Ink ink{swatch.fill, swatch.line, 1, guessed || item.unmatched || item.kind == Kind::Unresolved};
    if (item.captured || item.unmatched) {
        const QColor outline = item.unmatched ? m_theme.severity(Severity::Error).line : m_theme.capture();
        ink.line = tone.dimmed ? faded(outline) : outline;
        ink.width = captureWidth;
    }
    if (tone.highlighted) {
        ink.line = colourOf(item.value, ink.line);
        ink.width = highlightWidth;
    }
    surface.box(item.rect, item.kind == Kind::Constant ? rowRadius : pillHeight / 2, ink);

    if (item.text.isEmpty() && item.detail.isEmpty())
        return;
    // A cell that shows in place of its list has not been measured.
    const double room = item.rect.width() - glyphWidth - pillPadding;
    const QString text = item.hidden ? m_metrics.elided(item.text, Face::Name, room) : item.text;
    const QString detail = item.hidden ? m_metrics.elided(item.detail, Face::Detail, room) : item.detail;
    const bool twoLines = item.rect.height() > pillHeight && !detail.isEmpty();
    const bool hasGlyph = hasRole || item.kind == Kind::Constant;
    const QRectF inner = item.rect.adjusted(pillPadding - 2, 0, -pillPadding, 0);
    if (hasGlyph)
        surface.text(leftMiddle(inner, 0),
            guessed       ? QStringLiteral("◇")
                : hasRole ? roleGlyph(role)
                          : QStringLiteral("▦"),
            Face::Detail, textColour(swatch.line, tone));
    const QPointF start = leftMiddle(inner, glyphWidth);
    if (twoLines) {
        const QPointF line = hasGlyph ? start : inner.center();
        const Align align = hasGlyph ? Align::Start : Align::Middle;
        surface.text(line - QPointF(0, pillDetailLine / 2), text, Face::Name, swatch.text, align);
        surface.text(line + QPointF(0, pillDetailLine / 2 + 1), detail, Face::Detail,
            textColour(m_theme.mutedText(), tone), align);
    } else if (hasGlyph) {
        surface.text(start, text, Face::Name, swatch.text);
        surface.text({inner.right() + 2, start.y()}, detail, Face::Detail, textColour(ink.line, tone), Align::End);
    } else {
        surface.text(item.rect.center(), text, Face::Name, swatch.text, Align::Middle);
    }
}

void SceneRenderer::drawRow(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const
{
    if (item.text.isEmpty() && item.detail.isEmpty())
        return;
    const Placeholder* placeholder = placeholderOf(*m_scene.report, layout, item);
    const Role role = placeholder ? placeholder->role : Role::Input;
    Swatch swatch = m_theme.constant();
    if (item.captured)
        swatch = {m_theme.role(role).fill, m_theme.capture(), m_theme.role(role).text};
    else if (item.kind == Kind::Tag)
        swatch = {m_theme.background(), m_theme.edge(), m_theme.text()};
    swatch = toned(swatch, tone);

    Ink ink{swatch.fill, item.kind == Kind::Tag ? swatch.line : QColor(), 1,
        placeholder && placeholder->basis == Basis::Name};
    if (tone.highlighted)
        ink = {swatch.fill, colourOf(item.value, item.captured ? swatch.line : m_theme.selection()), highlightWidth};
    surface.box(item.rect, item.kind == Kind::Tag ? item.rect.height() / 2 : rowRadius, ink);
    if (item.text.isEmpty()) {
        surface.text(item.rect.center(), item.detail, Face::Detail, swatch.text, Align::Middle);
        return;
    }
    if (item.captured)
        surface.text(leftMiddle(item.rect, rowPadding), roleGlyph(role), Face::Detail,
            textColour(m_theme.role(role).line, tone));
    surface.text(
        leftMiddle(item.rect, rowPadding + (item.captured ? glyphWidth : 0)), item.text, Face::Detail, swatch.text);
    const QColor detail = textColour(item.captured ? swatch.line : m_theme.mutedText(), tone);
    surface.text(leftMiddle(item.rect, item.rect.width() - rowPadding), item.detail, Face::Detail, detail, Align::End);
}

void SceneRenderer::drawArithmeticRow(Surface& surface, const ClusterLayout& layout, const Item& item, Tone tone) const
{
    const Swatch swatch = toned(
        {m_theme.background(), item.captured ? m_theme.capture() : m_theme.group().line, m_theme.mutedText()}, tone);
    surface.box(item.rect, rowRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? highlightWidth : 1,
            !tone.highlighted});
    surface.text(leftMiddle(item.rect, rowPadding), QStringLiteral("+"), Face::Detail, swatch.text);
    const std::string& value = m_scene.report->inference.at(item.value, callsOf(layout)).value;
    const QString formula = value.empty()
        ? QString()
        : fittedFormula(*m_scene.report, item.text, value, m_metrics, item.rect.width() - glyphWidth - rowPadding - 2);
    if (!formula.isEmpty()) {
        surface.text(leftMiddle(item.rect, rowPadding + glyphWidth - 2), formula, Face::Detail,
            textColour(m_theme.text(), tone));
        return;
    }
    surface.text(leftMiddle(item.rect, rowPadding + glyphWidth), item.text, Face::Detail, swatch.text);
    surface.text(
        leftMiddle(item.rect, item.rect.width() - rowPadding), item.detail, Face::Detail, swatch.text, Align::End);
}

void SceneRenderer::drawPort(Surface& surface, const Item& item, Tone tone) const
{
    Ink ink{m_theme.background(), tone.highlighted ? m_theme.selection() : m_theme.edge()};
    if (item.captured)
        ink = {colourOf(tone.highlighted ? item.value : ValueId(), m_theme.capture())};
    else if (item.unmatched)
        ink = {m_theme.severity(Severity::Error).fill, m_theme.severity(Severity::Error).line, 2};
    if (tone.dimmed)
        ink = {faded(ink.fill), faded(ink.line), ink.width};
    const QRectF dot =
        item.rect.marginsAdded(QMarginsF() + (item.unmatched || (tone.highlighted && item.captured) ? 1 : -0.5));
    surface.box(dot, item.unmatched ? 0 : dot.width() / 2, ink);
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
