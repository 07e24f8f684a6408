#include "views/diagram/diagram.h"

#include "model/analysis/structure.h"
#include "views/diagram/cluster_tree.h"
#include "views/diagram/wire_path.h"

#include <algorithm>

namespace scopelens {
namespace {

std::optional<ItemIndex> anchorOf(const Sheet& sheet, const Subject& subject)
{
    const auto found =
        std::ranges::lower_bound(sheet.anchors, subject, {}, [](const auto& anchor) { return anchor.first; });
    return found != sheet.anchors.end() && found->first == subject ? std::optional(found->second) : std::nullopt;
}

/// The node that stands for a read or a value that has no item of its own.
NodeId nodeBehind(const Structure& structure, const Subject& subject)
{
    if (const auto* read = std::get_if<ReadId>(&subject))
        return structure.names[*read].node;
    const auto* value = std::get_if<ValueId>(&subject);
    return value ? structure.model[*value].node : NodeId();
}

/// A leg that only leads on towards a reader picks the first read that it serves.
Subject subjectOf(const Structure& structure, const Wire& wire)
{
    if (std::holds_alternative<ReadId>(wire.target) || !wire.value)
        return wire.target;
    std::vector<ScopeId> scopes;
    if (const auto* scope = std::get_if<ScopeId>(&wire.target))
        scopes = {*scope};
    else if (const auto* owner = std::get_if<NodeId>(&wire.target))
        scopes = structure.model[*owner].bodies;
    for (const ScopeId scope : scopes) {
        if (const ReadId read = structure.names.firstReadWithin(scope, wire.value))
            return read;
    }
    return wire.value;
}

const Item* itemAt(const Sheet& sheet, QPointF point, double slack)
{
    const Item* top = nullptr;
    for (const ItemIndex index :
        sheet.itemIndex.find(QRectF(point, point).adjusted(-slack, -slack, slack, slack)).indices) {
        const Item& item = sheet.items[index];
        if (item.kind == Item::Kind::Port || (item.rect.contains(point) && !item.tucked))
            top = &item;
    }
    return top;
}

const Wire* wireAt(const Sheet& sheet, QPointF point, double slack, Axes axes)
{
    const Wire* nearest = nullptr;
    double least = slack;
    for (const auto index : sheet.wireIndex.find(QRectF(point, point).adjusted(-slack, -slack, slack, slack)).indices) {
        if (const double distance = distanceToWire(sheet.wires[index].points, axes, point); distance < least) {
            least = distance;
            nearest = &sheet.wires[index];
        }
    }
    return nearest;
}

} // namespace

std::optional<Location> Diagram::locate(const Spot& spot) const
{
    bool exact = true;
    for (auto key = clusterOf(*structure, spot); key; key = parentOf(*structure, *key), exact = false) {
        const auto found = clusterByKey.find(*key);
        if (found == clusterByKey.end())
            continue;
        const Cluster& cluster = clusters[found->second];
        const Sheet& sheet = *cluster.sheet;
        std::optional<ItemIndex> item = anchorOf(sheet, spot.subject);
        if (const NodeId node = nodeBehind(*structure, spot.subject); node && !item)
            item = anchorOf(sheet, node);
        if (item && exact)
            return Location{found->second, item, sheet.items[*item].rect.translated(cluster.corner)};
        const QRectF rect = sheet.open ? sheet.titleRect.translated(cluster.corner) : cluster.rect();
        return Location{found->second, std::nullopt, rect, spot.subject == sheet.subject()};
    }
    return std::nullopt;
}

Hit Diagram::hit(QPointF point, double slack) const
{
    Hit hit;
    for (const ClusterId id : clusters.ids()) {
        const Cluster& cluster = clusters[id];
        // Ports reach over the border.
        if (!cluster.rect().adjusted(-slack, -slack, slack, slack).contains(point))
            continue;
        const Sheet& sheet = *cluster.sheet;
        const QPointF local = point - cluster.corner;
        const Item* item = itemAt(sheet, local, slack);
        if (!item && !cluster.rect().contains(point))
            continue;
        const bool onBackdrop = !item || item->kind == Item::Kind::Frame;
        const Wire* wire = onBackdrop ? wireAt(sheet, local, slack, axes) : nullptr;
        hit = {.spot = {{}, cluster.key.calls}, .cluster = id};
        if (wire) {
            hit.wire = wire;
            hit.spot.subject = subjectOf(*structure, *wire);
        } else if (item) {
            hit.item = item;
            hit.spot.subject = item->subject;
            if (const auto* node = std::get_if<NodeId>(&item->subject))
                hit.toggle = clusterOfCall(*structure, *node, cluster.key.calls);
            hit.onToggle = item->kind == Item::Kind::CallToggle;
        } else if (!sheet.open || sheet.titleRect.contains(local)) {
            hit.spot.subject = sheet.subject();
            if (id != ClusterId(0)) {
                hit.toggle = cluster.key;
                hit.onToggle = sheet.toggleRect().contains(local);
            }
        }
    }
    return hit;
}

} // namespace scopelens
