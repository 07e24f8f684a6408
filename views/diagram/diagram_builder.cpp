#include "views/diagram/diagram_builder.h"

#include "views/diagram/cluster_tree.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/compose/draft.h"
#include "views/diagram/diagram.h"
#include "views/layout/engine.h"

#include <algorithm>
#include <mutex>

namespace scopelens {
namespace {

using namespace compose;

constexpr double topLevelGap = 40;
constexpr double functionRowWidth = 2400;

using SheetPointer = std::shared_ptr<const Sheet>;

/// A sheet is good for as long as the sheets inside it are the same.
struct KeptSheet {
    SheetPointer sheet;
    std::vector<SheetPointer> inner;
};
using KeptSheets = std::map<std::pair<ClusterKey, bool>, KeptSheet>;

/// A cluster that the view shows.
struct Task {
    ClusterKey key;
    bool open = false;
    std::vector<std::size_t> inner; ///< The bodies of one owner stand together, in the order of the owners.
    std::size_t height = 0;         ///< The levels of open clusters inside it.
    SheetPointer sheet;
};

/// Lays out the clusters of one view, innermost first. All those of one height go to the layout together.
class Composer {
public:
    Composer(const Context& context, layout::Engine& engine, KeptSheets& kept)
        : m_context(context), m_engine(engine), m_kept(kept)
    {}

    std::vector<SheetPointer> compose(const std::vector<ClusterKey>& tops, const Progress& progress)
    {
        std::vector<std::size_t> topTasks;
        topTasks.reserve(tops.size());
        for (const ClusterKey& top : tops)
            topTasks.push_back(addTask(top));
        std::map<std::size_t, std::vector<Task*>> levels;
        for (Task& task : m_tasks)
            levels[task.height].push_back(&task);
        for (const auto& [height, tasks] : levels) {
            const auto overall = [&, done = static_cast<double>(height)](double fraction) {
                progress.report((done + fraction) / static_cast<double>(levels.size()));
            };
            composeLevel(tasks, {progress.stop, overall});
        }
        return sheetsOf(topTasks);
    }

private:
    std::vector<ClusterKey> clustersIn(const ClusterKey& key) const
    {
        const Structure& structure = m_context.structure;
        const Model& model = m_context.model;
        std::vector<ClusterKey> inner;
        for (const NodeId node : nodesOf(structure, key)) {
            if (!m_context.excerpt.has(node))
                continue;
            std::vector<ScopeId> bodies = model[node].bodies;
            std::ranges::stable_partition(bodies, [&](ScopeId body) { return model[body].attribute != "else_branch"; });
            for (const ScopeId body : bodies)
                inner.push_back({body, key.calls});
            if (auto call = clusterOfCall(structure, node, key.calls); call && isShownOpen(*call))
                inner.push_back(std::move(*call));
        }
        if (key.partition)
            return inner;
        for (const ScopeId child : model[key.scope].children) {
            if (!model[child].owner && m_context.excerpt.has(child))
                inner.push_back({child, key.calls});
        }
        for (const PartitionId partition : structure.partitions.ids()) {
            if (key.scope == Model::main && m_context.excerpt.has(partition))
                inner.push_back({Model::main, {}, partition});
        }
        return inner;
    }

    bool isShownOpen(const ClusterKey& key) const
    {
        if (m_context.excerpt.whole())
            return isOpen(m_context.structure, m_context.view, key);
        return key.calls.empty() && m_context.excerpt.has(key.partition ? Subject(key.partition) : Subject(key.scope));
    }

    std::size_t addTask(const ClusterKey& key)
    {
        Task task{key, isShownOpen(key)};
        if (task.open) {
            for (const ClusterKey& inner : clustersIn(key)) {
                task.inner.push_back(addTask(inner));
                task.height = std::max(task.height, m_tasks.back().height + 1);
            }
        }
        m_tasks.push_back(std::move(task));
        return m_tasks.size() - 1;
    }

    std::vector<SheetPointer> sheetsOf(const std::vector<std::size_t>& tasks) const
    {
        std::vector<SheetPointer> sheets;
        sheets.reserve(tasks.size());
        for (const std::size_t task : tasks)
            sheets.push_back(m_tasks[task].sheet);
        return sheets;
    }

    std::vector<Frame> framesOf(const Task& task) const
    {
        std::vector<Frame> frames;
        std::vector<NestedSheet> bodies;
        for (std::size_t position = 0; position < task.inner.size(); ++position) {
            const Task& inner = m_tasks[task.inner[position]];
            const NodeId owner = ownerOf(m_context.structure, inner.key);
            const NestedSheet body{.sheet = inner.sheet, .call = inner.key.calls != task.key.calls ? owner : NodeId()};
            if (!owner) {
                frames.push_back(frameAlone(body));
                continue;
            }
            bodies.push_back(body);
            if (position + 1 == task.inner.size()
                || ownerOf(m_context.structure, m_tasks[task.inner[position + 1]].key) != owner)
                frames.push_back(frameOwner(m_context, owner, std::exchange(bodies, {})));
        }
        return frames;
    }

    void keep(Task& task, Sheet sheet)
    {
        task.sheet = std::make_shared<const Sheet>(std::move(sheet));
        m_kept[{task.key, task.open}] = {task.sheet, sheetsOf(task.inner)};
    }

