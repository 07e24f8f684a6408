#include "views/diagram/overview.h"

#include "model/analysis/address/resolved_model.h"
#include "views/diagram/diagram.h"

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::size_t smallModel = 150;
constexpr QSizeF twoScreens(3200, 2000);
constexpr double twoScreensArea = 2 * 1600 * 1000;
/// Only control flow is worth the smaller text of a larger picture.
constexpr QSizeF comfortableSize(1400, 940);
/// Beyond these, trying is a waste of time.
constexpr std::size_t mostNodesWhole = 400;
constexpr std::size_t mostBoxesOpened = 32;
constexpr int mostTrials = 24;
/// A picture of fewer boxes says too little, and may grow as if for control flow.
constexpr std::size_t fewestBoxes = 4;

bool fitsIn(QSizeF size, QSizeF room)
{
    return size.width() <= room.width() && size.height() <= room.height();
}

/// Closed clusters that open together.
struct Candidate {
    std::vector<ClusterKey> clusters;
    bool controlFlow = false;
    int depth = 0; ///< Of the scope that its owners are in.
    std::size_t nodes = 0;

    auto urgency() const { return std::tuple(controlFlow, controlFlow ? -depth : 0, nodes); }
};

class OverviewSearch {
public:
    OverviewSearch(DiagramBuilder& builder, const DrawingOptions& options, const Progress& progress, QSizeF screen)
        : m_builder(builder), m_resolved(*builder.resolved()), m_options(options), m_progress{progress.stop},
          m_screen(screen)
    {}

    ViewState run(const std::optional<ClusterKey>& root)
    {
        const Model& model = m_resolved.model;
        ViewState whole{.root = root, .shortLists = true};
        const std::size_t nodes = root ? nodesIn(*root) : model.nodes.size();
        if (nodes <= mostNodesWhole) {
            const QSizeF size = build(whole)->size;
            const bool isSmall =
                nodes <= smallModel && fitsIn(size, twoScreens) && size.width() * size.height() <= twoScreensArea;
            if (isSmall || fitsIn(size, m_screen))
                return whole;
        }

        ViewState closed = withAllOpen(whole, false);
        closed.listsFunctions = model[Model::main].nodes.empty();
        m_best = build(closed);
        for (int trial = 0; trial < mostTrials && tryNext(); ++trial) {
        }
        if (!model.functions.empty()) {
            ViewState listed = m_best->view;
            listed.listsFunctions = true;
            keepIfItFits(listed, comfortableSize);
        }
        return m_best->view;
    }

private:
    std::shared_ptr<const Diagram> build(const ViewState& view) { return m_builder.build(view, m_options, m_progress); }

    bool keepIfItFits(const ViewState& view, QSizeF room)
    {
        auto diagram = build(view);
        const bool fits = fitsIn(diagram->size, room.expandedTo(m_best->size.boundedTo(m_screen)));
        if (fits)
            m_best = std::move(diagram);
        return fits;
    }

    std::size_t nodesIn(const ClusterKey& cluster) const
    {
        return cluster.group ? m_resolved.groups[cluster.group].size : nodesWithin(m_resolved.model, cluster.scope);
    }

    bool isTooCrowded(const ClusterKey& cluster) const
    {
        const Groups& groups = m_resolved.groups;
        if (cluster.group && groups[cluster.group].kind == GroupKind::Stack)
            return isTooCrowded({cluster.scope, cluster.calls, groups[cluster.group].children.front()});
        const auto isBox = [&](NodeId node) {
            return !isConstantNode(m_resolved.model, node)
                && !(m_options.foldShapes && m_resolved.arithmetic.rowOf(node));
        };
        return std::cmp_greater(
            std::ranges::count_if(membersOf(m_resolved, cluster, m_options.groups), isBox), mostBoxesOpened);
    }

    /// Also counts the boxes that are drawn.
    std::vector<Candidate> candidates(std::size_t& boxes) const
    {
        std::vector<Candidate> found;
        const auto add = [&](const ClusterKey& key, bool controlFlow, int depth) {
            if (!m_refused.contains(key) && !isTooCrowded(key))
                found.push_back({{key}, controlFlow, depth, nodesIn(key)});
        };
        for (const Cluster& cluster : m_best->clusters) {
            const ClusterKey& key = cluster.key;
            const Scope& scope = m_resolved.model[key.scope];
            for (const Item& item : cluster.layout->items) {
                boxes += item.kind == Item::Kind::Node ? 1 : 0;
                if (item.kind == Item::Kind::CallToggle)
                    add(*clusterOfCall(m_resolved, std::get<NodeId>(item.element), key.calls), false, 0);
            }
            boxes += cluster.layout->open ? 0 : 1;
            const GroupId outer = key.group ? m_resolved.groups[key.group].parent : GroupId();
            // One layer stands for the others.
            if (cluster.layout->open || (outer && m_resolved.groups[outer].kind == GroupKind::Stack))
                continue;
            const std::size_t before = found.size();
            add(key, key.group ? m_resolved.groups[key.group].hasOwner : static_cast<bool>(scope.owner),
                key.group ? scope.depth : scope.depth - 1);
            // Branches are tried together first.
            if (found.size() > before && before > 0 && !m_triedTogether.contains(key) && ownerOf(m_resolved, key)
                && ownerOf(m_resolved, found[before - 1].clusters.front()) == ownerOf(m_resolved, key)) {
                found[before - 1].clusters.push_back(key);
                found[before - 1].nodes += found.back().nodes;
                found.pop_back();
            }
        }
        return found;
    }

    bool tryNext()
    {
        std::size_t boxes = 0;
        const std::vector<Candidate> found = candidates(boxes);
        if (found.empty())
            return false;
        const Candidate& next = *std::ranges::max_element(found, {}, &Candidate::urgency);
        ViewState view = m_best->view;
        for (const ClusterKey& cluster : next.clusters)
            view = toggling(m_resolved, std::move(view), cluster);
        if (!keepIfItFits(
                view, next.controlFlow || boxes < fewestBoxes ? m_screen : comfortableSize.boundedTo(m_screen)))
            (next.clusters.size() > 1 ? m_triedTogether : m_refused).insert(next.clusters.begin(), next.clusters.end());
        return true;
    }

    DiagramBuilder& m_builder;
    const ResolvedModel& m_resolved;
    const DrawingOptions& m_options;
    Progress m_progress;
    QSizeF m_screen;
    std::shared_ptr<const Diagram> m_best;
    std::set<ClusterKey> m_refused;
    std::set<ClusterKey> m_triedTogether;
};

} // namespace

ViewState overview(DiagramBuilder& builder, const DrawingOptions& options, const std::optional<ClusterKey>& root,
    const Progress& progress, QSizeF screen)
{
    return OverviewSearch(builder, options, progress, screen).run(root);
}

} // namespace scopelens
