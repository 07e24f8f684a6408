#include "views/diagram/overlays/profile_overlay.h"

#include "model/report/profile_lists.h"
#include "views/diagram/measures.h"
#include "views/diagram/paint/item_text.h"

#include <algorithm>
#include <bit>

namespace scopelens {

namespace {

/// The least share of a profile's time for each level of heat.
constexpr std::array<double, Theme::heatLevels> heatShares{0, 0.003, 0.02, 0.08, 0.25};
constexpr double runTagHeight = 12;
constexpr double runTagRadius = 3;

Providers::Share shareOfCluster(const Report& report, const ClusterLayout& layout)
{
    Providers::Share share = layout.group ? Providers::Share() : report.providers.inScopes[layout.scope];
    for (const GroupId group : groupsInBox(report.resolved->groups, layout))
        share += report.providers.inGroups[group];
    return share;
}

Microseconds timeOfCluster(const Report& report, const ClusterLayout& layout)
{
    Microseconds time = layout.group ? 0 : report.profile->scopes[layout.scope].total;
    for (const GroupId group : groupsInBox(report.resolved->groups, layout))
        time += report.profile->groups[group];
    return time;
}

} // namespace

Swatch ProfileOverlay::heatOf(Microseconds time) const
{
    return theme.heat(std::ranges::upper_bound(heatShares, report.profile->shareOf(time)) - heatShares.begin() - 1);
}

void ProfileOverlay::toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const
{
    const auto* node = std::get_if<NodeId>(&cluster.layout->items[index].element);
    if (node && report.profile)
        tone.swatch = heatOf(report.profile->nodes[*node].total);
    else if (const ProviderId provider =
                 node && report.providers.areSeveral() ? report.providers.of(*node) : ProviderId())
        tone.swatch = theme.provider(provider.index());
}

void ProfileOverlay::toneCluster(const Cluster& cluster, Tone& tone) const
{
    const ClusterLayout& layout = *cluster.layout;
    if (layout.open)
        return;
    const std::uint64_t providers = report.providers.areSeveral() ? shareOfCluster(report, layout).providers : 0;
    if (report.profile)
        tone.swatch = heatOf(timeOfCluster(report, layout));
    else if (std::has_single_bit(providers))
        tone.swatch = theme.provider(std::countr_zero(providers));
}

QString ProfileOverlay::summaryOf(const Cluster& cluster, double room) const
{
    const ClusterLayout& layout = *cluster.layout;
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
void ProfileOverlay::drawShare(Surface& surface, const Providers::Share& share, const QRectF& rect) const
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

void ProfileOverlay::drawOverItem(Surface& surface, const Cluster& cluster, ItemIndex index, const Tone& tone) const
{
    const Item& item = cluster.layout->items[index];
    if (item.kind != Item::Kind::Node || tone.dimmed)
        return;
    const NodeId node = std::get<NodeId>(item.element);
    const QRectF& rect = item.rect;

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

void ProfileOverlay::drawOverCluster(Surface& surface, const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const double depth = layout.repeat > 1 ? measures::stackDepth : 0;
    if (!layout.open && report.providers.areSeveral())
        drawShare(surface, shareOfCluster(report, layout), {QPointF(), layout.size - QSizeF(depth, depth)});
}

Legend::Entries ProfileOverlay::legend(const QRectF&) const
{
    using Shape = Legend::Entry::Shape;
    Legend::Entries entries;
    if (report.profile) {
        entries.push_back({.sample = Shape::None, .text = "Share of " + durationText(report.profile->total()) + u':'});
        for (std::size_t level = 1; level < heatShares.size(); ++level)
            entries.push_back({Shape::Box, {theme.heat(level).fill, theme.heat(level).line}, {},
                QStringLiteral("from %1%").arg(100 * heatShares.at(level))});
        entries.push_back({Shape::Box, {theme.background(), theme.heat(1).line}, "n×", "times it ran"});
    }
    const Providers& providers = report.providers;
    for (const ProviderId provider : providers.names.ids() | std::views::take(Legend::mostKeys)) {
        const Swatch swatch = theme.provider(provider.index());
        const QString name = providers.briefName(provider).left(Legend::longestKey);
        entries.insert(providers.areSeveral() ? entries.end() : entries.begin(),
            providers.areSeveral() ? Legend::Entry{Shape::Box, {swatch.line}, {}, "on " + name}
                                   : Legend::Entry{.sample = Shape::None, .text = "All on " + name + u'.'});
    }
    if (!providers.crossings.empty())
        entries.push_back({Shape::Badge, {theme.text(), theme.background()}, "⇄", "reads from another provider"});
    return entries;
}

void ProfileOverlay::describeCluster(const Cluster& cluster, Attributes& attributes) const
{
    if (const auto runs = report.profile ? report.profile->scopes[cluster.key.scope].runs : std::nullopt) {
        attributes.emplace_back("data-runs", QString::number(*runs));
        attributes.emplace_back("data-total-us", QString::number(timeOfCluster(report, *cluster.layout)));
    }
}

void ProfileOverlay::describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const
{
    const NodeId node = nodeShownBy(report.model(), *cluster.layout, cluster.layout->items[index]);
    if (const ProviderId provider = node ? report.providers.of(node) : ProviderId())
        attributes.emplace_back("data-provider", plainText(report.providers.names[provider]));
    if (node && report.profile && report.profile->nodes[node].runs > 0) {
        attributes.emplace_back("data-runs", QString::number(report.profile->nodes[node].runs));
        attributes.emplace_back("data-self-us", QString::number(report.profile->nodes[node].self));
    }
}

} // namespace scopelens
