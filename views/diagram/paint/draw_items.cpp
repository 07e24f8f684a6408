#include "views/diagram/paint/scene_renderer.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "views/diagram/paint/item_text.h"
#include "views/diagram/paint/shape_text.h"
#include "views/diagram/paint/strokes.h"

namespace scopelens {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr double frameRadius = 9;
constexpr double nodeRadius = 5;

} // namespace

Swatch SceneRenderer::swatchOfNode(const Item& item, const Tone& tone) const
{
    const Node& node = m_scene.report->model()[std::get<NodeId>(item.element)];
    return toned(
        tone.swatch.value_or(m_theme.category(node.callee ? OperatorCategory::Control : node.info.category)), tone);
}

void SceneRenderer::drawItem(Surface& surface, const Cluster& cluster, ItemIndex index) const
{
    const ClusterLayout& layout = *cluster.layout;
    const Item& item = layout.items[index];
    const Tone tone = toneOf(cluster, index);
    if (item.hidden && (!tone.highlighted || (item.kind == Kind::Port && layout.kind == ClusterKind::Group)))
        return;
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
        surface.text(leftMiddle(item.rect, 0), typeLabel(cluster, item), Face::Detail, muted);
        break;
    case Kind::ResultTypeBefore:
        surface.text(
            leftMiddle(item.rect, item.rect.width()), typeLabel(cluster, item), Face::Detail, muted, Align::End);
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
        drawArithmeticRow(surface, cluster, item, tone);
        break;
    case Kind::InRow:
        surface.box(item.rect, rowRadius,
            {.line = tone.accentOr(item.captured ? m_theme.capture() : m_theme.selection()), .width = highlightWidth});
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
        drawPill(surface, cluster, item, tone);
        break;
    case Kind::List: {
        // It looks like its cells, with a second card behind it.
        Item face = item;
        face.kind = layout.items[index + 1].kind;
        Item behind{.kind = face.kind,
            .rect = item.rect.translated(stackDepth / 2, stackDepth / 2),
            .element = item.element,
            .value = item.value};
        drawPill(surface, cluster, behind, {.dimmed = tone.dimmed});
        drawPill(surface, cluster, face, tone);
        break;
    }
    }
    for (const auto& overlay : m_overlays)
        overlay->drawOverItem(surface, cluster, index, tone);
}

void SceneRenderer::drawCondition(Surface& surface, const Item& item, const Tone& tone) const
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

void SceneRenderer::drawNode(Surface& surface, const Item& item, const Tone& tone) const
{
    const Node& node = m_scene.report->model()[std::get<NodeId>(item.element)];
    const Swatch swatch = swatchOfNode(item, tone);
    surface.box(item.rect, nodeRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? highlightWidth : 1});
    const QPointF header(item.rect.center().x() + (node.callee ? rowPadding : 0), item.rect.top() + nodeHeader / 2);
    const QString number = numberOf(node);
    const double numberWidth = m_metrics.width(number, Face::Detail);
    surface.text(header - QPointF(numberWidth / 2, 0), item.text, Face::Title, swatch.text, Align::Middle);
    if (!number.isEmpty())
        surface.text(header + QPointF((m_metrics.width(item.text, Face::Title) + numberWidth) / 2, 0.7),
            number.trimmed(), Face::Detail, swatch.text, Align::End);
    surface.text(header + QPointF(0, nodeNameLine + 2), item.detail, Face::Detail, swatch.text, Align::Middle);
}

void SceneRenderer::drawPill(Surface& surface, const Cluster& cluster, const Item& item, const Tone& tone) const
{
    const Placeholder* placeholder = placeholderOf(*m_scene.report, *cluster.layout, item);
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
        ink.line = tone.accentOr(ink.line);
        ink.width = highlightWidth;
    }
    surface.box(item.rect, item.kind == Kind::Constant ? rowRadius : pillHeight / 2, ink);

    if (item.text.isEmpty() && item.detail.isEmpty())
        return;
    // A cell that shows in place of its list has not been measured.
    const double room = item.rect.width() - (item.kind == Kind::Alias ? 0 : glyphWidth) - pillPadding;
    const QString text = item.hidden ? m_metrics.elided(item.text, Face::Name, room) : item.text;
    QString detail = item.hidden ? m_metrics.elided(item.detail, Face::Detail, room) : item.detail;
    if (const Type* type =
            item.showsType && item.value ? &m_scene.report->types.at(item.value, cluster.key.calls).type : nullptr;
        type && type->known())
        detail = fittedType(*m_scene.report, *type, m_metrics, room - 2, true);
    if (const QString label = item.showsType ? labelOf(cluster, item.value, room - 2) : QString(); !label.isEmpty())
        detail = label;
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

void SceneRenderer::drawRow(Surface& surface, const ClusterLayout& layout, const Item& item, const Tone& tone) const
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
        ink = {swatch.fill, tone.accentOr(item.captured ? swatch.line : m_theme.selection()), highlightWidth};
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
    const QColor detail = textColour(item.captured ? m_theme.capture() : swatch.text, tone);
    surface.text(leftMiddle(item.rect, item.rect.width() - rowPadding), item.detail, Face::Detail, detail, Align::End);
}

void SceneRenderer::drawArithmeticRow(
    Surface& surface, const Cluster& cluster, const Item& item, const Tone& tone) const
{
    const Swatch swatch = toned(
        {m_theme.background(), item.captured ? m_theme.capture() : m_theme.group().line, m_theme.mutedText()}, tone);
    surface.box(item.rect, rowRadius,
        {swatch.fill, tone.highlighted ? m_theme.selection() : swatch.line, tone.highlighted ? highlightWidth : 1,
            !tone.highlighted});
    surface.text(leftMiddle(item.rect, rowPadding), QStringLiteral("+"), Face::Detail, swatch.text);
    const SmallValue& value = m_scene.report->inference.at(item.value, cluster.key.calls).value;
    const double room = item.rect.width() - glyphWidth - rowPadding - 2;
    QString formula = labelOf(cluster, item.value, room - m_metrics.width(item.text + u' ', Face::Detail));
    if (!formula.isEmpty())
        formula.prepend(item.text + u' ');
    else if (value.known())
        formula = fittedFormula(*m_scene.report, item.text, value, m_metrics, room);
    if (!formula.isEmpty()) {
        surface.text(leftMiddle(item.rect, rowPadding + glyphWidth - 2), formula, Face::Detail,
            textColour(m_theme.text(), tone));
        return;
    }
    surface.text(leftMiddle(item.rect, rowPadding + glyphWidth), item.text, Face::Detail, swatch.text);
    surface.text(
        leftMiddle(item.rect, item.rect.width() - rowPadding), item.detail, Face::Detail, swatch.text, Align::End);
}

void SceneRenderer::drawPort(Surface& surface, const Item& item, const Tone& tone) const
{
    Ink ink{m_theme.background(), tone.highlighted ? m_theme.selection() : m_theme.edge()};
    if (item.captured)
        ink = {tone.accentOr(tone.highlighted ? m_theme.capture() : m_theme.quietCapture())};
    else if (item.unmatched)
        ink = {m_theme.severity(Severity::Error).fill, m_theme.severity(Severity::Error).line, 2};
    if (tone.dimmed)
        ink = {faded(ink.fill), faded(ink.line), ink.width};
    const QRectF dot =
        item.rect.marginsAdded(QMarginsF() + (item.unmatched || (tone.highlighted && item.captured) ? 1 : -1));
    surface.box(dot, item.unmatched ? 0 : dot.width() / 2, ink);
}

} // namespace scopelens
