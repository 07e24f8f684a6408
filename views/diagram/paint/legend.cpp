#include "views/diagram/paint/legend.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/changes/change_map.h"
#include "views/diagram/paint/item_text.h"
#include "views/diagram/paint/scene_renderer.h"

#include <set>

namespace scopelens {
namespace {

using Shape = Legend::Entry::Shape;

constexpr double entryGap = 11;
constexpr double sampleGap = 4;
constexpr double entryHeight = 18;
constexpr QSizeF sampleSize(20, 14);

enum class Symbol : std::uint8_t {
    Input,
    Output,
    Inout,
    Unused,
    Guessed,
    Constant,
    Captured,
    CaptureLine,
    CarryLine,
    Bundle,
    Tag,
    Arithmetic,
    Group,
    Unresolved,
};

Legend::Entry entryOf(Symbol symbol, const Theme& theme)
{
    const auto filled = [](const Swatch& swatch, bool dashed = false) {
        return Ink{swatch.fill, swatch.line, 1, dashed};
    };
    const auto role = [&](Role which, const char* text) {
        return Legend::Entry{Shape::Pill, filled(theme.role(which)), roleGlyph(which), text};
    };
    switch (symbol) {
    case Symbol::Input:
        return role(Role::Input, "input");
    case Symbol::Output:
        return role(Role::Output, "output");
    case Symbol::Inout:
        return role(Role::Inout, "inout: state");
    case Symbol::Unused:
        return role(Role::Unused, "unused");
    case Symbol::Guessed:
        return {Shape::Pill, filled(theme.role(Role::Inout), true), "◇", "state, guessed from names"};
    case Symbol::Constant:
        return {Shape::Box, filled(theme.constant()), "▦", "weight"};
    case Symbol::Captured:
        return {Shape::Pill, {theme.role(Role::Input).fill, theme.capture(), 1.3}, "↑1", "captured from 1 scope out"};
    case Symbol::CaptureLine:
        return {Shape::Line, {.line = theme.quietCapture(), .width = 1.3}, {}, "on its way to a capture"};
    case Symbol::CarryLine:
        return {
            Shape::Line, {.line = theme.role(Role::Inout).line, .width = 1.3, .dashed = true}, {}, "to next iteration"};
    case Symbol::Bundle:
        return {Shape::Line, {.line = theme.edge(), .width = 2.3}, {}, "several values"};
    case Symbol::Tag:
        return {Shape::Pill, {theme.background(), theme.edge()}, {}, "computed elsewhere"};
    case Symbol::Arithmetic:
        return {Shape::Box, {theme.background(), theme.group().line, 1, true}, "+", "helper nodes"};
    case Symbol::Group:
        return {Shape::Box, filled(theme.group()), "+", "group"};
    case Symbol::Unresolved:
        break;
    }
    return {Shape::Pill, filled(theme.severity(Severity::Error), true), {}, "name without a definition"};
}

void addSymbols(const Report& report, const ClusterLayout& layout, const Item& item, std::set<Symbol>& symbols)
{
    using Kind = Item::Kind;
    if (item.kind == Kind::Node || item.kind == Kind::Port || item.kind == Kind::Folded)
        return;
    if (const Placeholder* placeholder = placeholderOf(report, layout, item)) {
        constexpr std::array roles{Symbol::Input, Symbol::Output, Symbol::Inout, Symbol::Unused};
        symbols.insert(placeholder->basis == Basis::Name ? Symbol::Guessed
                                                         : roles.at(static_cast<std::size_t>(placeholder->role)));
    } else if (item.kind == Kind::Constant) {
        symbols.insert(Symbol::Constant);
    } else if (item.kind == Kind::Alias || (item.kind == Kind::Tag && !item.captured)) {
        symbols.insert(Symbol::Tag);
    } else if (item.kind == Kind::Arithmetic || item.kind == Kind::Unresolved) {
        symbols.insert(item.kind == Kind::Arithmetic ? Symbol::Arithmetic : Symbol::Unresolved);
    }
    if (item.captured && (item.kind == Kind::Captured || item.kind == Kind::Tag))
        symbols.insert(Symbol::Captured);
}

} // namespace

Legend::Entries legendEntries(const SceneRenderer& renderer, const QRectF& region)
{
    const Scene& scene = renderer.scene();
    std::set<Symbol> symbols;
    std::set<OperatorCategory> categories;
    for (const Cluster& cluster : scene.diagram->clusters) {
        if (!cluster.rect().intersects(region))
            continue;
        const ClusterLayout& layout = *cluster.layout;
        const QRectF local = region.translated(-cluster.corner);
        const bool isWhole = region.contains(cluster.rect());
        if (layout.kind == ClusterKind::Group && !layout.open) {
            symbols.insert(Symbol::Group);
            categories.insert(scene.report->resolved->groups[layout.group].category);
        }

        for (ItemIndex index = 0; index < layout.items.size(); ++index) {
            const Item& item = layout.items[index];
            // A list looks like its first cell, which lies hidden under it.
            const Item& sample = item.kind == Item::Kind::List ? layout.items[index + 1] : item;
            if (!item.hidden && (isWhole || local.intersects(item.rect)))
                addSymbols(*scene.report, layout, sample, symbols);
        }
        for (const Wire& wire : layout.wires) {
            if (wire.hidden || !(isWhole || local.intersects(wire.bounds())))
                continue;
            if (wire.kind == Wire::Kind::Carry)
                symbols.insert(Symbol::CarryLine);
            else if (wire.kind == Wire::Kind::Capture && (scene.allCaptureLines || !scene.traces.empty()))
                symbols.insert(Symbol::CaptureLine);
            else if (wire.bundle && wire.kind != Wire::Kind::Capture)
                symbols.insert(Symbol::Bundle);
        }
    }
    Legend::Entries entries;
    for (const auto& overlay : renderer.overlays())
        std::ranges::move(overlay->legend(region), std::back_inserter(entries));
    for (const Symbol symbol : symbols)
        entries.push_back(entryOf(symbol, {scene.dark}));
    // A box says its operator, but the colour of a card needs a word.
    for (const OperatorCategory category : categories) {
        if (*categoryName(category) && !scene.report->profile && !(scene.moment.run && scene.moment.run->match))
            entries.push_back({Shape::Badge, {Theme{scene.dark}.category(category).fill}, {}, categoryName(category)});
    }
    if (scene.diagram->options.showTypes) {
        for (const auto& [name, brief] : scene.report->shortSymbols.all() | std::views::take(Legend::mostKeys))
            entries.push_back(
                {.sample = Shape::None, .text = plainText(brief) + ": " + plainText(name).left(Legend::longestKey)});
    }
    return entries;
}

Legend::Entries traceKey(const Scene& scene)
{
    std::map<std::size_t, QString> names;
    for (const Trace& trace : scene.traces) {
        if (const QString name = nameOf(*scene.report->resolved, trace.subject); trace.colour)
            names[*trace.colour] = name.size() > Legend::longestKey ? u'…' + name.right(Legend::longestKey) : name;
    }
    Legend::Entries entries;
    for (const auto& [colour, name] : names | std::views::take(Legend::mostKeys))
        entries.push_back({Shape::Line, {.line = Theme{scene.dark}.trace(colour), .width = 2.6}, {}, name});
    return entries;
}

Legend::Legend(Entries entries, const TextMetrics& metrics, double room) : m_entries(std::move(entries))
{
    QPointF next;
    for (const Entry& entry : m_entries) {
        const double width = (entry.sample == Shape::None ? 0 : sampleSize.width() + sampleGap)
            + std::ceil(metrics.width(entry.text, Face::Detail));
        if (next.x() > 0 && next.x() + width > room)
            next = {0, next.y() + entryHeight};
        m_corners.push_back(next);
        m_size = m_size.expandedTo({next.x() + width, next.y() + entryHeight});
        next.rx() += width + entryGap;
    }
}

void Legend::draw(Surface& surface, const QColor& text) const
{
    auto corner = m_corners.begin();
    for (const Entry& entry : m_entries) {
        const QRectF sample(*corner++ + QPointF(0, (entryHeight - sampleSize.height()) / 2), sampleSize);
        const QPointF end(sample.right(), sample.center().y());
        if (entry.sample == Shape::None) {
            surface.text(end - QPointF(sample.width(), 0), entry.text, Face::Detail, text);
            continue;
        }
        if (entry.sample == Shape::Line) {
            surface.wire(QPolygonF({end - QPointF(sample.width(), 0), end - QPointF(4, 0)}), {}, entry.ink);
            drawArrowhead(surface, end, {1, 0}, entry.ink);
        } else {
            const QRectF box =
                entry.sample == Shape::Badge ? sample.adjusted(sample.width() - sample.height(), 0, 0, 0) : sample;
            surface.box(box, entry.sample == Shape::Box ? 3 : box.height() / 2, entry.ink);
            surface.text(box.center(), entry.glyph, Face::Detail, entry.ink.line, Align::Middle);
        }
        surface.text(end + QPointF(sampleGap, 0), entry.text, Face::Detail, text);
    }
}

} // namespace scopelens
