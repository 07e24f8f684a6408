#include "views/widgets/canvas/canvas.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/report/report.h"
#include "views/diagram/framing.h"
#include "views/diagram/measures.h"
#include "views/widgets/canvas/canvas_picture.h"
#include "views/widgets/canvas/legend_strip.h"
#include "views/widgets/canvas/minimap.h"
#include "views/widgets/canvas/transition.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

// The canvas's scene and camera. Mouse and keys are in canvas_input.cpp, and the strips in canvas_aids.cpp.
namespace scopelens {
namespace {

constexpr double largestZoom = 4;
constexpr double largestFittedZoom = 1.25;
constexpr double readableZoom = 0.9;

/// What is in view at this zoom is not worth a move.
constexpr double bearableZoom = 0.65;
/// A whole trace is shown only where its names can still be made out.
constexpr double smallestRevealZoom = 0.55;
/// Places without a focus among them are shown together while their boxes can be seen.
constexpr double smallestHitsZoom = 0.08;

/// The middle part of the view, within which a focus stays.
constexpr double focusShare = 0.6;
constexpr double margin = 8;

constexpr int scrollStep = 40;

QRectF padded(const QRectF& rect)
{
    return rect.marginsAdded(QMarginsF() + margin);
}

/// Where a cluster's button is: its title, or the call that it is not opened at.
std::optional<QPointF> handleOf(const Diagram& diagram, const ClusterKey& key)
{
    if (const ClusterId found = diagram.find(key)) {
        const Cluster& cluster = diagram.clusters[found];
        return cluster.corner + cluster.layout->toggleRect().center();
    }
    const NodeId call = ownerOf(*diagram.resolved, key);
    const auto location = call && !key.calls.empty() && key.calls.back() == call
        ? diagram.locate({call, {key.calls.begin(), key.calls.end() - 1}})
        : std::nullopt;
    if (!location || !location->item)
        return std::nullopt;
    const Cluster& cluster = diagram.clusters[location->cluster];
    const auto& items = cluster.layout->items;
    const auto toggle = std::find_if(items.begin() + *location->item, items.end(),
        [&](const Item& item) { return item.kind == Item::Kind::CallToggle && item.element == Element(call); });
    return toggle == items.end() ? std::nullopt : std::optional(cluster.corner + toggle->rect.center());
}

std::optional<QPointF> pointOf(const Diagram& diagram, const Address& address)
{
    const auto location = diagram.locate(address);
    return location && location->exact ? std::optional(location->rect.center()) : std::nullopt;
}

/// The node, owner or closed group that comes first along the flow, at any depth.
QRectF firstBoxOf(const Diagram& diagram, const Cluster& cluster)
{
    const Item* first = nullptr;
    for (const Item& item : cluster.layout->items) {
        const bool isBox = item.kind == Item::Kind::Node || item.kind == Item::Kind::Frame;
        if (isBox && (!first || item.rank < first->rank))
            first = &item;
    }
    if (!first || first->kind == Item::Kind::Node)
        return (first ? first->rect : cluster.layout->titleRect).translated(cluster.corner);
    const auto inner = std::ranges::find_if(diagram.clusters, [&](const Cluster& other) {
        return other.depth == cluster.depth + 1 && first->rect.translated(cluster.corner).contains(other.rect());
    });
    return inner->layout->open ? firstBoxOf(diagram, *inner) : inner->rect();
}

} // namespace

Canvas::Canvas(QWidget* parent)
    : QAbstractScrollArea(parent), m_legend(new LegendStrip(this)), m_minimap(new Minimap(*this))
{
    setAccessibleName(tr("Model diagram"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // Bars that come and go would move the picture under the cursor.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    arrangeAids();
}

Canvas::~Canvas() = default;

void Canvas::setScene(Scene scene)
{
    const std::shared_ptr<const Diagram> before = m_scene.diagram;
    m_scene = std::move(scene);
    m_picture = m_scene.diagram && m_scene.report ? std::make_shared<CanvasPicture>(m_scene) : nullptr;
    m_pointedAt = {};
    if (m_picture) {
        m_legend->setScene(m_picture->renderer());
        if (!m_scene.diagram->partial || (m_surroundings && m_surroundings->resolved != m_scene.diagram->resolved))
            m_surroundings = m_scene.diagram->partial ? nullptr : m_scene.diagram;
    }
    if (!m_picture || m_scene.diagram != before)
        m_transition.reset();
    arrangeAids();
    if (m_picture && m_scene.diagram != before) {
        if (before && before->resolved == m_scene.diagram->resolved)
            keepPlace(*before);
        else if (m_atStart)
            showStart();
        else
            moveCamera(m_camera);
        m_toggled.reset();
        if (before && before->resolved != m_scene.diagram->resolved)
            m_clickedToggle.reset();
    }
    viewport()->update();
    emit sceneChanged();
}

/// Keeps the toggled cluster still, or else the selection; a picture that has nothing to hold on to starts anew.
void Canvas::keepPlace(const Diagram& before)
{
    const Diagram& after = *m_scene.diagram;
    const auto hold = [&](std::optional<QPointF> from, std::optional<QPointF> to) {
        if (!from || !to || !visibleRect().contains(*from))
            return false;
        setCamera({m_camera.centre + *to - *from, m_camera.zoom});
        return true;
    };

    const bool sameGround =
        before.clusters.begin()->key == after.clusters.begin()->key && before.partial == after.partial;
    if (m_toggled && hold(handleOf(before, *m_toggled), handleOf(after, *m_toggled))) {
        if (after.showsOpen(*m_toggled))
            showBeginning(after.clusters[after.find(*m_toggled)]);
        return;
    }
    if (sameGround && !m_atStart) {
        const Address middle = before.hit(m_camera.centre, 0).address;
        for (const Address& address : {m_scene.selection, middle}) {
            if (hold(pointOf(before, address), pointOf(after, address)))
                return;
        }
    }
    showStart();
}

void Canvas::showBeginning(const Cluster& cluster)
{
    // With room above it for the name of the cluster around it, which sticks to the view's corner.
    const QRectF title = padded(cluster.layout->titleRect.translated(cluster.corner)).adjusted(0, -margin, 0, 0);
    const QRectF first = padded(padded(firstBoxOf(*m_scene.diagram, cluster)));
    const double wholeZoom = zoomToFit(padded(cluster.rect()).size());
    const bool fitsWhole = wholeZoom >= std::min(m_camera.zoom, legibleZoom);
    const double zoom = std::min(std::max(m_camera.zoom, legibleZoom),
        fitsWhole ? wholeZoom : std::max(zoomToFit((title | first).size()), legibleZoom));
    const QSizeF size = QSizeF(viewport()->size()) / zoom;

    QRectF view(m_camera.centre - QPointF(size.width(), size.height()) / 2, size);
    const auto include = [&](const QRectF& rect) {
        view.translate(std::max(0.0, rect.right() - view.right()), std::max(0.0, rect.bottom() - view.bottom()));
        view.translate(std::min(0.0, rect.left() - view.left()), std::min(0.0, rect.top() - view.top()));
    };
    // Each of these gives way to the next.
    include(padded(cluster.rect()));
    include(title);
    if (!fitsWhole)
        include(first);
    setCamera({view.center(), zoom});
}

void Canvas::showStart()
{
    m_atStart = true;
    const Diagram& diagram = *m_scene.diagram;
    // Two pictures side by side have half the room each, and one zoom.
    const double leastZoom = m_sizeBeside.isValid() ? smallestRevealZoom : legibleZoom;
    const QSizeF shared = diagram.size.expandedTo(m_sizeBeside);
    if (const double zoom = zoomToFit(shared); zoom >= leastZoom) {
        moveCamera({QRectF(QPointF(), diagram.size).center(), zoom});
        return;
    }
    const Cluster& first = *diagram.clusters.begin();
    const double width = diagram.axes(first.layout->size).width();
    const double zoom = leastZoom;
    const QSizeF view = diagram.axes(QSizeF(viewport()->size()) / zoom);
    const double across = width <= view.width() ? width / 2
                                                : std::clamp(diagram.axes(firstBoxOf(diagram, first)).center().x(),
                                                      view.width() / 2 - margin, width - view.width() / 2 + margin);
    moveCamera({diagram.axes(QPointF(across, view.height() / 2 - margin)), zoom});
}

void Canvas::setCamera(const Camera& camera)
{
    m_transition.reset();
    m_atStart = false;
    moveCamera(camera);
}

void Canvas::moveCamera(Camera camera)
{
    if (m_picture) {
        const QSizeF size = m_scene.diagram->size;
        camera.zoom = std::clamp(camera.zoom, zoomToFit(size.expandedTo(m_sizeBeside)) / 2, largestZoom);
        // A corner of the diagram always stays in view.
        const QSizeF slack = QSizeF(viewport()->size()) / 2 / camera.zoom * 0.95;
        camera.centre = {std::clamp(camera.centre.x(), -slack.width(), size.width() + slack.width()),
            std::clamp(camera.centre.y(), -slack.height(), size.height() + slack.height())};

        const QScopedValueRollback syncing(m_syncingScrollBars, true);
        const auto sync = [&](QScrollBar* bar, double length, double centre, int page) {
            const int start = qRound(centre * camera.zoom - page / 2.0);
            const int end = qRound(length * camera.zoom + margin) - page;
            const bool fits = start <= 0 && start >= end - margin;
            bar->setRange(fits ? start : std::min(start, -qRound(margin)), fits ? start : std::max(start, end));
            bar->setPageStep(page);
            bar->setSingleStep(scrollStep);
            bar->setValue(start);
        };
        sync(horizontalScrollBar(), size.width(), camera.centre.x(), viewport()->width());
        sync(verticalScrollBar(), size.height(), camera.centre.y(), viewport()->height());
    }
    m_camera = camera;
    viewport()->update();
    emit cameraMoved();
}

void Canvas::scrollContentsBy(int dx, int dy)
{
    if (m_syncingScrollBars)
        return;
    // Not through moveCamera: the bars keep their ranges while they are being dragged.
    m_atStart = false;
    m_transition.reset();
    m_camera.centre -= QPointF(dx, dy) / m_camera.zoom;
    viewport()->update();
    emit cameraMoved();
}

QRectF Canvas::visibleRect() const
{
    return {toDiagram({}), QSizeF(viewport()->size()) / m_camera.zoom};
}

QPointF Canvas::toDiagram(QPointF position) const
{
    return m_camera.centre + (position - QRectF(viewport()->rect()).center()) / m_camera.zoom;
}

QRectF Canvas::toViewport(const QRectF& rect) const
{
    return {(rect.topLeft() - toDiagram({})) * m_camera.zoom, rect.size() * m_camera.zoom};
}

double Canvas::zoomToFit(QSizeF size) const
{
    const QSizeF room = (QSizeF(viewport()->size()) - QSizeF(2 * margin, 2 * margin)).expandedTo({margin, margin});
    return std::min({largestFittedZoom, room.width() / size.width(), room.height() / size.height()});
}

void Canvas::zoomAt(QPointF position, double factor)
{
    const QPointF fixed = toDiagram(position);
    setCamera({m_camera.centre, m_camera.zoom * factor});
    setCamera({m_camera.centre + fixed - toDiagram(position), m_camera.zoom});
}

void Canvas::zoomBy(double factor)
{
    setCamera({m_camera.centre, m_camera.zoom * factor});
}

void Canvas::panBy(QPointF pixels)
{
    setCamera({m_camera.centre - pixels / m_camera.zoom, m_camera.zoom});
}

void Canvas::fit()
{
    if (!m_picture)
        return;
    const double zoom = zoomToFit(m_scene.diagram->size.expandedTo(m_sizeBeside));
    setCamera({QRectF(QPointF(), m_scene.diagram->size).center(), zoom});
}

void Canvas::reveal(const ElementSet& elements, const Address& focus)
{
    if (!m_picture)
        return;
    const auto rectAt = [&](const Element& element) {
        const auto location = m_scene.diagram->locate({element, focus.calls});
        return location ? location->rect : QRectF();
    };
    // A cluster that is asked for by itself is shown with what it holds.
    const auto cluster = clusterOf(*m_scene.diagram->resolved, focus);
    if (const ClusterId drawn = cluster ? m_scene.diagram->find(*cluster) : ClusterId();
        drawn && cluster->element() == focus.element && elements.size() == 1) {
        showBeginning(m_scene.diagram->clusters[drawn]);
        return;
    }
    QRectF focused = rectAt(focus.element);
    QRectF all = focused;
    for (const Element& element : elements | std::views::take(mostRevealed)) {
        all |= rectAt(element);
        if (const auto* read = std::get_if<ReadId>(&element); read && m_scene.report->names()[*read].value)
            all |= rectAt(m_scene.report->names()[*read].value);
        if (focused.isNull())
            focused = all;
    }
    if (all.isNull())
        return;
    // With its lines, where those do not cost the path its legibility.
    if (const auto path = elements.size() <= mostRevealed && !elements.empty()
            ? boundsOf(*m_scene.diagram, {elements, {}, focus.calls})
            : std::nullopt;
        path && zoomToFit(padded(all | *path).size()) >= smallestRevealZoom)
        all |= *path;

    const double wholeZoom = zoomToFit(padded(all).size());
    const double leastZoom =
        focus.element == Element() && wholeZoom >= smallestHitsZoom ? smallestHitsZoom : smallestRevealZoom;
    const bool wholeFits = wholeZoom >= leastZoom;
    const QRectF wanted = padded(wholeFits ? all : focused);

    const double enoughZoom = std::clamp(elements.empty() ? 0 : wholeZoom, smallestRevealZoom, bearableZoom);
    if (m_camera.zoom >= enoughZoom && visibleRect().contains(wanted)) {
        m_atStart = false;
        return;
    }
    const double zoom = std::min(std::max(m_camera.zoom, readableZoom), std::max(zoomToFit(wanted.size()), leastZoom));
    // Where only the focus fits, it goes to the side, which leaves the room to the rest of the path.
    const QSizeF leeway = ((QSizeF(viewport()->size()) * focusShare / zoom - wanted.size()) / 2).expandedTo({0, 0});
    const QPointF towardsRest = all.center() - wanted.center();
    const QPointF shift(std::clamp(towardsRest.x(), -leeway.width(), leeway.width()),
        std::clamp(towardsRest.y(), -leeway.height(), leeway.height()));
    setCamera({withinPicture(wanted.center() + shift, zoom), zoom});
}

QPointF Canvas::withinPicture(QPointF centre, double zoom) const
{
    const QSizeF half = (QSizeF(viewport()->size()) / 2 - QSizeF(margin, margin)) / zoom;
    const auto along = [](double wanted, double reach, double length) {
        return 2 * reach >= length ? length / 2 : std::clamp(wanted, reach, length - reach);
    };
    const QSizeF size = m_scene.diagram->size;
    return {along(centre.x(), half.width(), size.width()), along(centre.y(), half.height(), size.height())};
}

void Canvas::showAround(const Address& centre)
{
    if (m_picture && zoomToFit(m_scene.diagram->size) >= smallestRevealZoom)
        fit();
    else
        reveal({}, centre);
}

QSizeF Canvas::firstViewRoom(QSize viewport)
{
    constexpr QSize smallest(640, 420);
    return QSizeF(viewport.expandedTo(smallest)).shrunkBy(QMarginsF() + margin) / legibleZoom;
}

QSizeF Canvas::legibleRoom() const
{
    return (QSizeF(viewport()->size()) / bearableZoom).shrunkBy(QMarginsF() + 3 * margin).expandedTo({margin, margin});
}

void Canvas::glide(const std::function<void()>& change)
{
    const auto still = [this] { return Transition::Still{m_scene.diagram, {toViewport({}).topLeft(), m_camera.zoom}}; };
    const Transition::Still before = still();
    const std::optional<ClusterKey> toggled = m_toggled;
    const std::shared_ptr<const CanvasPicture> picture = m_picture;
    const QRectF visible = visibleRect();
    change();
    const Transition::Still after = still();
    if (!picture || !m_picture || !isVisible() || before.diagram->resolved != after.diagram->resolved
        || (before.diagram == after.diagram && before.placement == after.placement))
        return;

    QPixmap image;
    std::optional<QPointF> shift = QPointF();
    if (before.diagram != after.diagram) {
        image = QPixmap((visible.size() * before.placement.zoom * devicePixelRatio()).toSize());
        image.setDevicePixelRatio(devicePixelRatio());
        image.fill(Theme{m_scene.dark}.background());
        QPainter painter(&image);
        picture->paint(painter, visible, before.placement.zoom);
        const auto anchorIn = [&](const Diagram& diagram) {
            return toggled ? handleOf(diagram, *toggled) : pointOf(diagram, m_scene.selection);
        };
        const auto from = anchorIn(*before.diagram);
        const auto to = anchorIn(*after.diagram);
        shift = from && to && visible.contains(*from) ? std::optional(*from - *to) : std::nullopt;
    }
    m_transition = std::make_unique<Transition>(before, std::move(image), after, shift);
    connect(m_transition.get(), &Transition::valueChanged, viewport(), qOverload<>(&QWidget::update));
    m_transition->start();
}

std::optional<QRectF> Canvas::rectOf(const Address& address) const
{
    const auto location = m_picture ? m_scene.diagram->locate(address) : std::nullopt;
    if (!location || !location->exact)
        return std::nullopt;
    QRectF rect = location->rect;
    // Below its header, a click on a node would pick one of its rows.
    if (location->item
        && m_scene.diagram->clusters[location->cluster].layout->items[*location->item].kind == Item::Kind::Node)
        rect.setHeight(measures::nodeHeader);
    return toViewport(rect);
}

std::optional<QRectF> Canvas::toggleRectOf(const ClusterKey& cluster) const
{
    const auto handle = m_picture ? handleOf(*m_scene.diagram, cluster) : std::nullopt;
    if (!handle)
        return std::nullopt;
    return toViewport(QRectF(*handle, *handle).marginsAdded(QMarginsF() + measures::toggleSize / 2));
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), Theme{m_scene.dark}.background());
    if (!m_picture)
        return;
    if (m_transition && m_transition->state() == Transition::Running)
        m_transition->paint(painter, *m_picture, viewport()->size());
    else
        m_picture->paint(painter, visibleRect(), m_camera.zoom, m_pointedAt);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_transition.reset();
    arrangeAids();
    if (m_picture && m_atStart)
        showStart();
    else
        moveCamera(m_camera);
}

} // namespace scopelens
