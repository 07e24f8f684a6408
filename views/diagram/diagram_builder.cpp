#include "views/diagram/diagram_builder.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/support/background.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/compose/cluster_layout_builder.h"
#include "views/diagram/diagram.h"
#include "views/layout/engine.h"

#include <algorithm>
#include <mutex>

namespace scopelens {

using LayoutPointer = std::shared_ptr<const ClusterLayout>;

/// A layout is good for as long as the layouts inside it are the same.
struct CachedLayout {
    LayoutPointer layout;
    std::vector<LayoutPointer> inner;
};
/// By whether it is open, and how many layers it stands for.
using CachedLayouts = std::map<std::tuple<ClusterKey, bool, std::size_t>, CachedLayout>;

namespace {

using namespace compose;

/// With more nodes, a second thread is worth starting.
constexpr std::size_t largeModel = 2000;
constexpr double topLevelGap = 40;
constexpr double functionRowWidth = 2400;
constexpr double closedFunctionRowWidth = 500;

/// A cluster that the view shows.
struct Task {
    ClusterKey key;
    bool open = false;
    std::vector<std::size_t> inner; ///< The bodies of one owner stand together, in the order of the owners.
    std::size_t height = 0;         ///< The levels of open clusters inside it.
    LayoutPointer layout;
    std::size_t layers = 1; ///< The closed layers of a stack, from this one on, that are one box.
};

/// Lays out the clusters of one view, innermost first. All those of one height go to the layout together.
class Composer {
public:
    Composer(const Context& context, layout::Engine& engine, CachedLayouts& kept, const std::set<GroupId>& splits)
        : m_context(context), m_engine(engine), m_kept(kept), m_splits(splits)
    {}

    std::vector<LayoutPointer> compose(const std::vector<ClusterKey>& tops, const Progress& progress)
    {
        const std::vector<std::size_t> topTasks =
            transformed(tops, [&](const ClusterKey& top) { return addTask(top); });
        std::map<std::size_t, std::vector<Task*>> levels;
        for (Task& task : m_tasks)
            levels[task.height].push_back(&task);
        for (const auto& [height, tasks] : levels) {
            const auto overall = [&, done = static_cast<double>(height)](double fraction) {
                progress.report((done + fraction) / static_cast<double>(levels.size()));
            };
            composeLevel(tasks, {progress.stop, overall});
        }
        return layoutsOf(topTasks);
    }

private:
    std::vector<ClusterKey> clustersIn(const ClusterKey& key) const
    {
        const ResolvedModel& resolved = m_context.resolved;
        return filtered(childrenOf(resolved, key, m_context.grouped), [&](const ClusterKey& child) {
            const NodeId owner = ownerOf(resolved, child);
            return m_context.excerpt.has(owner ? Element(owner) : child.element())
                && (kindOf(resolved, child) != ClusterKind::Call || isShownOpen(child));
        });
    }

    bool isShownOpen(const ClusterKey& key) const
    {
        if (m_context.excerpt.whole())
            return isOpen(m_context.resolved, m_context.view, key);
        return m_context.excerpt.opens(key);
    }

    std::size_t addTask(const ClusterKey& key)
    {
        Task task{key, isShownOpen(key)};
        if (task.open) {
            const bool mergesLayers = key.group && m_context.resolved.groups[key.group].kind == GroupKind::Stack
                && m_context.grouped && !m_context.view.spread.contains(key);
            for (const ClusterKey& inner : clustersIn(key)) {
                if (mergesLayers && !task.inner.empty() && !m_tasks[task.inner.back()].open && !isShownOpen(inner)
                    && !m_splits.contains(inner.group)) {
                    ++m_tasks[task.inner.back()].layers;
                    continue;
                }
                task.inner.push_back(addTask(inner));
                task.height = std::max(task.height, m_tasks.back().height + 1);
            }
        }
        m_tasks.push_back(std::move(task));
        return m_tasks.size() - 1;
    }

    std::vector<LayoutPointer> layoutsOf(const std::vector<std::size_t>& tasks) const
    {
        return transformed(tasks, [&](std::size_t task) { return m_tasks[task].layout; });
    }

