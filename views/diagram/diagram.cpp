#include "views/diagram/diagram.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/address/resolved_model.h"
#include "views/diagram/wire_path.h"

#include <algorithm>

namespace scopelens {
namespace {

std::optional<ItemIndex> anchorOf(const ClusterLayout& layout, const Element& element)
{
    const auto found =
        std::ranges::lower_bound(layout.anchors, element, {}, [](const auto& anchor) { return anchor.first; });
    return found != layout.anchors.end() && found->first == element ? std::optional(found->second) : std::nullopt;
}

/// A leg that only leads on towards a reader picks the first read that it serves.
Element elementOf(const ResolvedModel& resolved, const Wire& wire)
{
    if (std::holds_alternative<ReadId>(wire.target) || !wire.value)
        return wire.target;
    if (const auto* group = std::get_if<GroupId>(&wire.target)) {
        for (const ReadId read : resolved.names.readsOf(wire.value)) {
            const NodeId reader = readerIn(resolved.model, resolved.names[read], resolved.groups[*group].scope);
            if (wire.kind == Wire::Kind::Capture && resolved.names[read].captured()
                && resolved.groups.contains(*group, resolved.groups.of(reader)))
                return read;
        }
    }
    std::vector<ScopeId> scopes;
    if (const auto* scope = std::get_if<ScopeId>(&wire.target))
        scopes = {*scope};
    else if (const auto* owner = std::get_if<NodeId>(&wire.target))
        scopes = resolved.model[*owner].bodies;
    for (const ScopeId scope : scopes) {
        if (const ReadId read = resolved.names.firstReadWithin(scope, wire.value))
            return read;
    }
    return wire.value;
}

/// Folded arithmetic is drawn where its reader is, which may be in another group.
std::optional<Location> locateInRow(const Diagram& diagram, const Address& address, ReadId row)
{
    std::optional<Location> location = diagram.locate({row, address.calls});
    if (location && location->item) {
        if (const auto own =
                anchorOf(*diagram.clusters[location->cluster].layout, nodeOf(*diagram.resolved, address.element)))
            location->item = own;
    }
    return location;
}

const Item* itemAt(const ClusterLayout& layout, QPointF point, double slack)
{
    const Item* top = nullptr;
    for (const ItemIndex index :
        layout.itemIndex.find(QRectF(point, point).adjusted(-slack, -slack, slack, slack)).indices) {
        const Item& item = layout.items[index];
        // A type seldom fills its room.
        constexpr double usualType = 60;
        const double spare = item.isType() ? std::max(0.0, item.rect.width() - usualType) : 0;
        const QRectF rect = item.kind == Item::Kind::ResultType ? item.rect.adjusted(0, 0, -spare, 0)
                                                                : item.rect.adjusted(spare, 0, 0, 0);
        if (!item.hidden && (item.kind == Item::Kind::Port || rect.contains(point)))
            top = &item;
    }
    return top;
}

const Wire* wireAt(const ClusterLayout& layout, QPointF point, double slack, Axes axes)
{
    const Wire* nearest = nullptr;
    double least = slack;
    for (const auto index :
        layout.wireIndex.find(QRectF(point, point).adjusted(-slack, -slack, slack, slack)).indices) {
        if (const double distance = distanceToWire(layout.wires[index].points, axes, point);
            distance < least && !layout.wires[index].hidden) {
            least = distance;
            nearest = &layout.wires[index];
        }
    }
    return nearest;
}

} // namespace

ClusterId Diagram::find(const ClusterKey& key) const
{
    const auto next = clusterByKey.upper_bound(key);
    if (next == clusterByKey.begin())
        return {};
    const auto& [nearest, id] = *std::prev(next);
    const Groups& groups = resolved->groups;
    const bool sharesBox = nearest.group && nearest.scope == key.scope && nearest.calls == key.calls
        && clusters[id].layout->repeat > 1 && groups[nearest.group].kind != GroupKind::Stack
        && groups[nearest.group].parent == groups[key.group].parent;
    return nearest == key || sharesBox ? id : ClusterId();
}

std::optional<Location> Diagram::locate(const Address& address) const
{
    const bool grouped = options.groups && !partial;
    const auto isDissolved = [&](const ClusterKey& key) {
        return !grouped && kindOf(*resolved, key) == ClusterKind::Group;
    };
    bool exact = true;
    for (auto key = clusterOf(*resolved, address); key; key = parentOf(*resolved, *key)) {
        const ClusterId found = find(*key);
        if (!found) {
            // A group that is not drawn is where its first box is.
            if (isDissolved(*key) && key->element() == address.element)
                return locate({firstBoxOf(*resolved, key->group), address.calls});
            exact = exact && isDissolved(*key);
            continue;
        }
        const Cluster& cluster = clusters[found];
        const ClusterLayout& layout = *cluster.layout;
        std::optional<ItemIndex> item = anchorOf(layout, address.element);
        if (const NodeId node = nodeOf(*resolved, address.element); node && !item)
            item = anchorOf(layout, node);
        if (item && exact)
            return Location{found, item, layout.items[*item].rect.translated(cluster.corner)};
        if (const ReadId row = exact && layout.open && options.foldShapes
                ? resolved->arithmetic.rowOf(nodeOf(*resolved, address.element))
                : ReadId())
            return locateInRow(*this, address, row);
        if (const ReadId read = exact && layout.open ? readThatShows(*resolved, address.element) : ReadId())
            return locate({read, address.calls});
        const QRectF rect = layout.open ? layout.titleRect.translated(cluster.corner) : cluster.rect();
        return Location{found, std::nullopt, rect, address.element == layout.element()};
    }
    return std::nullopt;
}

QRectF Diagram::boxAt(const Location& location) const
{
    const Cluster& cluster = clusters[location.cluster];
    if (!location.item)
        return cluster.rect();
    // A frame's title follows the frame itself.
    const auto& items = cluster.layout->items;
    return items[*location.item - (items[*location.item].kind == Item::Kind::FrameTitle ? 1 : 0)].rect.translated(
        cluster.corner);
}

std::vector<Address> Diagram::addressesOf(const Element& element) const
{
    std::vector<Address> addresses{{element}};
    if (const auto holder = clusterOf(*resolved, {element})) {
        const auto [first, end] = openedCalls.equal_range(resolved->model[holder->scope].function);
        for (const auto& [function, calls] : std::ranges::subrange(first, end))
            addresses.push_back({element, calls});
    }
    return addresses;
}

Hit Diagram::hit(QPointF point, double slack) const
{
    Hit hit;
    for (const ClusterId id : clusters.ids()) {
        const Cluster& cluster = clusters[id];
        // Ports reach over the border.
        if (!cluster.rect().adjusted(-slack, -slack, slack, slack).contains(point))
            continue;
        const ClusterLayout& layout = *cluster.layout;
        const QPointF local = point - cluster.corner;
        const Item* item = itemAt(layout, local, slack);
        if (!item && !cluster.rect().contains(point))
            continue;
        const bool onBackdrop = !item || item->kind == Item::Kind::Frame;
        const Wire* wire = onBackdrop ? wireAt(layout, local, slack, axes) : nullptr;
        hit = {.address = {{}, cluster.key.calls}, .cluster = id};
        if (wire) {
            hit.wire = wire;
            hit.address.element = elementOf(*resolved, *wire);
        } else if (item && !(item->kind == Item::Kind::Frame && std::holds_alternative<GroupId>(item->element))) {
            hit.item = item;
            hit.address.element = item->element;
            if (const auto* node = std::get_if<NodeId>(&item->element))
                hit.toggle = clusterOfCall(*resolved, *node, cluster.key.calls);
            hit.onToggle = item->kind == Item::Kind::CallToggle;
        } else if (!layout.open || layout.titleRect.contains(local)) {
            hit.address.element = layout.element();
            if (id != ClusterId(0)) {
                hit.toggle = cluster.key;
                hit.onToggle = layout.toggleRect().contains(local);
            }
        }
    }
    return hit;
}

} // namespace scopelens
