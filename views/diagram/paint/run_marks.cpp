#include "views/diagram/paint/run_marks.h"

#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"
#include "views/diagram/measures.h"

#include <bit>

namespace scopelens {
namespace {

constexpr double runTagHeight = 12;
constexpr double runTagRadius = 3;

Providers::Share shareOfCluster(const Report& report, const ClusterLayout& layout)
{
    Providers::Share share = layout.group ? Providers::Share() : report.providers.inScopes[layout.scope];
    for (const GroupId group : groupsInBox(report.resolved->groups, layout))
        share += report.providers.inGroups[group];
    return share;
}

} // namespace

Microseconds timeOfCluster(const Report& report, const ClusterLayout& layout)
{
    Microseconds time = layout.group ? 0 : report.profile->scopes[layout.scope].total;
    for (const GroupId group : groupsInBox(report.resolved->groups, layout))
        time += report.profile->groups[group];
    return time;
}

Swatch RunMarks::heatOf(Microseconds time) const
{
    return theme.heat(std::ranges::upper_bound(heatShares, report.profile->shareOf(time)) - heatShares.begin() - 1);
}

std::optional<Swatch> RunMarks::swatchOf(NodeId node) const
{
    if (report.profile)
        return heatOf(report.profile->nodes[node].total);
    const ProviderId provider = report.providers.areSeveral() ? report.providers.of(node) : ProviderId();
    return provider ? std::optional(theme.provider(provider.index())) : std::nullopt;
}

std::optional<Swatch> RunMarks::swatchOf(const ClusterLayout& layout) const
{
    if (report.profile)
        return heatOf(timeOfCluster(report, layout));
    const std::uint64_t providers = report.providers.areSeveral() ? shareOfCluster(report, layout).providers : 0;
    return std::has_single_bit(providers) ? std::optional(theme.provider(std::countr_zero(providers))) : std::nullopt;
}

bool RunMarks::isHot(const ClusterLayout& layout) const
{
    return report.profile->shareOf(timeOfCluster(report, layout)) >= heatShares[3];
}

QString RunMarks::summaryOf(const ClusterLayout& layout, double room) const
{
    if (!report.profile || report.profile->scopes[layout.scope].runs.value_or(0) == 0)
        return {};
    const Microseconds time = timeOfCluster(report, layout);
    QStringList parts{durationText(time), shareText(report.profile->shareOf(time))};
    if (!layout.group)
        parts.prepend(rounded(report.profile->scopes[layout.scope].runs.value_or(0)) + u'×');
    if (!layout.group && layout.scope == Model::main)
        parts.removeLast();
    while (parts.size() > 1 && metrics.width(parts.join(" · "), Face::Detail) > room)
        parts.removeLast();
    return parts.join(" · ");
}

/// A stripe for each provider down the left side, and on the right a badge for the values that cross.
void RunMarks::drawShare(Surface& surface, const Providers::Share& share, const QRectF& rect) const
{
    constexpr double inset = 3;
    const double length = (rect.height() - 2 * inset) / std::max(std::popcount(share.providers), 1);
    double top = rect.top() + inset;
    for (std::uint64_t rest = share.providers; rest != 0; rest &= rest - 1, top += length)
        surface.box({rect.left() - 2, top, 5, length}, 1, {theme.provider(std::countr_zero(rest)).line});
    if (share.crossings == 0)
        return;
    const QString text = u'⇄' + (share.crossings > 1 ? rounded(share.crossings) : QString());
    const double width = metrics.width(text, Face::Detail) + measures::rowPadding;
    const QRectF badge(rect.right() - width + 7, rect.bottom() - runTagHeight / 2 - 1, width, runTagHeight);
    surface.box(badge, runTagRadius, {theme.text()});
    surface.text(badge.center(), text, Face::Detail, theme.background(), Align::Middle);
}

void RunMarks::drawOnNode(Surface& surface, NodeId node, const QRectF& rect) const
{
    if (report.providers.areSeveral())
        drawShare(surface, report.providers.inNodes[node], rect);
    const double share = report.profile ? report.profile->shareOf(report.profile->nodes[node].total) : 0;
    if (share < heatShares[2])
        return;
    const QString text = shareText(share);
    const QRectF tag(
        rect.left() - 12, rect.top() - runTagHeight - 3, metrics.width(text, Face::Detail) + 4, runTagHeight);
    surface.box(tag, runTagRadius, {theme.background(), theme.heat(1).line});
    surface.text(tag.center(), text, Face::Detail, theme.text(), Align::Middle);
}

void RunMarks::drawOnCluster(Surface& surface, const ClusterLayout& layout) const
{
    if (!layout.open) {
        const double depth = layout.repeat > 1 ? measures::stackDepth : 0;
        if (report.providers.areSeveral())
            drawShare(surface, shareOfCluster(report, layout), {QPointF(), layout.size - QSizeF(depth, depth)});
        return;
    }
    if (!report.profile)
        return;
    // On the upper border, up to the first port.
    constexpr double widest = 130;
    QRectF tag(
        layout.titleRect.left() + 2, -runTagHeight / 2, std::min(widest, layout.size.width() - 12), runTagHeight);
    for (const ItemIndex item : layout.itemIndex.find(tag).indices) {
        if (layout.items[item].kind == Item::Kind::Port && layout.items[item].rect.intersects(tag))
            tag.setRight(std::max(layout.items[item].rect.left() - 2, layout.titleRect.right()));
    }
    const QString text = summaryOf(layout, tag.width() - measures::rowPadding);
    if (text.isEmpty())
        return;
    tag.setWidth(metrics.width(text, Face::Detail) + measures::rowPadding);
    surface.box(tag, runTagRadius, {theme.background(), theme.heat(1).line});
    surface.text(tag.center(), text, Face::Detail, theme.text(), Align::Middle);
}

} // namespace scopelens
