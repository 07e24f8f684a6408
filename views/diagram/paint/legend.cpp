#include "views/diagram/paint/legend.h"

#include "views/diagram/paint/scene_renderer.h"

namespace scopelens {
namespace {

constexpr double padding = 7;
constexpr double gap = 6;
constexpr double entryHeight = 18;
constexpr double lineLength = 22;

struct Entry {
    QString text;
    Ink ink; ///< Without a fill, the sample is a line.
    QColor textColour;
    double radius = entryHeight / 2;
};

std::vector<Entry> entriesOf(const Theme& theme)
{
    std::vector<Entry> entries;
    for (const Role role : {Role::Input, Role::Output, Role::Inout, Role::Unused}) {
        const Swatch swatch = theme.role(role);
        entries.push_back({roleGlyph(role) + u' ' + roleName(role), {swatch.fill, swatch.line}, swatch.text});
        if (role == Role::Inout)
            entries.push_back({QStringLiteral("◇ inout, guessed"), {swatch.fill, swatch.line, 1, true}, swatch.text});
    }
    const Swatch constant = theme.constant();
    const Swatch input = theme.role(Role::Input);
    entries.push_back({QStringLiteral("▦ constant"), {constant.fill, constant.line}, constant.text, 3});
    entries.push_back({QStringLiteral("captured ↑levels"), {input.fill, theme.capture(), 1.6}, input.text});
    entries.push_back({QStringLiteral("line left out"), {theme.background(), theme.edge()}, theme.text()});
    entries.push_back({QStringLiteral("capture"), {.line = theme.capture(), .width = 1.6}, theme.text()});
    entries.push_back({QStringLiteral("carried back"),
        {.line = theme.role(Role::Inout).line, .width = 1.3, .dashed = true}, theme.text()});
    return entries;
}

} // namespace

Legend::Legend(const TextMetrics& metrics, double room)
{
    QPointF next(padding, padding);
    QRectF bounds(0, 0, 1, 1);
    for (const Entry& entry : entriesOf({})) {
        const double width = std::ceil(metrics.width(entry.text, Face::Detail))
            + (entry.ink.fill.isValid() ? 2 * padding : lineLength + 2 * gap);
        if (next.x() > padding && next.x() + width + padding > room)
            next = {padding, next.y() + entryHeight + gap};
        bounds |= m_rects.emplace_back(next, QSizeF(width, entryHeight));
        next.rx() += width + gap;
    }
    m_size = bounds.size() + QSizeF(padding, padding);
}

void Legend::draw(Surface& surface, const Theme& theme) const
{
    surface.box({QPointF(), m_size}, padding, {theme.background(), theme.cluster(0).line});
    auto rect = m_rects.begin();
    for (const Entry& entry : entriesOf(theme)) {
        if (entry.ink.fill.isValid()) {
            surface.box(*rect, entry.radius, entry.ink);
            surface.text(rect->center(), entry.text, Face::Detail, entry.textColour, Align::Middle);
        } else {
            const QPointF tip(rect->left() + lineLength + 2, rect->center().y());
            surface.wire(QPolygonF({tip - QPointF(lineLength, 0), tip - QPointF(4, 0)}), {}, entry.ink);
            drawArrowhead(surface, tip, {1, 0}, entry.ink);
            surface.text(tip + QPointF(4, 0), entry.text, Face::Detail, entry.textColour);
        }
        ++rect;
    }
}

} // namespace scopelens
