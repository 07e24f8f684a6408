#pragma once

#include "views/diagram/cluster_layout.h"
#include "views/diagram/drawing_options.h"
#include "views/diagram/view_state.h"

#include <QStringList>

#include <map>

namespace scopelens {

using ClusterId = Id<struct ClusterTag>;

/// A layout at its place in the diagram.
struct Cluster {
    ClusterKey key;
    std::shared_ptr<const ClusterLayout> layout;
    QPointF corner;
    ClusterId parent;
    int depth = 0;
    int shade = 0; ///< Its depth without the groups around it, which have no fill.

    QRectF rect() const { return {corner, layout->size}; }
};

struct Location {
    ClusterId cluster;
    std::optional<ItemIndex> item; ///< Absent for the cluster itself.
    QRectF rect;                   ///< Of a cluster or an owner, only the title.
    bool exact = true;             ///< False where the element is hidden inside this cluster.
};

/// What a point of the diagram is on.
struct Hit {
    Address address;
    std::optional<ClusterKey> toggle; ///< The cluster that a double click opens or closes.
    bool onToggle = false;            ///< On its button, where one click does.
    ClusterId cluster;
    const Item* item = nullptr;
    const Wire* wire = nullptr;
};

/// The geometry of a model in one view state. It never changes.
struct Diagram {
    std::shared_ptr<const ResolvedModel> resolved;
    ViewState view;
    DrawingOptions options;
    Axes axes{options.leftToRight};
    bool partial = !view.excerpt.empty(); ///< It leaves out all but a neighbourhood.
    QSizeF size;
    Table<ClusterId, Cluster> clusters;           ///< Depth first, outer first.
    std::map<ClusterKey, ClusterId> clusterByKey; ///< Of layers that share a box, only the first.
    std::multimap<FunctionId, CallPath> openedCalls;
    QStringList notices;

    /// The cluster, or the box that it shares with the layers before it; none where it is not drawn.
    ClusterId find(const ClusterKey& key) const;
    bool showsOpen(const ClusterKey& key) const { return find(key) && clusters[find(key)].layout->open; }
    /// Absent where neither the element nor a cluster around it is drawn.
    std::optional<Location> locate(const Address& address) const;
    /// All of what is drawn there, and not only its title.
    QRectF boxAt(const Location& location) const;
    /// The element in its own scope, and in each call at which its function is open.
    std::vector<Address> addressesOf(const Element& element) const;
    /// `slack` is how far beside a line or a port still counts.
    Hit hit(QPointF point, double slack) const;
};

} // namespace scopelens
