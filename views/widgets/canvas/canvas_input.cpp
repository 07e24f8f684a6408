#include "views/widgets/canvas/canvas.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/item_text.h"
#include "views/widgets/canvas/canvas_picture.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>

// What the canvas does with mouse and keys.
namespace scopelens {
namespace {

constexpr double zoomPerWheelStep = 1.2;
constexpr double keyPanPixels = 80;
constexpr std::size_t layersPerMenu = 128;

bool isStop(const Item& item)
{
    using enum Item::Kind;
    return !item.hidden && !item.isBackdrop() && !item.hidesCells()
        && !item.isOneOf({More, Folded, Alias, Bundle, Arithmetic})
        && (!item.isDecoration() || item.kind == FrameTitle);
}

/// The nearest thing that lies in a direction from a point; with a null direction, the nearest of all.
/// With `among`, only what that highlights counts.
std::optional<Address> neighbourOf(
    const Diagram& diagram, const Address& current, QPointF from, QPointF direction, const Highlight* among = nullptr)
{
    std::optional<Address> best;
    double least = HUGE_VAL;
    const auto consider = [&](const Address& address, QPointF point) {
        const QPointF step = point - from;
        const double ahead = QPointF::dotProduct(step, direction);
        const double cost = ahead + 2.5 * (step - direction * ahead).manhattanLength();
        if ((ahead <= 1 && !direction.isNull()) || cost >= least || address == current)
            return;
        // The next step starts where the address is located, so that must be here.
        if (const auto location = diagram.locate(address); location && location->rect.contains(point)) {
            least = cost;
            best = address;
        }
    };
    const double farthest = diagram.size.width() + diagram.size.height();
    for (double reach = 400; !best && reach < 4 * farthest + 1600; reach *= 4) { // NOLINT(bugprone-float-loop-counter)
        const QRectF region = QRectF(from, from).marginsAdded(QMarginsF() + reach);
        for (const Cluster& cluster : diagram.clusters) {
            if (!cluster.rect().intersects(region))
                continue;
            const ClusterLayout& layout = *cluster.layout;
            const Highlight::Parts* parts = among ? among->on(layout) : nullptr;
            if (among && !parts)
                continue;
            if (!among || parts->inside)
                consider({layout.element(), cluster.key.calls},
                    cluster.corner + (layout.open ? layout.titleRect : QRectF({}, layout.size)).center());
            for (const ItemIndex index : layout.itemIndex.find(region.translated(-cluster.corner)).indices) {
                if (isStop(layout.items[index]) && (!among || parts->items[index]))
                    consider({layout.items[index].element, cluster.key.calls},
                        cluster.corner + layout.items[index].rect.center());
            }
        }
    }
    return best;
}

QPointF directionOf(int key)
{
    return {key == Qt::Key_Right  ? 1.0
            : key == Qt::Key_Left ? -1.0
                                  : 0.0,
        key == Qt::Key_Down     ? 1.0
            : key == Qt::Key_Up ? -1.0
                                : 0.0};
}

} // namespace

Hit Canvas::hitAt(QPointF position) const
{
    return m_picture ? m_picture->hit(toDiagram(position), visibleRect(), m_camera.zoom) : Hit();
}

std::optional<Moment> Canvas::stepAt(QPointF position) const
{
    return m_picture ? m_picture->stepAt(toDiagram(position), m_camera.zoom) : std::nullopt;
}

void Canvas::requestToggle(const ClusterKey& cluster)
{
    m_toggled = cluster;
    emit toggleRequested(cluster);
}

void Canvas::pressLayerButton(const Hit& hit)
{
    const Diagram& diagram = *m_scene.diagram;
    const ClusterKey stack = diagram.clusters[hit.cluster].key;
    const std::vector<GroupId>& layers = diagram.resolved->groups[stack.group].children;
    const std::size_t shown = shownLayer(*diagram.resolved, diagram.view, stack) % layers.size();
    const auto request = [this, stack](std::optional<std::size_t> layer) {
        m_toggled = stack;
        emit layerRequested(stack, layer);
    };
    if (hit.item->kind == Item::Kind::PreviousLayer) {
        request((shown + layers.size() - 1) % layers.size());
    } else if (hit.item->kind == Item::Kind::NextLayer) {
        request((shown + 1) % layers.size());
    } else if (hit.item->kind != Item::Kind::ChooseLayer) {
        request(hit.item->kind == Item::Kind::SpreadLayers ? std::nullopt : std::optional(shown));
    } else {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const auto nameOf = [&](std::size_t layer) {
            return withoutMnemonics(plainText(diagram.resolved->groups[layers[layer]].name));
        };
        QMenu* page = menu;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            if (layers.size() > layersPerMenu && layer % layersPerMenu == 0)
                page = menu->addMenu(nameOf(layer) + " …");
            QAction* action = page->addAction(nameOf(layer), this, [request, layer] { request(layer); });
            action->setCheckable(layer == shown);
            action->setChecked(layer == shown);
        }
        const QRectF button = toViewport(hit.item->rect.translated(diagram.clusters[hit.cluster].corner));
        menu->popup(viewport()->mapToGlobal(button.bottomLeft().toPoint()));
    }
}

void Canvas::pointAt(const Hit& hit)
{
    if (hit.address == m_pointedAt.address)
        return;
    m_pointedAt = m_picture ? emphasisOf(*m_scene.diagram, hit.address) : Emphasis();
    viewport()->update();
}

