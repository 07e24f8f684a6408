#include "views/diagram/changes/change_marks.h"

#include "model/support/plain_text.h"
#include "views/diagram/measures.h"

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
DeltaCounts shownCounts(const ChangeOverlay& changes, const ClusterLayout& layout)
{
    const Delta own = changes.deltaOf(layout.element());
    const bool asWhole = own != Delta::None && own != Delta::Changed
        && (layout.group || !changes.comparison().pairing->homes[changes.side()][layout.scope]);
    return layout.open || asWhole ? DeltaCounts() : countsOfCluster(changes, layout);
}

} // namespace

Delta deltaOfItem(const ChangeOverlay& changes, const ClusterLayout& layout, ItemIndex index)
{
    using Kind = Item::Kind;
    const Item& item = layout.items[index];
    // A group has its mark as a cluster.
    if (item.kind >= Kind::InRow || item.kind == Kind::Grid || item.kind == Kind::Alias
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

DeltaCounts countsOfCluster(const ChangeOverlay& changes, const ClusterLayout& layout)
{
    DeltaCounts counts = layout.group ? DeltaCounts() : changes.countsIn(layout.element());
    for (const GroupId layer : groupsInBox(changes.resolved().groups, layout)) {
        for (const Delta delta : allDeltas)
            counts[delta] += changes.countsIn(layer)[delta];
    }
    return counts;
}

void drawItemChange(Surface& surface, const Item& item, Delta delta, const Theme& theme)
{
    const QSizeF size = QSizeF(badgeHeight, badgeHeight) * (item.isRow() ? 0.85 : 1);
    if (item.kind == Item::Kind::Frame)
        surface.box(item.rect, 3 * badgeRadius, {.line = theme.delta(delta).line, .width = outlineWidth});
    // A row's badge stands beside it, on the border of its node.
    const QPointF centre = item.isRow() ? QPointF(item.rect.left() - measures::rowInset - 1, item.rect.center().y())
                                        : item.rect.topLeft() + QPointF(1, 1);
    drawBadge(surface, {centre - QPointF(size.width(), size.height()) / 2, size}, deltaGlyph(delta), delta, theme);
}

void drawClusterOutline(Surface& surface, const ChangeOverlay& changes, const ClusterLayout& layout, const Theme& theme)
{
    const DeltaCounts counts = shownCounts(changes, layout);
    // A cluster that only loses some nodes is itself still there.
    const Delta own = changes.deltaOf(layout.element());
    const bool holdsChanges = std::ranges::any_of(allDeltas, [&](Delta delta) { return counts[delta] > 0; });
    const Delta shown = own == Delta::None && holdsChanges ? Delta::Changed : own;
    const double depth = layout.repeat > 1 && !layout.open ? measures::stackDepth : 0;
    if (shown != Delta::None)
        surface.box({QPointF(), layout.size - QSizeF(depth, depth)}, 2 * badgeRadius + 1,
            {.line = theme.delta(shown).line, .width = outlineWidth});
}

void drawClusterBadges(Surface& surface, const ChangeOverlay& changes, const ClusterLayout& layout, const Theme& theme,
    const TextMetrics& metrics)
{
    double left = badgeInset;
    const auto addBadge = [&](Delta delta, const QString& text) {
        const double width =
            std::max(badgeHeight, std::ceil(metrics.width(text, Face::Name)) + measures::rowPadding + 1);
        drawBadge(surface, {left, -badgeHeight / 2 - 1, width, badgeHeight}, text, delta, theme);
        left += width + 2;
    };
    if (const Delta own = changes.deltaOf(layout.element()); own != Delta::None)
        addBadge(own, deltaGlyph(own));
    const DeltaCounts counts = shownCounts(changes, layout);
    for (const Delta delta : allDeltas) {
        if (counts[delta] > 0)
            addBadge(delta, deltaGlyph(delta) + rounded(counts[delta]));
    }
}

} // namespace scopelens