    void composeLevel(const std::vector<Task*>& tasks, const Progress& progress)
    {
        std::vector<std::pair<Task*, Draft>> drafts;
        std::vector<layout::Graph> graphs;
        for (Task* task : tasks) {
            progress.checkpoint();
            const auto kept = m_kept.find({task->key, task->open});
            if (kept != m_kept.end() && kept->second.inner == sheetsOf(task->inner)) {
                task->sheet = kept->second.sheet;
            } else if (task->open) {
                graphs.push_back(
                    drafts.emplace_back(task, Draft(m_context, task->key, framesOf(*task))).second.graph());
            } else {
                Sheet sheet = closedSheet(m_context, task->key);
                indexSheet(sheet);
                keep(*task, std::move(sheet));
            }
        }
        const std::vector<layout::Drawing> drawings = m_engine.arrange(graphs, progress);
        for (std::size_t index = 0; index < drafts.size(); ++index) {
            progress.checkpoint();
            keep(*drafts[index].first, std::move(drafts[index].second).finish(drawings[index]));
        }
    }

    const Context& m_context;
    layout::Engine& m_engine;
    KeptSheets& m_kept;
    std::vector<Task> m_tasks;
};

std::vector<ClusterKey> topClusters(const Context& context)
{
    if (context.view.root && context.excerpt.whole())
        return {*context.view.root};
    std::vector<ClusterKey> tops;
    for (const ScopeId scope : context.model.scopes.ids()) {
        if (!context.model[scope].parent && context.excerpt.has(scope))
            tops.push_back({scope});
    }
    return tops;
}

void addCluster(Diagram& diagram, Cluster cluster)
{
    const ClusterId id = diagram.clusters.add(cluster);
    diagram.clusterByKey.emplace(cluster.key, id);
    for (const NestedSheet& nested : cluster.sheet->nested) {
        ClusterKey key{nested.sheet->scope, cluster.key.calls, nested.sheet->partition};
        if (nested.call)
            key.calls.push_back(nested.call);
        addCluster(diagram, {std::move(key), nested.sheet, cluster.corner + nested.corner, id, cluster.depth + 1});
    }
}

/// The first cluster stands alone, and the functions in rows beside it.
void addTops(Diagram& diagram, const std::vector<ClusterKey>& keys, const std::vector<SheetPointer>& sheets)
{
    double area = 0;
    for (const SheetPointer& sheet : sheets | std::views::drop(1))
        area += sheet->size.width() * sheet->size.height();
    const double rowWidth = std::max(functionRowWidth, 2 * std::sqrt(area));

    QSizeF size(0, 0);
    QPointF next;
    double rowStart = 0;
    double rowEnd = 0;
    for (std::size_t top = 0; top < keys.size(); ++top) {
        const QSizeF own = diagram.axes(sheets[top]->size);
        if (next.x() > rowStart && next.x() + own.width() > rowStart + rowWidth)
            next = {rowStart, rowEnd + topLevelGap};
        addCluster(diagram, {keys[top], sheets[top], diagram.axes(next)});
        size = size.expandedTo(own + QSizeF(next.x(), next.y()));
        next.rx() += own.width() + topLevelGap;
        if (top == 0)
            rowStart = next.x();
        else
            rowEnd = std::max(rowEnd, next.y() + own.height());
    }
    diagram.size = diagram.axes(size);
}

/// The part of a view state that every sheet depends on.
ViewState sheetOptions(ViewState view)
{
    view.openDepth = 0;
    view.functionsOpen = false;
    view.chosen.clear();
    return view;
}

} // namespace

struct DiagramBuilder::Memory {
    std::shared_ptr<const Structure> structure;
    std::mutex turn;
    layout::Engine engine;
    std::optional<ShortNames> shortNames;
    ViewState options;
    KeptSheets kept;
};

DiagramBuilder::DiagramBuilder(std::shared_ptr<const Structure> structure) : m_memory(std::make_unique<Memory>())
{
    m_memory->structure = std::move(structure);
}

DiagramBuilder::~DiagramBuilder() = default;

std::shared_ptr<const Diagram> DiagramBuilder::build(const ViewState& view, const Progress& progress)
{
    Memory& memory = *m_memory;
    const std::scoped_lock lock(memory.turn);
    if (!memory.shortNames)
        memory.shortNames.emplace(memory.structure->model);
    if (std::exchange(memory.options, sheetOptions(view)) != sheetOptions(view))
        memory.kept.clear();

    const Excerpt excerpt(*memory.structure, view.around);
    const TextMetrics metrics;
    const Context context{*memory.structure, view, excerpt, metrics, *memory.shortNames};
    const std::vector<ClusterKey> tops = topClusters(context);

    auto diagram = std::make_shared<Diagram>(
        Diagram{.structure = memory.structure, .axes = context.axes, .partial = !excerpt.whole()});
    addTops(*diagram, tops, Composer(context, memory.engine, memory.kept).compose(tops, progress));
    for (const std::string& failure : memory.engine.failures())
        diagram->notices.append("The layout helper " + QString::fromStdString(failure)
            + ", so parts of the picture are laid out more plainly.");
    return diagram;
}

} // namespace scopelens
