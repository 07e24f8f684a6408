#include "app/gui/document/document.h"

#include "model/analysis/reach.h"
#include "model/analysis/trace.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/spots.h"

#include <QFileInfo>

namespace scopelens {
namespace {

/// A larger spotlight is lit where it is drawn, but does not open every cluster that it reaches into.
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

Document::Document(const QString& path, Canvas& canvas) : m_canvas(canvas), m_file(path), m_notebook(path)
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
    connect(&m_notebook, &Notebook::changed, this, &Document::publish);
    connect(&m_notebook, &Notebook::message, this, &Document::message);
    connect(&canvas, &Canvas::picked, this, &Document::pick);
    connect(&canvas, &Canvas::toggleRequested, this, &Document::toggle);
    connect(&canvas, &Canvas::restRequested, this, [this](const Spot& first) { setShortLists(false, first); });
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
    if (m_report && latest->structure == m_report->structure) {
        m_report = latest;
        m_checked = m_file.checked();
        sayNotices(latest->notices, "notices");
        publish();
        if (m_checked && !std::exchange(m_everChecked, true)
            && std::ranges::count(latest->findings, Severity::Error, &Finding::severity) > 0)
            emit errorsFound();
    } else if (latest->structure != m_adopted) {
        adopt(latest->structure);
    }
}

/// The model in the picture stays whole until its successor has a picture too.
void Document::adopt(const std::shared_ptr<const Structure>& structure)
{
    struct Adoption {
        Standpoint standpoint;
        History history;
        std::shared_ptr<DiagramBuilder> builder;
        std::shared_ptr<const Diagram> diagram;
    };
    m_adopted = structure;
    m_adopting.start(
        [structure, old = m_report, from = m_here, history = m_history, preferences = m_preferences](
            const Progress& progress) {
            Adoption adoption{from, history, freedInBackground(std::make_shared<DiagramBuilder>(structure))};
            if (old)
                adoption.history.carryOver(adoption.standpoint, *old->structure, *structure);
            else
                adoption.standpoint.view = preferred(initialView(*structure), preferences);
            adoption.diagram = freedInBackground(adoption.builder->build(adoption.standpoint.view, progress));
            return adoption;
        },
        [this](Adoption adoption) {
            const bool first = !m_report;
            m_layout.cancel();
            m_reaching.cancel();
            m_report = m_file.report();
            m_builder = adoption.builder;
            m_diagram = adoption.diagram;
            m_drawnView = adoption.standpoint.view;
            m_here = std::move(adoption.standpoint);
            m_history = std::move(adoption.history);
            m_notebook.open(m_report->structure);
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

void Document::select(const Spot& spot)
{
    light(traceOf(structure(), spot), spot);
}

void Document::pick(const Spot& spot)
{
    const auto* read = std::get_if<ReadId>(&spot.subject);
    const LitTrace lit = traceOf(structure(), spot);
    const ViewState opened =
        lit.spotlight.size() <= mostRevealed ? revealing(structure(), view(), lit.spotlight, spot.calls) : view();
    std::size_t nodes = 0;
    for (const auto& [cluster, open] : opened.chosen)
        nodes += open && !isOpen(structure(), view(), cluster) ? structure().model[cluster.scope].nodes.size() : 0;
    if ((opened != view() && nodes <= mostOpenedByClick) || (read && structure().names[*read].captured()))
        light(lit, spot);
    else
        mark(spot);
}

void Document::mark(const Spot& spot)
{
    LitTrace lit = traceOf(structure(), spot);
    if (spot != selection() || lit.spotlight != trace().spotlight)
        moveTo({view(), spot, std::move(lit)}, {});
}

void Document::light(const LitTrace& trace, const Spot& focus)
{
    // A traced read is followed to its definition, which is what must come into view.
    Spot goal = focus;
    if (const auto* read = std::get_if<ReadId>(&focus.subject);
        read && structure().names[*read].value && trace.spotlight.size() == 1)
        goal.subject = structure().names[*read].value;
    else if (focus.subject == Subject())
        goal = {trace.spotlight.size() > mostRevealed ? trace.spotlight.front() : Subject(), trace.calls};
    lightAndReveal(trace, focus, goal);
}

void Document::selectReader(const Spot& read)
{
    lightAndReveal(traceOf(structure(), read), read, read);
}

void Document::lightAndReveal(const LitTrace& trace, const Spot& selection, const Spot& goal)
{
    Spotlight shown = trace.spotlight.size() <= mostRevealed ? trace.spotlight : Spotlight();
    if (goal.subject != Subject())
        shown.push_back(goal.subject);
    moveTo({revealing(structure(), view(), shown, goal.calls), selection, trace}, [this, shown, goal] {
        if (!shown.empty())
            m_canvas.reveal(shown, goal);
    });
}

void Document::lightReach(bool upstream)
{
    const Subject& subject = selection().subject;
    const auto* node = std::get_if<NodeId>(&subject);
    const std::vector values = node ? structure().model[*node].outputs : std::vector{valueOf(structure(), subject)};
    const QString caption =
        (upstream ? "Everything upstream of " : "Everything downstream of ") + nameOf(structure(), subject);
    m_reaching.start(
        [structure = m_report->structure, values, upstream](
            const Progress&) { return upstream ? upstreamOf(*structure, values) : downstreamOf(*structure, values); },
        [this, caption](
            Spotlight reach) { moveTo({view(), selection(), {std::move(reach), caption, selection().calls}}, {}); });
}

void Document::goTo(const QString& name, const QString& scopeId)
{
    const auto cluster = scopeId.isEmpty() ? std::nullopt : findCluster(structure(), scopeId.toStdString());
    if (!scopeId.isEmpty() && !cluster)
        emit message(
            {QStringLiteral("%1 has no scope with the id %2.").arg(m_file.path(), scopeId), Severity::Warning});
    if (name.isEmpty()) {
        if (cluster)
            viewAlone(cluster);
        return;
    }
    const NameTrace found = traceName(structure(), name.toStdString(), cluster ? cluster->scope : ScopeId());
    if (!found.found()) {
        emit message({QStringLiteral("Nothing in %1 is called %2.").arg(m_file.path(), name), Severity::Warning});
        return;
    }
    const Subject first = found.definitions.empty() ? Subject(found.unresolved.front()) : found.definitions.front();
    const Spot spot = spotNear(structure(), first, cluster ? cluster->calls : CallPath());
    LitTrace lit = traceOf(structure(), found);
    lit.calls = spot.calls;
    light(lit, spot);
}

void Document::toggle(const ClusterKey& cluster)
{
    Standpoint there = m_here;
    there.view.chosen[cluster] = !isOpen(structure(), view(), cluster);
    moveTo(std::move(there), {});
}

void Document::toggleAndShow(const ClusterKey& cluster)
{
    const Spot spot = spotOf(cluster);
    Standpoint there = m_here;
    there.view = revealing(structure(), view(), {spot.subject}, spot.calls);
    there.view.chosen[cluster] = !isOpen(structure(), view(), cluster);
    moveTo(std::move(there), [this, spot] { m_canvas.reveal({spot.subject}, spot); });
}

std::vector<ClusterKey> Document::selectedClusters() const
{
    const auto& [subject, calls] = selection();
    if (std::holds_alternative<ScopeId>(subject) || std::holds_alternative<PartitionId>(subject))
        return {clusterAt(structure(), selection())};
    std::vector<ClusterKey> clusters;
    if (const auto* node = std::get_if<NodeId>(&subject)) {
        if (structure().model[*node].callee)
            clusters.push_back(*clusterOfCall(structure(), *node, calls));
        for (const ScopeId body : structure().model[*node].bodies)
            clusters.push_back({body, calls});
    }
    return clusters;
}

void Document::toggleSelected()
{
    Standpoint there = m_here;
    const std::vector<ClusterKey> clusters = selectedClusters();
    for (const ClusterKey& cluster : clusters)
        there.view.chosen[cluster] = !isOpen(structure(), view(), clusters.front());
    moveTo(std::move(there), refocus());
}

void Document::setAllOpen(bool open)
{
    Standpoint there = m_here;
    there.view.openDepth = open ? ViewState::allLevels : 0;
    there.view.functionsOpen = open;
    // Calls open only one by one, so opening everything must not close them.
    std::erase_if(there.view.chosen, [open](const auto& choice) { return !open || !choice.second; });
    moveTo(std::move(there), {});
}

void Document::setShortLists(bool shorten, const Spot& focus)
{
    Standpoint there = m_here;
    there.view.shortLists = shorten;
    moveTo(std::move(there), [this, focus] { m_canvas.reveal({}, focus); });
}

void Document::viewAlone(const std::optional<ClusterKey>& cluster)
{
    Standpoint there = m_here;
    const bool holdsSelection =
        cluster && selection().subject != Subject() && clusterAt(structure(), selection()) == cluster;
    if (cluster)
        there = {view(), holdsSelection ? selection() : spotOf(*cluster)};
    else if (view().root)
        there.view = revealing(structure(), view(), {spotOf(*view().root).subject}, view().root->calls);
    there.view.root = cluster;
    const bool fromStart = cluster && there.selection == spotOf(*cluster);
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

Standpoint Document::here() const
{
    Standpoint standpoint = m_here;
    standpoint.camera = m_canvas.camera();
    return standpoint;
}

void Document::restore(const Standpoint& there)
{
    const bool sameGeometry = preferred(there.view, m_preferences) == there.view;
    show(there, sameGeometry ? [this, camera = there.camera] { m_canvas.setCamera(camera); } : refocus());
}

void Document::moveTo(Standpoint there, CameraMove move)
{
    if (there.view != view() || there.selection != selection() || there.trace.spotlight != trace().spotlight)
        m_history.leave(here());
    show(std::move(there), std::move(move));
}

Document::CameraMove Document::refocus()
{
    return [this] { m_canvas.reveal({}, selection()); };
}

void Document::show(Standpoint there, CameraMove move)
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

std::vector<LitTrace> Document::pinnedTraces() const
{
    return tracesOf(structure(), m_notebook.placed().pins);
}

void Document::publish()
{
    Scene scene{m_diagram, m_report, selection(), pinnedTraces(), {}, m_dark, m_preferences.allCaptureLines};
    if (!trace().spotlight.empty()) {
        std::erase_if(scene.traces, [this](const LitTrace& pin) {
            return pin.caption == trace().caption && pin.spotlight == trace().spotlight;
        });
        scene.traces.insert(scene.traces.begin(), trace());
    }
    for (const auto& [subject, text] : m_notebook.placed().notes) {
        if (subject != Subject())
            scene.notes.push_back({subject, text});
    }
    m_canvas.setScene(std::move(scene));
    emit changed();
}

} // namespace scopelens