bool Canvas::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        pointAt({});
    if (event->type() == QEvent::ToolTip) {
        showTooltip(*static_cast<QHelpEvent*>(event));
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomAt(gesture->position(), 1 + gesture->value());
            return true;
        }
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void Canvas::showTooltip(const QHelpEvent& event)
{
    QString text = m_picture ? m_picture->markTextAt(toDiagram(event.pos()), m_camera.zoom) : QString();
    if (const Hit hit = hitAt(event.pos()); text.isEmpty() && hit.cluster) {
        const ClusterLayout& layout = *m_scene.diagram->clusters[hit.cluster].layout;
        if (hit.wire)
            text = tooltipOf(*m_scene.report, *hit.wire, hit.address.calls);
        else if (hit.item)
            text = tooltipOf(*m_scene.report, layout, *hit.item, hit.address.calls);
        else if (hit.address.element == layout.element())
            text = tooltipOf(*m_scene.report, layout);
    }
    if (const Hit hit = hitAt(event.pos()); !text.isEmpty() && (hit.item || hit.wire)) {
        if (const QString held =
                heldText(m_scene.moment, valueOf(*m_scene.report->resolved, hit.address.element), hit.address.calls);
            !held.isEmpty())
            text += u'\n' + held;
    }
    QToolTip::showText(event.globalPos(), text.isEmpty() ? QString() : plainToolTip(text), viewport());
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    const QPointF turn = event->angleDelta();
    const bool fromTouchpad = event->device() && event->device()->type() == QInputDevice::DeviceType::TouchPad
        && !event->pixelDelta().isNull();
    if (event->modifiers().testFlag(Qt::ControlModifier) || (!fromTouchpad && !event->modifiers() && turn.x() == 0))
        zoomAt(event->position(), std::pow(zoomPerWheelStep, turn.y() / double{QWheelEvent::DefaultDeltasPerStep}));
    else
        panBy(fromTouchpad ? QPointF(event->pixelDelta()) : turn);
    event->accept();
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton) {
        event->ignore();
        return;
    }
    m_lastDragPosition = event->position();
    m_dragged = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_lastDragPosition) {
        const Hit hit = hitAt(event->position());
        pointAt(hit);
        const bool clickable = hit.address.element != Element() || stepAt(event->position());
        viewport()->setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPointF step = event->position() - *m_lastDragPosition;
    if (!m_dragged && step.manhattanLength() < QApplication::startDragDistance())
        return;
    m_dragged = true;
    m_lastDragPosition = event->position();
    viewport()->setCursor(Qt::ClosedHandCursor);
    panBy(step);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_lastDragPosition, std::nullopt)) {
        event->ignore();
        return;
    }
    if (m_dragged || event->button() != Qt::LeftButton) {
        viewport()->unsetCursor();
        return;
    }
    const Hit hit = hitAt(event->position());
    if (const std::optional<Moment> moment = stepAt(event->position())) {
        m_clickedToggle.reset();
        emit momentRequested(*moment);
        if (hit.cluster)
            return;
    }
    m_clickedToggle = hit.onToggle ? std::nullopt : hit.toggle;
    if (hit.onToggle && hit.toggle)
        requestToggle(*hit.toggle);
    else if (hit.item && hit.item->isButton())
        pressLayerButton(hit);
    else if (hit.item && hit.item->hidesCells())
        emit restRequested(hit.address);
    else
        emit picked(hit.address);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || stepAt(event->position())) {
        mousePressEvent(event);
        return;
    }
    // The first click may have moved the picture, so it is the one that says what was meant.
    const Hit hit = hitAt(event->position());
    if (const auto cluster = std::exchange(m_clickedToggle, std::nullopt))
        requestToggle(*cluster);
    else if (hit.toggle && !hit.onToggle)
        requestToggle(*hit.toggle);
    else if (hit.item && hit.item->isButton())
        mousePressEvent(event); // Quick steps are two clicks.
}

void Canvas::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Mouse) {
        emit menuRequested(hitAt(event->pos()).address, event->globalPos());
        return;
    }
    const QRectF rect = rectOf(m_scene.selection).value_or(viewport()->rect());
    emit menuRequested(Address(m_scene.selection), viewport()->mapToGlobal(rect.center().toPoint()));
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    const QPointF direction = directionOf(event->key());
    const Qt::KeyboardModifiers modifiers = event->modifiers() & ~Qt::KeypadModifier;
    const bool toggles =
        event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!m_picture || (modifiers && modifiers != Qt::ShiftModifier)) {
        event->ignore();
    } else if (!direction.isNull() && modifiers) {
        panBy(-direction * keyPanPixels);
    } else if (!direction.isNull()) {
        stepSelection(direction);
    } else if (event->key() == Qt::Key_Home) {
        showStart();
    } else if (toggles) {
        const Address selection = m_scene.selection;
        if (!clustersOf(*m_scene.report->resolved, selection).empty())
            emit selectionToggleRequested();
        else
            emit picked(selection);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void Canvas::stepSelection(QPointF direction)
{
    const auto from = m_scene.diagram->locate(m_scene.selection);
    const Highlight& highlight = m_picture->renderer().highlight();
    const Highlight::Parts* parts = from ? highlight.on(*m_scene.diagram->clusters[from->cluster].layout) : nullptr;
    if (parts && (from->item ? parts->items[*from->item] : parts->inside)) {
        if (const auto along =
                neighbourOf(*m_scene.diagram, m_scene.selection, from->rect.center(), direction, &highlight)) {
            emit stepped(*along);
            reveal({}, *along);
            return;
        }
    }
    const auto next = neighbourOf(*m_scene.diagram, m_scene.selection, from ? from->rect.center() : m_camera.centre,
        from ? direction : QPointF());
    if (!next)
        return;
    emit picked(*next);
    reveal({}, *next);
}

} // namespace scopelens
