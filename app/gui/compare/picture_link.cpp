#include "app/gui/compare/picture_link.h"

#include "model/analysis/address/address.h"

#include <QEvent>
#include <QScopedValueRollback>

namespace scopelens {

PictureLink::PictureLink(
    std::shared_ptr<const Pairing> pairing, Both<PictureController*> pictures, Both<QWidget*> panes)
    : m_pairing(std::move(pairing)), m_pictures(pictures), m_panes(panes)
{
    for (const Side side : bothSides) {
        for (QWidget* widget : panes[side]->findChildren<QWidget*>())
            widget->installEventFilter(this);
        connect(pictures[side], &PictureController::changed, this, [this, side] { followState(side); });
        connect(&pictures[side]->canvas(), &Canvas::cameraMoved, this, &PictureLink::alignCamera);
    }
}

bool PictureLink::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::Wheel || type == QEvent::KeyPress
        || type == QEvent::NativeGesture)
        setLeader(m_panes[Before]->isAncestorOf(static_cast<QWidget*>(watched)) ? Before : After);
    return false;
}

PictureController& PictureLink::lead()
{
    const Side side = m_leader.value_or(After);
    setLeader(side);
    return *m_pictures[side];
}

void PictureLink::release()
{
    m_leader.reset();
}

void PictureLink::setLeader(Side side)
{
    if (std::exchange(m_leader, side) != side)
        m_followed = m_pictures[side]->navigation().here;
}

void PictureLink::followState(Side side)
{
    const NavigationState& now = m_pictures[side]->navigation().here;
    if (m_leader == side && (now.view != m_followed.view || now.selection != m_followed.selection)) {
        const NavigationState before = std::exchange(m_followed, now);
        PictureController& follower = *m_pictures[opposite(side)];
        const Mirror mirror(*m_pairing, side);
        const Address selection = mirror(now.selection);
        follower.follow({mirror.follow(follower.view(), before.view, now.view), selection,
            traceOf(follower.resolved(), selection)});
        if (now.selection != before.selection)
            emit selected(side, now.selection);
    }
    alignCamera();
}

void PictureLink::alignCamera()
{
    if (!m_leader || m_aligning)
        return;
    const QScopedValueRollback aligning(m_aligning, true);
    if (const auto diagrams = forBoth([&](Side side) { return m_pictures[side]->canvas().scene().diagram; });
        std::exchange(m_aligned, diagrams) != diagrams)
        m_alignment = Alignment(*m_pairing, {diagrams[Before].get(), diagrams[After].get()});
    const Canvas::Camera camera = m_pictures[*m_leader]->canvas().camera();
    Canvas& canvas = m_pictures[opposite(*m_leader)]->canvas();
    canvas.setCamera({m_alignment(*m_leader, camera.centre), camera.zoom});

    // Whatever else is near, a selection that is in view has its counterpart in view.
    const auto places = forBoth([&](Side side) { return m_aligned[side]->locate(m_pictures[side]->selection()); });
    const std::optional<Location>& own = places[*m_leader];
    const std::optional<Location>& other = places[opposite(*m_leader)];
    if (own && other && m_pictures[*m_leader]->canvas().visibleRect().contains(own->rect.center())
        && !canvas.visibleRect().contains(other->rect.center()))
        canvas.setCamera({camera.centre + other->rect.center() - own->rect.center(), camera.zoom});
}

} // namespace scopelens