    std::vector<Frame> framesOf(const Task& task) const
    {
        std::vector<Frame> frames;
        std::vector<NestedLayout> bodies;
        for (std::size_t position = 0; position < task.inner.size(); ++position) {
            const Task& inner = m_tasks[task.inner[position]];
            const NodeId owner = ownerOf(m_context.resolved, inner.key);
            const NestedLayout body{
                .layout = inner.layout, .call = inner.key.calls != task.key.calls ? owner : NodeId()};
            if (!owner) {
                frames.push_back(frameAlone(body));
                continue;
            }
            bodies.push_back(body);
            if (position + 1 == task.inner.size()
                || ownerOf(m_context.resolved, m_tasks[task.inner[position + 1]].key) != owner)
                frames.push_back(frameOwner(m_context, owner, std::exchange(bodies, {})));
        }
        return frames;
    }

    void composeLevel(const std::vector<Task*>& tasks, const Progress& progress)
    {
        std::vector<Task*> closed;
        std::vector<Task*> open;
        for (Task* task : tasks) {
            const CachedLayout* kept = findIn(m_kept, std::tuple(task->key, task->open, task->layers));
            if (kept && kept->inner == layoutsOf(task->inner))
                task->layout = kept->layout;
            else
                (task->open ? open : closed).push_back(task);
        }
        const auto forEach = [&](const std::vector<Task*>& each, const auto& work) {
            forEachIndex(each.size(), m_context.model.nodes.size() > largeModel, [&](std::size_t index) {
                progress.checkpoint();
                work(*each[index], index);
            });
        };

        forEach(closed, [&](Task& task, std::size_t) {
            const bool isGroup = kindOf(m_context.resolved, task.key) == ClusterKind::Group;
            ClusterLayout layout =
                isGroup ? closedGroupLayout(m_context, task.key, task.layers) : closedLayout(m_context, task.key);
            indexLayout(layout);
            task.layout = std::make_shared<const ClusterLayout>(std::move(layout));
        });
        std::vector<std::optional<ClusterLayoutBuilder>> builders(open.size());
        std::vector<layout::Graph> graphs(open.size());
        forEach(open, [&](const Task& task, std::size_t index) {
            graphs[index] = builders[index].emplace(m_context, task.key, framesOf(task)).graph();
        });
        const std::vector<layout::Drawing> drawings = m_engine.arrange(graphs, progress);
        forEach(open, [&](Task& task, std::size_t index) {
            task.layout = std::make_shared<const ClusterLayout>(std::move(*builders[index]).finish(drawings[index]));
            builders[index].reset();
        });
        for (const Task* task : tasks)
            m_kept[{task->key, task->open, task->layers}] = {task->layout, layoutsOf(task->inner)};
    }

