#include "views/diagram/overview.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/bindings.h"
#include "views/diagram/diagram.h"

#include <algorithm>

namespace scopelens {
namespace {

/// Scrolling through so few nodes is quicker than opening them.
constexpr std::size_t tinyModel = 40;
constexpr std::size_t smallModel = 150;
/// Only the heart of a model is worth the smaller text of a picture that takes all of the room.
constexpr double comfortableShare = 0.9;
/// A model that is mostly one Loop says nothing with that closed, so it may reach a little beyond a small screen.
constexpr double overhang = 1.15;
/// Smaller control flow opens only after the large groups.
constexpr double leadingShare = 0.1;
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
    int depth = 0;    ///< Of the scope that its owners are in.
    double share = 0; ///< Of the model's work.

    bool leads() const { return controlFlow && share >= leadingShare; }
    auto urgency() const
    {
        return std::tuple(leads(), leads() ? -depth : 0, controlFlow || share >= leadingShare, share);
    }
};

/// How much of a model lies in a cluster: the mean of its shares of the nodes and of the layers' weights, both with
/// what lies in bodies and behind calls. Tables of embeddings do not count.
class WorkShares {
public:
    explicit WorkShares(const ResolvedModel& resolved)
        : m_resolved(resolved), m_scopes(resolved.model.scopes.size()), m_groups(resolved.groups.size()),
          m_whole(of(Model::main))
    {}

    double operator()(const ClusterKey& cluster)
    {
        const Amount own = cluster.group ? of(cluster.group) : of(cluster.scope);
        const double nodes = own.nodes / std::max(m_whole.nodes, 1.0);
        return m_whole.weights > 0 ? (nodes + own.weights / m_whole.weights) / 2 : nodes;
    }

private:
    struct Amount {
        double nodes = 0;
        double weights = 0;

        Amount operator+(const Amount& other) const { return {nodes + other.nodes, weights + other.weights}; }
    };

    Amount of(GroupId group)
    {
        if (!m_groups[group]) {
            m_groups[group] = of(m_resolved.groups[group].nodes);
            for (const GroupId child : m_resolved.groups[group].children)
                m_groups[group] = *m_groups[group] + of(child);
        }
        return *m_groups[group];
    }

    Amount of(ScopeId scope)
    {
        if (!m_scopes[scope]) {
            m_scopes[scope].emplace(); // A recursive function counts once.
            m_scopes[scope] = of(m_resolved.model[scope].nodes);
        }
        return *m_scopes[scope];
    }

    Amount of(const std::vector<NodeId>& nodes)
    {
        const Model& model = m_resolved.model;
        Amount sum{static_cast<double>(nodes.size())};
        for (const NodeId node : nodes) {
            for (const ScopeId inner : boundScopes(model, node))
                sum = sum + of(inner);
            for (std::size_t slot = 0; model[node].info.isLayer() && slot < model[node].inputs.size(); ++slot) {
                if (const ValueId value = m_resolved.names.operand(node, slot); value && model[value].tensor)
                    sum.weights += static_cast<double>(elementCount(model[model[value].tensor].type).value_or(0));
            }
        }
        return sum;
    }

    const ResolvedModel& m_resolved;
    Table<ScopeId, std::optional<Amount>> m_scopes;
    Table<GroupId, std::optional<Amount>> m_groups;
    Amount m_whole;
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
            const bool isSmall = nodes <= tinyModel
                ? fitsIn(size, 2 * overviewSize)
                : nodes <= smallModel && fitsIn(size, {m_screen.width(), 2 * m_screen.height()});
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
            keepIfItFits(listed, m_screen * comfortableShare);
        }
        return m_best->view;
    }

private:
    std::shared_ptr<const Diagram> build(const ViewState& view) { return m_builder.build(view, m_options, m_progress); }

    bool keepIfItFits(const ViewState& view, QSizeF room)
    {
        auto diagram = build(view);
        const bool fits = fitsIn(diagram->size, room.expandedTo(m_best->size));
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
    std::vector<Candidate> candidates(std::size_t& boxes)
    {
        std::vector<Candidate> found;
        const auto add = [&](const ClusterKey& key, bool controlFlow, int depth) {
            if (!m_refused.contains(key) && !isTooCrowded(key))
                found.push_back({{key}, controlFlow, depth, m_shares(key)});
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
                found[before - 1].share += found.back().share;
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
        // Where the heart has no room, a lesser part that opened would be taken for it.
        if (next.share < m_largestRefused / 2 && m_largestRefused > m_largestOpened
            && (boxes >= fewestBoxes || m_refusedLead))
            return false;
        ViewState view = m_best->view;
        for (const ClusterKey& cluster : next.clusters)
            view = toggling(m_resolved, std::move(view), cluster);
        const bool isHeart = next.leads() || boxes < fewestBoxes || next.share > 0.5;
        const bool isEssential = next.leads() && next.share > 0.5 && next.clusters.size() == 1 && m_largestOpened == 0;
        const QSizeF room = isEssential ? (m_screen * overhang).boundedTo(overviewSize).expandedTo(m_screen)
                                        : m_screen * (isHeart ? 1 : comfortableShare);
        if (!keepIfItFits(view, room)) {
            (next.clusters.size() > 1 ? m_triedTogether : m_refused).insert(next.clusters.begin(), next.clusters.end());
            m_largestRefused = std::max(m_largestRefused, next.clusters.size() > 1 ? 0 : next.share);
            m_refusedLead = m_refusedLead || next.leads();
        } else {
            m_largestOpened = std::max(m_largestOpened, next.share);
        }
        return true;
    }

    DiagramBuilder& m_builder;
    const ResolvedModel& m_resolved;
    const DrawingOptions& m_options;
    Progress m_progress;
    QSizeF m_screen;
    WorkShares m_shares{m_resolved};
    double m_largestRefused = 0;
    double m_largestOpened = 0;
    bool m_refusedLead = false;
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
