#include "app/gui/picture/picture_controller.h"

#include "model/analysis/address/address.h"
#include "model/analysis/tracing/trace.h"
#include "model/run/run_text.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/framing.h"
#include "views/diagram/overview.h"
#include "views/widgets/inspector/tensor_view.h"
#include "views/widgets/requests.h"

namespace scopelens {
namespace {

/// In nodes. Whoever clicks a weight wants its details, and not half of a large model.
constexpr std::size_t mostOpenedByClick = 1000;

} // namespace

PictureController::PictureController(
    Document& document, Canvas& canvas, PreferenceStore& preferences, PreparedPicture picture)
    : m_document(document), m_canvas(canvas), m_preferences(preferences)
{
    for (const Job* job : {&m_layout, &m_reaching}) {
        connect(job, &Job::failed, this, [this](const QString& text) {
            cancel();
            emit m_document.message({"The picture could not be changed. " + text, Severity::Error});
        });
    }
    connect(&document, &Document::changed, this, &PictureController::publish);
    connect(&preferences, &PreferenceStore::changed, this, [this] { show(m_navigation.here, {}); });
    connect(&canvas, &Canvas::picked, this, [this](const Address& target) { select(target, RevealPolicy::IfItLeads); });
    connect(&canvas, &Canvas::toggleRequested, this, &PictureController::toggle);
    connect(&canvas, &Canvas::stepped, this, [this](const Address& target) { moveTo({view(), target, trace()}, {}); });
    connect(&canvas, &Canvas::selectionToggleRequested, this, &PictureController::toggleSelected);
    connect(&canvas, &Canvas::restRequested, this, &PictureController::openList);
    connect(&canvas, &Canvas::layerRequested, this, &PictureController::showLayer);
    connect(&canvas, &Canvas::momentRequested, this, &PictureController::stepTo);
    adopt(std::move(picture));
}

void PictureController::adopt(PreparedPicture picture)
{
    m_navigation = std::move(picture.navigation);
    m_builder = std::move(picture.builder);
    m_diagram = std::move(picture.diagram);
    show(m_navigation.here, refocus());
}

void PictureController::serve(const Requests& requests)
{
    connect(&requests, &Requests::select, this, [this](const Address& target) { select(target); });
    connect(
        &requests, &Requests::selectReader, this, [this](const Address& read) { select(read, RevealPolicy::Reader); });
    connect(&requests, &Requests::highlight, this, &PictureController::highlight);
    connect(&requests, &Requests::toggle, this, &PictureController::toggleAndShow);
    connect(&requests, &Requests::viewAlone, this, [this](const ClusterKey& cluster) { viewAlone(cluster); });
    connect(&requests, &Requests::viewTensor, this, &PictureController::viewTensor);
    connect(&requests, &Requests::viewSample, this,
        [this](const Address& value) { viewValue(std::get<ValueId>(value.element), value.calls); });
    connect(&requests, &Requests::stepTo, this, &PictureController::stepTo);
    connect(&requests, &Requests::fetchIteration, &m_document.runs(), &RunController::fetch);
}

void PictureController::viewTensors(std::vector<TensorSource> sources, const QString& name)
{
    auto* values = new TensorView(resolved().owned, std::move(sources), name, &m_canvas);
    values->setAttribute(Qt::WA_DeleteOnClose);
    values->show();
}

void PictureController::viewTensor(TensorId tensor, const QString& name)
{
    viewTensors({storedTensor(resolved().owned, tensor)}, name);
}

void PictureController::viewValue(ValueId value, const CallPath& calls)
{
    const QString name = nameOf(resolved(), value);
    if (std::vector<TensorSource> sources = sampledTensors(m_moment, value, calls); !sources.empty()) {
        const QString when = iterationText(m_moment.placeOf(resolved().model[value].scope, calls).iteration);
        viewTensors(std::move(sources), when.isEmpty() ? name : name + " in " + when);
    } else if (const TensorId tensor = resolved().model[value].tensor) {
        viewTensor(tensor, name);
    }
}

void PictureController::stepTo(const Moment& moment)
{
    if (moment.run != m_moment.run || moment == m_moment)
        return;
    m_moment = moment;
    publish();
}

void PictureController::stepIteration(int direction)
{
    if (m_moment.run)
        stepTo(m_moment.stepped(m_moment.loopToStep(selection()), direction));
}

void PictureController::goToCulprit()
{
    if (const Culprit culprit = m_moment.run ? culpritOf(*m_moment.run) : Culprit()) {
        stepTo(m_moment.at(culprit.frame));
        select(culprit.place);
    }
}

void PictureController::setChanges(std::shared_ptr<const ChangeMap> changes, std::shared_ptr<DiagramBuilder> builder)
{
    m_changes = std::move(changes);
    if (builder) {
        m_builder = std::move(builder);
        layOut({});
    }
    publish();
}

void PictureController::showHints(bool show)
{
    if (std::exchange(m_showsHints, show) != show)
        publish();
}

void PictureController::cancel()
{
    m_layout.cancel();
    m_reaching.cancel();
    m_navigation.here.view = m_diagram->view;
    ++m_revision;
    Preferences preferences = this->preferences();
    if (std::exchange(preferences.drawing, m_diagram->options) != m_diagram->options)
        m_preferences.set(preferences);
    else
        publish();
}

void PictureController::select(const Address& target, RevealPolicy policy)
{
    Trace traced = traceOf(resolved(), target);
    if (policy == RevealPolicy::Reader)
        reveal(traced, target, target);
    else if (policy == RevealPolicy::Definition
        || (policy == RevealPolicy::IfItLeads && leadsElsewhere(target, traced)))
        highlight(traced, target);
    else if (target != selection() || traced.elements != trace().elements)
        moveTo({view(), target, std::move(traced)}, {});
}

bool PictureController::leadsElsewhere(const Address& target, const Trace& trace) const
{
    const Model& model = resolved().model;
    const auto isCaptured = [&](const Element& element) {
        const auto* read = std::get_if<ReadId>(&element);
        return read && resolved().names[*read].captured();
    };
    if (isCaptured(target.element))
        return true;
    if (const auto* read = std::get_if<ReadId>(&target.element)) {
        const ValueId value = resolved().names[*read].value;
        const auto place = m_diagram->locate(target);
        return value && place && place->item
            && m_diagram->clusters[place->cluster].layout->items[*place->item].kind == Item::Kind::Arithmetic;
    }
    // A closed group shows well enough that it reads a value. A closed scope is worth opening.
    if (m_diagram->partial || trace.elements.size() > mostRevealed || std::ranges::none_of(trace.elements, isCaptured))
        return false;
    std::size_t nodes = 0;
    for (const auto& [cluster, open] : revealing(resolved(), view(), trace.elements, target.calls).chosen)
        nodes += open && !cluster.group && !isOpen(resolved(), view(), cluster) ? model[cluster.scope].nodes.size() : 0;
    return nodes > 0 && nodes <= mostOpenedByClick;
}

void PictureController::highlight(const Trace& trace, const Address& focus)
{
    // A traced read is followed to its definition, which is what must come into view.
    Address goal = focus;
    if (const auto* read = std::get_if<ReadId>(&focus.element);
        read && resolved().names[*read].value && trace.elements.size() == 1)
        goal.element = resolved().names[*read].value;
    else if (focus.element == Element())
        goal = {trace.elements.size() > mostRevealed ? trace.elements.front() : Element(), trace.calls};
    reveal(trace, focus, goal);
}

void PictureController::reveal(const Trace& trace, const Address& selection, const Address& goal)
{
    ElementSet shown = trace.elements.size() <= mostRevealed ? trace.elements : ElementSet();
    if (goal.element != Element())
        shown.push_back(goal.element);
    const CameraMove move = [this, shown, goal] {
        if (!shown.empty())
            m_canvas.reveal(shown, goal);
    };
    if (trace.elements.empty()) {
        const auto place = m_diagram->partial ? m_diagram->locate(goal) : std::nullopt;
        const bool stays = shown.empty() || (place && place->exact);
        moveTo({stays ? view() : revealing(resolved(), view(), shown, goal.calls), selection, trace}, move);
        return;
    }

    // The trace shows at once, and the view that suits it when that has been found.
    const bool isAgain = selection == this->selection() && trace.elements == this->trace().elements;
    moveTo({view(), selection, trace}, {});
    m_layout.start(
        [builder = m_builder, options = preferences().drawing, from = view(), trace, room = m_canvas.legibleRoom()](
            const Progress& progress) {
            return freedInBackground(
                builder->build(framing(*builder, options, from, trace, room, progress), options, progress));
        },
        [this, isAgain, move](const std::shared_ptr<const Diagram>& diagram) {
            if (isAgain && diagram->view != view())
                m_navigation.history.leave(here());
            m_navigation.here.view = diagram->view;
            ++m_revision;
            present(
                diagram->view == m_diagram->view && diagram->options == m_diagram->options ? m_diagram : diagram, move);
        });
}

void PictureController::highlightReach(bool upstream)
{
    m_reaching.start([resolved = m_navigation.resolved, from = selection(), upstream](
                         const Progress&) { return reachTrace(*resolved, from, upstream); },
        [this](Trace reach) { moveTo({view(), selection(), std::move(reach)}, {}); });
}

PictureController::ReadPosition PictureController::readPosition() const
{
    const Element& subject = trace().subject;
    const ValueId value = std::holds_alternative<NodeId>(subject) ? ValueId() : valueOf(resolved(), subject);
    ReadPosition position{value ? readsByScope(resolved(), value) : std::vector<ReadId>()};
    const auto traced = std::ranges::find_if(position.reads, [&](ReadId read) { return Element(read) == subject; });
    if (traced != position.reads.end())
        position.index = traced - position.reads.begin();
    return position;
}

void PictureController::stepRead(int direction)
{
    const auto [reads, index] = readPosition();
    if (reads.empty())
        return;
    const std::size_t from = index.value_or(direction > 0 ? reads.size() - 1 : 0);
    select(
        {reads[(from + (direction > 0 ? 1 : reads.size() - 1)) % reads.size()], trace().calls}, RevealPolicy::Reader);
}

void PictureController::clear()
{
    ViewState whole = view();
    whole.excerpt = {};
    const bool leavesExcerpt = whole != view();
    moveTo(
        {std::move(whole)}, leavesExcerpt ? [this, last = selection()] { m_canvas.showAround(last); } : CameraMove());
}

void PictureController::focus()
{
    showFocus({selection()});
}

void PictureController::growFocus(bool upstream)
{
    Focus grown = view().excerpt.focus.value_or(Focus{selection(), 0, 0});
    ++(upstream ? grown.upstream : grown.downstream);
    showFocus(grown);
}

void PictureController::showFocus(const Focus& focus)
{
    ViewState changed = view();
    changed.root.reset();
    changed.excerpt = {.focus = focus};
    changeView(std::move(changed), [this, centre = focus.centre] { m_canvas.showAround(centre); });
}

ViewState PictureController::outsideExcerpt(const std::vector<ClusterKey>& clusters) const
{
    ViewState whole = view();
    for (const ClusterKey& cluster : view().excerpt.empty() ? std::vector<ClusterKey>() : clusters) {
        if (const auto outer = parentOf(resolved(), cluster))
            whole = revealing(resolved(), whole,
                {ownerOf(resolved(), cluster) ? Element(ownerOf(resolved(), cluster)) : outer->element()},
                outer->calls);
        whole.chosen[cluster] = m_diagram->showsOpen(cluster);
    }
    return whole;
}

void PictureController::goTo(const QString& name, const QString& scopeId)
{
    const auto cluster = scopeId.isEmpty() ? std::nullopt : findCluster(resolved(), scopeId.toStdString());
    if (!scopeId.isEmpty() && !cluster)
        emit m_document.message(
            {QStringLiteral("%1 has no scope with the id %2.").arg(m_document.path(), scopeId), Severity::Warning});
    if (name.isEmpty()) {
        if (cluster)
            viewAlone(cluster);
        return;
    }
    const NameTrace found = traceName(resolved(), name.toStdString(), cluster ? cluster->scope : ScopeId());
    if (!found.found()) {
        emit m_document.message(
            {QStringLiteral("Nothing in %1 is called %2.").arg(m_document.path(), name), Severity::Warning});
        return;
    }
    const Element first = found.definitions.empty() ? Element(found.unresolved.front()) : found.definitions.front();
    const Address address = addressNear(resolved(), first, cluster ? cluster->calls : CallPath());
    Trace highlighted = traceOf(resolved(), found);
    highlighted.calls = address.calls;
    highlight(highlighted, address);
}

void PictureController::toggle(const ClusterKey& cluster)
{
    changeView(toggling(resolved(), outsideExcerpt({cluster}), cluster), {});
}

void PictureController::toggleAndShow(const ClusterKey& cluster)
{
    ViewState toggled = view();
    if (const auto outer = parentOf(resolved(), cluster))
        toggled = revealing(resolved(), toggled, {outer->element()}, outer->calls);
    changeView(toggling(resolved(), toggled, cluster),
        [this, cluster] { m_canvas.reveal({cluster.element()}, cluster.address()); });
}

void PictureController::toggleSelected()
{
    const std::vector<ClusterKey> clusters = clustersOf(resolved(), selection());
    if (clusters.empty())
        return;
    ViewState toggled = outsideExcerpt(clusters);
    const bool wasOpen = isOpen(resolved(), toggled, clusters.front());
    for (const ClusterKey& cluster : clusters) {
        if (isOpen(resolved(), toggled, cluster) == wasOpen)
            toggled = toggling(resolved(), toggled, cluster);
    }
    const ClusterKey& first = clusters.front();
    changeView(
        std::move(toggled),
        wasOpen ? refocus() : [this, first] { m_canvas.reveal({first.element()}, first.address()); });
}

void PictureController::setAllOpen(bool open)
{
    changeView(withAllOpen(view(), open), {});
}

void PictureController::showOverview()
{
    m_layout.start([builder = m_builder, options = preferences().drawing,
                       room = Canvas::firstViewRoom(m_canvas.viewport()->size())](
                       const Progress& progress) { return overview(*builder, options, {}, progress, room); },
        [this](ViewState first) { moveTo({std::move(first)}, [this] { m_canvas.showStart(); }); });
}

void PictureController::showLayer(const ClusterKey& stack, std::optional<std::size_t> layer)
{
    ViewState changed = layer ? showingLayer(resolved(), view(), stack, *layer) : view();
    if (!layer)
        changed.spread.insert(stack);
    changeView(std::move(changed), {});
}

void PictureController::setShortLists(bool shorten)
{
    ViewState changed = view();
    changed.shortLists = shorten;
    changed.openLists.clear();
    changeView(std::move(changed), refocus());
}

void PictureController::openList(const Address& cell)
{
    ViewState changed = view();
    changed.openLists.insert(cell.element);
    changeView(std::move(changed), [this, cell] { m_canvas.reveal({}, cell); });
}

bool PictureController::canRefold() const
{
    return m_diagram->options.foldShapes && !view().unfolded.empty();
}

void PictureController::refold()
{
    ViewState changed = view();
    changed.unfolded.clear();
    changeView(std::move(changed), refocus());
}

void PictureController::viewAlone(const std::optional<ClusterKey>& cluster)
{
    NavigationState there = m_navigation.here;
    const bool holdsSelection =
        cluster && selection().element != Element() && clusterAt(resolved(), selection()) == cluster;
    if (cluster)
        there = {view(), holdsSelection ? selection() : cluster->address()};
    else if (view().root)
        there.view = revealing(resolved(), view(), {view().root->element()}, view().root->calls);
    there.view.root = cluster;
    there.view.excerpt = {};
    const bool fromStart = cluster && there.selection == cluster->address();
    moveTo(std::move(there), fromStart ? CameraMove() : refocus());
}

void PictureController::back()
{
    if (m_navigation.history.canGoBack())
        restore(m_navigation.history.back(here()));
}

void PictureController::forward()
{
    if (m_navigation.history.canGoForward())
        restore(m_navigation.history.forward(here()));
}

NavigationState PictureController::here() const
{
    NavigationState state = m_navigation.here;
    state.camera = m_canvas.camera();
    state.cameraOptions = m_diagram->options;
    return state;
}

void PictureController::restore(const NavigationState& there)
{
    const bool sameGeometry = there.cameraOptions == preferences().drawing;
    show(there, sameGeometry ? [this, camera = there.camera] { m_canvas.setCamera(camera); } : refocus());
}

void PictureController::changeView(ViewState view, CameraMove move)
{
    moveTo({std::move(view), selection(), trace()}, std::move(move));
}

void PictureController::moveTo(NavigationState there, CameraMove move)
{
    if (there.view != view() || there.selection != selection() || there.trace.elements != trace().elements)
        m_navigation.history.leave(here());
    show(std::move(there), std::move(move));
}

PictureController::CameraMove PictureController::refocus()
{
    return [this] { m_canvas.reveal({}, selection()); };
}

void PictureController::show(NavigationState there, CameraMove move)
{
    m_reaching.cancel();
    m_navigation.here = std::move(there);
    ++m_revision;
    const DrawingOptions& options = preferences().drawing;
    if (view() == m_diagram->view && options == m_diagram->options) {
        m_layout.cancel();
        present(m_diagram, move);
        return;
    }
    layOut(std::move(move));
    publish();
}

void PictureController::layOut(CameraMove move)
{
    m_layout.start(
        [builder = m_builder, wanted = view(), options = preferences().drawing](
            const Progress& progress) { return freedInBackground(builder->build(wanted, options, progress)); },
        [this, move = std::move(move)](const std::shared_ptr<const Diagram>& diagram) { present(diagram, move); });
}

void PictureController::present(const std::shared_ptr<const Diagram>& diagram, const CameraMove& move)
{
    m_diagram = diagram;
    m_canvas.glide([&] {
        publish();
        if (move)
            move();
    });
}

SceneRequest PictureController::request() const
{
    // Colours that mark changes or time are what such a picture is for, and no pin may compete with them.
    PlacedNotes notes = m_document.notes().placed();
    if (m_changes)
        notes.pins.clear();
    const bool showsHeat = m_document.report()->profile && trace().elements.empty();
    return {.view = m_diagram->view,
        .options = m_diagram->options,
        .selection = selection(),
        .traces = std::vector(trace().elements.empty() ? 0 : 1, trace()),
        .notes = std::move(notes),
        .dark = m_preferences.dark(),
        .allCaptureLines = preferences().allCaptureLines,
        .dims = !m_changes && !showsHeat,
        .changes = m_changes,
        .hints = m_showsHints,
        .moment = m_moment};
}

void PictureController::publish()
{
    if (const std::shared_ptr<const Run>& run = m_document.runs().run(); run != m_moment.run) {
        // The next run of the same model opens at the same iterations.
        const bool isAlike = run && m_moment.run && run->resolved == m_moment.run->resolved
            && run->plan.instances.size() == m_moment.run->plan.instances.size();
        m_moment = {run, isAlike ? m_moment.chosen : decltype(Moment::chosen)()};
    }
    m_canvas.setAidsWanted(preferences().legend && !m_changes, preferences().minimap && !m_changes);
    m_canvas.setScene(makeScene(request(), m_diagram, m_document.report()));
    m_document.sayNotices(m_diagram->notices, "layout");
    emit changed();
}

} // namespace scopelens
