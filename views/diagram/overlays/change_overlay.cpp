#include "views/diagram/overlays/change_overlay.h"

#include "views/diagram/measures.h"

#include <algorithm>
#include <cmath>

namespace scopelens {

namespace {

constexpr double badgeHeight = 14;
constexpr double badgeRadius = 3;
constexpr double outlineWidth = 2;
constexpr double badgeInset = 7;

void drawBadge(Surface& surface, const QRectF& rect, const QString& text, Delta delta, const Theme& theme)
{
    surface.box(rect, badgeRadius, {theme.delta(delta).line, theme.background()});
    surface.text(rect.center(), text, Face::Name, theme.background(), Align::Middle);
}

/// None for an open cluster, or one that came or went with all that it holds.
DeltaCounts shownCounts(const ChangeMap& changes, const ClusterLayout& layout)
{
    const Delta own = changes.deltaOf(layout.element());
    const bool asWhole = own != Delta::None && own != Delta::Changed
        && (layout.group || !changes.comparison().pairing->regions[changes.side()][layout.scope]);
    return layout.open || asWhole ? DeltaCounts() : countsOfCluster(changes, layout);
}

/// Of the item itself, or of the cells that it hides.
Delta deltaOfItem(const ChangeMap& changes, const ClusterLayout& layout, ItemIndex index)
{
    using Kind = Item::Kind;
    const Item& item = layout.items[index];
    // A group has its mark as a cluster.
    if (item.isDecoration() || item.kind == Kind::InRow || item.kind == Kind::Grid || item.kind == Kind::Alias
        || std::holds_alternative<GroupId>(item.element))
        return Delta::None;
    if (!item.hidesCells()) {
        const Delta own = changes.deltaOf(item.element);
        return own == Delta::None && item.kind == Kind::Constant && item.value ? changes.deltaOf(item.value) : own;
    }
    Delta delta = Delta::None;
    for (ItemIndex cell = index + 1; cell < layout.items.size() && layout.items[cell].hidden; ++cell) {
        if (const Delta own = deltaOfItem(changes, layout, cell); own != Delta::None)
            delta = delta == Delta::None || delta == own ? own : Delta::Changed;
    }
    return delta;
}

} // namespace

DeltaCounts countsOfCluster(const ChangeMap& changes, const ClusterLayout& layout)
{
    DeltaCounts counts = layout.group ? DeltaCounts() : changes.countsIn(layout.element());
    for (const GroupId layer : groupsInBox(changes.resolved().groups, layout)) {
        for (const Delta delta : allDeltas)
            counts[delta] += changes.countsIn(layer)[delta];
    }
    return counts;
}

void ChangeOverlay::toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const
{
    if (const Delta delta = deltaOfItem(m_changes, *cluster.layout, index); delta != Delta::None)
        tone.swatch = theme.delta(delta);
}

void ChangeOverlay::drawOverItem(Surface& surface, const Cluster& cluster, ItemIndex index, const Tone&) const
{
    const Item& item = cluster.layout->items[index];
    const Delta delta = deltaOfItem(m_changes, *cluster.layout, index);
    if (delta == Delta::None)
        return;

    const QSizeF size = QSizeF(badgeHeight, badgeHeight) * (item.isRow() ? 0.85 : 1);
    if (item.kind == Item::Kind::Frame)
        surface.box(item.rect, 3 * badgeRadius, {.line = theme.delta(delta).line, .width = outlineWidth});
    // A row's badge stands beside it, on the border of its node.
    const QPointF centre = item.isRow() ? QPointF(item.rect.left() - measures::rowInset - 1, item.rect.center().y())
                                        : item.rect.topLeft() + QPointF(1, 1);
    drawBadge(surface, {centre - QPointF(size.width(), size.height()) / 2, size}, deltaGlyph(delta), delta, theme);
}

void ChangeOverlay::drawOverCluster(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const DeltaCounts counts = shownCounts(m_changes, layout);
    // A cluster that only loses some nodes is itself still there.
    const Delta own = m_changes.deltaOf(layout.element());
    const bool holdsChanges = std::ranges::any_of(allDeltas, [&](Delta delta) { return counts[delta] > 0; });
    const Delta shown = own == Delta::None && holdsChanges ? Delta::Changed : own;
    const double depth = layout.repeat > 1 && !layout.open ? measures::stackDepth : 0;
    if (shown != Delta::None)
        surface.box({QPointF(), layout.size - QSizeF(depth, depth)}, 2 * badgeRadius + 1,
            {.line = theme.delta(shown).line, .width = outlineWidth});

    double left = badgeInset;
    const auto addBadge = [&](Delta delta, const QString& text) {
        const double width =
            std::max(badgeHeight, std::ceil(metrics.width(text, Face::Name)) + measures::rowPadding + 1);
        drawBadge(surface, {left, -badgeHeight / 2 - 1, width, badgeHeight}, text, delta, theme);
        left += width + 2;
    };
    if (own != Delta::None)
        addBadge(own, deltaGlyph(own));
    for (const Delta delta : allDeltas) {
        if (counts[delta] > 0)
            addBadge(delta, deltaGlyph(delta) + rounded(counts[delta]));
    }
}

Legend::Entries ChangeOverlay::legend(const QRectF&) const
{
    Legend::Entries entries;
    for (const Delta delta : allDeltas) {
        const Swatch swatch = theme.delta(delta);
        entries.push_back({Legend::Entry::Shape::Box, {swatch.fill, swatch.line}, deltaGlyph(delta), deltaName(delta)});
    }
    return entries;
}

void ChangeOverlay::describeCluster(const Cluster& cluster, Attributes& attributes) const
{
    if (const Delta own = m_changes.deltaOf(cluster.layout->element()); own != Delta::None)
        attributes.emplace_back("data-change", deltaName(own));
    const DeltaCounts counts = countsOfCluster(m_changes, *cluster.layout);
    for (const Delta delta : allDeltas) {
        if (counts[delta] > 0)
            attributes.emplace_back(std::string("data-") + deltaName(delta), QString::number(counts[delta]));
    }
}

void ChangeOverlay::describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const
{
    if (const Delta delta = deltaOfItem(m_changes, *cluster.layout, index); delta != Delta::None)
        attributes.emplace_back("data-change", deltaName(delta));
}

} // namespace scopelens
