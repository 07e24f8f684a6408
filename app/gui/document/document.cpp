#include "app/gui/document/document.h"

#include "model/analysis/reach.h"
#include "model/analysis/trace.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/instances.h"

#include <QFileInfo>

namespace scopelens {
namespace {

/// A larger element set is highlighted where it is drawn, but does not open every cluster that it reaches into.
constexpr std::size_t mostRevealed = 400;
/// In nodes. Whoever clicks a weight wants its details, and not half of a large model.
constexpr std::size_t mostOpenedByClick = 1000;

ViewState preferred(ViewState view, const Preferences& preferences)
{
    view.showTypes = preferences.showTypes;
    view.showNames = preferences.showNames;
    view.foldConstants = preferences.foldConstants;
    view.leftToRight = preferences.leftToRight;
    return view;
}

} // namespace

Document::Document(const QString& path, Canvas& canvas) : m_canvas(canvas), m_file(path), m_notes(path)
{
    for (const Job* job :
        std::initializer_list<const Job*>{&m_file.reading(), &m_file.analysing(), &m_adopting, &m_layout, &m_reaching})
        connect(job, &Job::runningChanged, this, &Document::activityChanged);
    for (const Job* job : std::initializer_list<const Job*>{&m_file.reading(), &m_adopting, &m_layout})
        connect(job, &Job::progressed, this, &Document::progressed);
    connect(&m_adopting, &Job::failed, &m_file, &ModelFile::failed);
    for (const Job* job : {&m_layout, &m_reaching}) {
        connect(job, &Job::failed, this, [this](const QString& text) {
            cancel();
            emit message({"The picture could not be changed. " + text, Severity::Error});
        });
    }
    connect(&m_file, &ModelFile::reportChanged, this, &Document::takeReport);
    connect(&m_notes, &NotesController::changed, this, &Document::publish);
    connect(&m_notes, &NotesController::message, this, &Document::message);
    connect(&canvas, &Canvas::picked, this, &Document::pick);
    connect(&canvas, &Canvas::toggleRequested, this, &Document::toggle);
    connect(
        &canvas, &Canvas::restRequested, this, [this](const ElementInstance& first) { setShortLists(false, first); });
}

QString Document::activity() const
{
    if (m_file.reading().running())
        return "Reading…";
    if (m_adopting.running() || m_layout.running())
        return "Laying out…";
    if (m_reaching.running())
        return "Tracing…";
    return m_file.analysing().running() ? "Checking…" : QString();
}

void Document::cancel()
{
    // Only what activity() names stops: whoever gives up on a layout still wants the findings.
    if (m_layout.running() || m_reaching.running()) {
        m_layout.cancel();
        m_reaching.cancel();
    } else {
        m_file.cancel();
        m_adopting.cancel();
    }
    if (m_report) {
        m_here.view = m_drawnView;
        publish();
    }
}

void Document::setPreferences(const Preferences& preferences, bool dark)
{
    m_preferences = preferences;
    m_dark = dark;
    m_file.setGuessRoles(preferences.guessRoles);
    m_file.setWatched(preferences.reloadOnChange);
    m_canvas.setLegendVisible(preferences.legend);
    if (!m_report)
        return;
    show(m_here, {});
}

void Document::takeReport()
{
    const auto& latest = m_file.report();
    if (m_report && latest->resolved == m_report->resolved) {
        m_report = latest;
        m_checked = m_file.checked();
        sayNotices(latest->notices, "notices");
        publish();
        if (m_checked && !std::exchange(m_everChecked, true)
            && std::ranges::count(latest->findings, Severity::Error, &Finding::severity) > 0)
            emit errorsFound();
    } else if (latest->resolved != m_adopted) {
        adopt(latest->resolved);
    }
}

/// The model in the picture stays whole until its successor has a picture too.
void Document::adopt(const std::shared_ptr<const ResolvedModel>& resolved)
{
    struct Adoption {
        NavigationState state;
        History history;
        std::shared_ptr<DiagramBuilder> builder;
        std::shared_ptr<const Diagram> diagram;
    };
    m_adopted = resolved;
    m_adopting.start(
        [resolved, old = m_report, from = m_here, history = m_history, preferences = m_preferences](
            const Progress& progress) {
            Adoption adoption{from, history, freedInBackground(std::make_shared<DiagramBuilder>(resolved))};
            if (old)
                adoption.history.carryOver(adoption.state, *old->resolved, *resolved);
            else
                adoption.state.view = preferred(initialView(*resolved), preferences);
            adoption.diagram = freedInBackground(adoption.builder->build(adoption.state.view, progress));
            return adoption;
        },
        [this](Adoption adoption) {
            const bool first = !m_report;
            m_layout.cancel();
            m_reaching.cancel();
            m_report = m_file.report();
            m_builder = adoption.builder;
            m_diagram = adoption.diagram;
            m_drawnView = adoption.state.view;
            m_here = std::move(adoption.state);
            m_history = std::move(adoption.history);
            m_notes.open(m_report->resolved);
            takeReport();
            show(m_here, {}); // The preferences may have changed meanwhile.
            sayNotices(m_diagram->notices, "layout");
            if (first)
                emit opened();
            else
                emit message({"Reloaded " + m_file.path(), {}, m_file.path()});
        });
}

void Document::sayNotices(const QStringList& notices, const QString& kind)
{
    if (std::exchange(m_saidNotices[kind], notices) == notices)
        return;
    const QString heading = notices.isEmpty() ? QString() : QFileInfo(m_file.path()).fileName() + ": ";
    emit message({heading + notices.join(u'\n'), Severity::Note, m_file.path() + u'\n' + kind});
}

void Document::select(const ElementInstance& instance)
{
    highlight(traceOf(resolved(), instance), instance);
}

void Document::pick(const ElementInstance& instance)
{
    const auto* read = std::get_if<ReadId>(&instance.element);
    const Trace highlighted = traceOf(resolved(), instance);
    const ViewState opened = highlighted.elements.size() <= mostRevealed
        ? revealing(resolved(), view(), highlighted.elements, instance.calls)
        : view();
    std::size_t nodes = 0;
    for (const auto& [cluster, open] : opened.chosen)
        nodes += open && !isOpen(resolved(), view(), cluster) ? resolved().model[cluster.scope].nodes.size() : 0;
    if ((opened != view() && nodes <= mostOpenedByClick) || (read && resolved().names[*read].captured()))
        highlight(highlighted, instance);
    else
        mark(instance);
}

void Document::mark(const ElementInstance& instance)
{
    Trace highlighted = traceOf(resolved(), instance);
    if (instance != selection() || highlighted.elements != trace().elements)
        moveTo({view(), instance, std::move(highlighted)}, {});
}

void Document::highlight(const Trace& trace, const ElementInstance& focus)
{
    // A traced read is followed to its definition, which is what must come into view.
    ElementInstance goal = focus;
    if (const auto* read = std::get_if<ReadId>(&focus.element);
        read && resolved().names[*read].value && trace.elements.size() == 1)
        goal.element = resolved().names[*read].value;
    else if (focus.element == Element())
        goal = {trace.elements.size() > mostRevealed ? trace.elements.front() : Element(), trace.calls};
    highlightAndReveal(trace, focus, goal);
}

void Document::selectReader(const ElementInstance& read)
{
    highlightAndReveal(traceOf(resolved(), read), read, read);
}

void Document::highlightAndReveal(const Trace& trace, const ElementInstance& selection, const ElementInstance& goal)
{
    ElementSet shown = trace.elements.size() <= mostRevealed ? trace.elements : ElementSet();
    if (goal.element != Element())
        shown.push_back(goal.element);
    moveTo({revealing(resolved(), view(), shown, goal.calls), selection, trace}, [this, shown, goal] {
        if (!shown.empty())
            m_canvas.reveal(shown, goal);
    });
}

void Document::highlightReach(bool upstream)
{
    const Element& element = selection().element;
    const auto* node = std::get_if<NodeId>(&element);
    const std::vector values = node ? resolved().model[*node].outputs : std::vector{valueOf(resolved(), element)};
    const QString caption =
        (upstream ? "Everything upstream of " : "Everything downstream of ") + nameOf(resolved(), element);
    m_reaching.start(
        [resolved = m_report->resolved, values, upstream](
            const Progress&) { return upstream ? upstreamOf(*resolved, values) : downstreamOf(*resolved, values); },
        [this, caption](
            ElementSet reach) { moveTo({view(), selection(), {std::move(reach), caption, selection().calls}}, {}); });
}

void Document::goTo(const QString& name, const QString& scopeId)
{
    const auto cluster = scopeId.isEmpty() ? std::nullopt : findCluster(resolved(), scopeId.toStdString());
    if (!scopeId.isEmpty() && !cluster)
        emit message(
            {QStringLiteral("%1 has no scope with the id %2.").arg(m_file.path(), scopeId), Severity::Warning});
    if (name.isEmpty()) {
        if (cluster)
            viewAlone(cluster);
        return;
    }
    const NameTrace found = traceName(resolved(), name.toStdString(), cluster ? cluster->scope : ScopeId());
    if (!found.found()) {
        emit message({QStringLiteral("Nothing in %1 is called %2.").arg(m_file.path(), name), Severity::Warning});
        return;
    }
    const Element first = found.definitions.empty() ? Element(found.unresolved.front()) : found.definitions.front();
    const ElementInstance instance = instanceNear(resolved(), first, cluster ? cluster->calls : CallPath());
    Trace highlighted = traceOf(resolved(), found);
    highlighted.calls = instance.calls;
    highlight(highlighted, instance);
}

void Document::toggle(const ClusterKey& cluster)
{
    NavigationState there = m_here;
    there.view.chosen[cluster] = !isOpen(resolved(), view(), cluster);
    moveTo(std::move(there), {});
}

void Document::toggleAndShow(const ClusterKey& cluster)
{
    const ElementInstance instance = instanceOf(cluster);
    NavigationState there = m_here;
    there.view = revealing(resolved(), view(), {instance.element}, instance.calls);
    there.view.chosen[cluster] = !isOpen(resolved(), view(), cluster);
    moveTo(std::move(there), [this, instance] { m_canvas.reveal({instance.element}, instance); });
}

std::vector<ClusterKey> Document::selectedClusters() const
{
    const auto& [element, calls] = selection();
    if (std::holds_alternative<ScopeId>(element) || std::holds_alternative<PartitionId>(element))
        return {clusterAt(resolved(), selection())};
    std::vector<ClusterKey> clusters;
    if (const auto* node = std::get_if<NodeId>(&element)) {
        if (resolved().model[*node].callee)
            clusters.push_back(*clusterOfCall(resolved(), *node, calls));
        for (const ScopeId body : resolved().model[*node].bodies)
            clusters.push_back({body, calls});
    }
    return clusters;
}

void Document::toggleSelected()
{
    NavigationState there = m_here;
    const std::vector<ClusterKey> clusters = selectedClusters();
    for (const ClusterKey& cluster : clusters)
        there.view.chosen[cluster] = !isOpen(resolved(), view(), clusters.front());
    moveTo(std::move(there), refocus());
}

void Document::setAllOpen(bool open)
{
    NavigationState there = m_here;
    there.view.openDepth = open ? ViewState::allLevels : 0;
    there.view.functionsOpen = open;
    // Calls open only one by one, so opening everything must not close them.
    std::erase_if(there.view.chosen, [open](const auto& choice) { return !open || !choice.second; });
    moveTo(std::move(there), {});
}

void Document::setShortLists(bool shorten, const ElementInstance& focus)
{
    NavigationState there = m_here;
    there.view.shortLists = shorten;
    moveTo(std::move(there), [this, focus] { m_canvas.reveal({}, focus); });
}

void Document::viewAlone(const std::optional<ClusterKey>& cluster)
{
    NavigationState there = m_here;
    const bool holdsSelection =
        cluster && selection().element != Element() && clusterAt(resolved(), selection()) == cluster;
    if (cluster)
        there = {view(), holdsSelection ? selection() : instanceOf(*cluster)};
    else if (view().root)
        there.view = revealing(resolved(), view(), {instanceOf(*view().root).element}, view().root->calls);
    there.view.root = cluster;
    const bool fromStart = cluster && there.selection == instanceOf(*cluster);
    moveTo(std::move(there), fromStart ? CameraMove() : refocus());
}

void Document::back()
{
    if (m_history.canGoBack())
        restore(m_history.back(here()));
}

void Document::forward()
{
    if (m_history.canGoForward())
        restore(m_history.forward(here()));
}

NavigationState Document::here() const
{
    NavigationState state = m_here;
    state.camera = m_canvas.camera();
    return state;
}

void Document::restore(const NavigationState& there)
{
    const bool sameGeometry = preferred(there.view, m_preferences) == there.view;
    show(there, sameGeometry ? [this, camera = there.camera] { m_canvas.setCamera(camera); } : refocus());
}

void Document::moveTo(NavigationState there, CameraMove move)
{
    if (there.view != view() || there.selection != selection() || there.trace.elements != trace().elements)
        m_history.leave(here());
    show(std::move(there), std::move(move));
}

Document::CameraMove Document::refocus()
{
    return [this] { m_canvas.reveal({}, selection()); };
}

void Document::show(NavigationState there, CameraMove move)
{
    m_reaching.cancel();
    m_here = std::move(there);
    m_here.view = preferred(m_here.view, m_preferences);
    if (view() == m_drawnView) {
        m_layout.cancel();
        publish();
        if (move)
            move();
        return;
    }
    m_layout.start([builder = m_builder, wanted = view()](
                       const Progress& progress) { return freedInBackground(builder->build(wanted, progress)); },
        [this, move = std::move(move)](const std::shared_ptr<const Diagram>& diagram) {
            m_diagram = diagram;
            m_drawnView = view();
            publish();
            if (move)
                move();
            sayNotices(diagram->notices, "layout");
        });
    publish();
}

std::vector<Trace> Document::pinnedTraces() const
{
    return tracesOf(resolved(), m_notes.placed().pins);
}

void Document::publish()
{
    Scene scene{m_diagram, m_report, selection(), pinnedTraces(), {}, m_dark, m_preferences.allCaptureLines};
    if (!trace().elements.empty()) {
        std::erase_if(scene.traces,
            [this](const Trace& pin) { return pin.caption == trace().caption && pin.elements == trace().elements; });
        scene.traces.insert(scene.traces.begin(), trace());
    }
    for (const auto& [element, text] : m_notes.placed().notes) {
        if (element != Element())
            scene.notes.push_back({element, text});
    }
    m_canvas.setScene(std::move(scene));
    emit changed();
}

} // namespace scopelens