    const Context& m_context;
    layout::Engine& m_engine;
    CachedLayouts& m_kept;
    const std::set<GroupId>& m_splits;
    std::vector<Task> m_tasks;
};

std::vector<ClusterKey> drawnTops(const Context& context)
{
    if (context.excerpt.whole() || context.view.root)
        return topClusters(context.resolved, context.view);
    return filtered(
        topClusters(context.resolved, {}), [&](const ClusterKey& top) { return context.excerpt.opens(top); });
}

void addCluster(Diagram& diagram, Cluster cluster)
{
    const ClusterId id = diagram.clusters.add(cluster);
    diagram.clusterByKey.emplace(cluster.key, id);
    if (!cluster.key.calls.empty() && (!cluster.parent || kindOf(*diagram.resolved, cluster.key) == ClusterKind::Call))
        diagram.openedCalls.emplace(diagram.resolved->model[cluster.key.scope].function, cluster.key.calls);
    for (const NestedLayout& nested : cluster.layout->nested) {
        ClusterKey key{nested.layout->scope, cluster.key.calls, nested.layout->group};
        if (nested.call)
            key.calls.push_back(nested.call);
        addCluster(diagram,
            {std::move(key), nested.layout, cluster.corner + nested.corner, id, cluster.depth + 1,
                cluster.shade + (nested.layout->kind == ClusterKind::Group ? 0 : 1)});
    }
}

/// The first cluster stands alone, and the functions in rows beside it.
void addTops(Diagram& diagram, const std::vector<ClusterKey>& keys, const std::vector<LayoutPointer>& layouts)
{
    double area = 0;
    for (const LayoutPointer& layout : layouts | std::views::drop(1))
        area += layout->size.width() * layout->size.height();
    const bool anyOpen = std::ranges::any_of(layouts | std::views::drop(1), &ClusterLayout::open);
    const double rowWidth = std::max(anyOpen ? functionRowWidth : closedFunctionRowWidth, 2 * std::sqrt(area));

    QSizeF size(0, 0);
    QPointF next;
    double rowStart = 0;
    double rowEnd = 0;
    for (std::size_t top = 0; top < keys.size(); ++top) {
        const QSizeF own = diagram.axes(layouts[top]->size);
        if (next.x() > rowStart && next.x() + own.width() > rowStart + rowWidth)
            next = {rowStart, rowEnd + topLevelGap};
        addCluster(diagram, {keys[top], layouts[top], diagram.axes(next)});
        size = size.expandedTo(own + QSizeF(next.x(), next.y()));
        next.rx() += own.width() + topLevelGap;
        if (top == 0)
            rowStart = next.x();
        else
            rowEnd = std::max(rowEnd, next.y() + own.height());
    }
    diagram.size = diagram.axes(size);
}

/// The part of a view state that every layout depends on.
ViewState layoutOptions(const ViewState& view, const DrawingOptions& options)
{
    return {.root = view.root,
        .shortLists = view.shortLists,
        .unfolded = options.foldShapes ? view.unfolded : std::set<NodeId>(),
        .openLists = view.openLists};
}

} // namespace

struct DiagramBuilder::Memory {
    std::shared_ptr<const ResolvedModel> resolved;
    std::set<GroupId> splits;
    std::mutex turn;
    layout::Engine engine;
    std::optional<ShortNames> shortNames;
    std::optional<Families> families;
    std::pair<ViewState, DrawingOptions> options;
    CachedLayouts kept;
};

DiagramBuilder::DiagramBuilder(std::shared_ptr<const ResolvedModel> resolved, std::set<GroupId> splits)
    : m_memory(std::make_unique<Memory>())
{
    m_memory->resolved = std::move(resolved);
    m_memory->splits = std::move(splits);
}

DiagramBuilder::~DiagramBuilder() = default;

const std::shared_ptr<const ResolvedModel>& DiagramBuilder::resolved() const
{
    return m_memory->resolved;
}

std::shared_ptr<const Diagram> DiagramBuilder::build(
    const ViewState& view, const DrawingOptions& options, const Progress& progress)
{
    Memory& memory = *m_memory;
    const std::scoped_lock lock(memory.turn);
    if (!memory.shortNames) {
        memory.shortNames.emplace(memory.resolved->model);
        memory.families.emplace(*memory.resolved);
    }
    // The layouts under an excerpt are kept for the way back.
    CachedLayouts ofExcerpt;
    if (const std::pair wanted(layoutOptions(view, options), options);
        view.excerpt.empty() && std::exchange(memory.options, wanted) != wanted)
        memory.kept.clear();

    const Excerpt excerpt(*memory.resolved, view.excerpt);
    const TextMetrics metrics;
    const Context context{*memory.resolved, view, options, excerpt, metrics, *memory.shortNames, *memory.families};
    const std::vector<ClusterKey> tops = drawnTops(context);

    auto diagram = std::make_shared<Diagram>(Diagram{.resolved = memory.resolved, .view = view, .options = options});
    addTops(*diagram, tops,
        Composer(context, memory.engine, excerpt.whole() ? memory.kept : ofExcerpt, memory.splits)
            .compose(tops, progress));
    for (const std::string& failure : memory.engine.failures())
        diagram->notices.append("The layout helper " + QString::fromStdString(failure)
            + ", so parts of the picture are laid out more plainly.");
    return diagram;
}

} // namespace scopelens
