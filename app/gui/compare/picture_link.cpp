#include "app/gui/compare/picture_link.h"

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

void PictureLink::highlight(Side leader, const Both<ElementSet>& elements, const Both<Address>& selections)
{
    setLeader(leader);
    m_counterpart.emplace(
        selections[leader], NavigationState{{}, selections[opposite(leader)], {elements[opposite(leader)]}});
    m_pictures[leader]->highlight({elements[leader]}, selections[leader]);
}

void PictureLink::select(Side leader, const Both<Address>& selections)
{
    setLeader(leader);
    m_counterpart.emplace(selections[leader], NavigationState{{}, selections[opposite(leader)]});
    m_pictures[leader]->select(selections[leader]);
}

void PictureLink::setLeader(Side side)
{
    if (std::exchange(m_leader, side) != side) {
        m_followed = m_pictures[side]->navigation().here;
        m_counterpart.reset();
    }
}

void PictureLink::followState(Side side)
{
    const NavigationState& now = m_pictures[side]->navigation().here;
    m_pictures[opposite(side)]->canvas().setSizeBeside(m_pictures[side]->canvas().scene().diagram->size);
    if (const Moment& moment = m_pictures[side]->moment(); m_leader == side && moment.run)
        m_pictures[opposite(side)]->stepTo(moment.across());
    if (m_leader == side && (now.view != m_followed.view || now.selection != m_followed.selection)) {
        const NavigationState before = std::exchange(m_followed, now);
        PictureController& follower = *m_pictures[opposite(side)];
        const Mirror mirror(*m_pairing, side);
        const Address selection = mirror(now.selection);
        NavigationState there{
            mirror.follow(follower.view(), before.view, now.view), selection, traceOf(follower.resolved(), selection)};
        if (m_counterpart && m_counterpart->first != now.selection)
            m_counterpart.reset();
        if (m_counterpart) {
            there.selection = m_counterpart->second.selection;
            there.trace = m_counterpart->second.trace;
            if (there.trace.elements.empty() && there.selection != Address())
                there.view =
                    revealing(follower.resolved(), there.view, {there.selection.element}, there.selection.calls);
            else if (!there.view.excerpt.empty())
                there.view.excerpt.around = there.trace.elements;
            else if (there.trace.elements.size() <= mostRevealed)
                there.view = revealing(follower.resolved(), there.view, there.trace.elements);
        }
        follower.follow(std::move(there));
        if (now.selection != before.selection && !m_counterpart)
            emit selected(side, now.selection);
    }
    alignCamera();
}

void PictureLink::alignCamera()
{
    if (m_aligning)
        return;
    const Side leader = m_leader.value_or(After);
    const QScopedValueRollback aligning(m_aligning, true);
    if (const auto diagrams = forBoth([&](Side side) { return m_pictures[side]->canvas().scene().diagram; });
        std::exchange(m_aligned, diagrams) != diagrams)
        m_alignment = Alignment(*m_pairing, {diagrams[Before].get(), diagrams[After].get()});
    const Canvas::Camera camera = m_pictures[leader]->canvas().camera();
    Canvas& canvas = m_pictures[opposite(leader)]->canvas();
    const QPointF centre = m_alignment(leader, camera.centre);
    // Until the user moves one of them, each shows as much of itself as it can.
    canvas.setCamera({m_leader ? centre : canvas.withinPicture(centre, camera.zoom), camera.zoom});

    // Whatever else is near, a selection that is in view has its counterpart in view.
    const auto places = forBoth([&](Side side) { return m_aligned[side]->locate(m_pictures[side]->selection()); });
    const std::optional<Location>& own = places[leader];
    const std::optional<Location>& other = places[opposite(leader)];
    if (own && other && m_pictures[leader]->canvas().visibleRect().contains(own->rect.center())
        && !canvas.visibleRect().contains(other->rect.center()))
        canvas.setCamera({camera.centre + other->rect.center() - own->rect.center(), camera.zoom});
}

} // namespace scopelens
