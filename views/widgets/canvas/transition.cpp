#include "views/widgets/canvas/transition.h"

#include "views/widgets/canvas/canvas_picture.h"

#include <QPainter>

namespace scopelens {
namespace {

constexpr int transitionMilliseconds = 240;
constexpr std::size_t mostOutlines = 40;

} // namespace

Transition::Transition(const Still& before, QPixmap image, const Still& after, std::optional<QPointF> shift)
    : m_start(shift ? Placement{before.placement.map(*shift), before.placement.zoom} : after.placement),
      m_end(after.placement)
{
    setStartValue(0.0);
    setEndValue(1.0);
    setDuration(transitionMilliseconds);
    setEasingCurve(QEasingCurve::OutCubic);
    if (before.diagram == after.diagram)
        return;
    m_image = std::move(image);
    for (const Cluster& cluster : after.diagram->clusters | std::views::take(mostOutlines)) {
        const ClusterId same = before.diagram->find(cluster.key);
        if (const QRectF old = same ? before.diagram->clusters[same].rect() : QRectF();
            same && old.size() != cluster.layout->size)
            m_resized.emplace_back(before.placement.map(old), after.placement.map(cluster.rect()));
    }
}

void Transition::paint(QPainter& painter, const CanvasPicture& picture, QSizeF viewport) const
{
    const double done = currentValue().toDouble();
    const auto between = [done](auto from, auto to) { return from + (to - from) * done; };
    const Placement now{between(m_start.origin, m_end.origin), between(m_start.zoom, m_end.zoom)};
    picture.paint(painter, {-now.origin / now.zoom, viewport / now.zoom}, now.zoom);
    if (m_image.isNull())
        return;

    painter.setOpacity(1 - done);
    painter.drawPixmap(now.map(QRectF(-m_start.origin / m_start.zoom, m_image.deviceIndependentSize() / m_start.zoom)),
        m_image, m_image.rect());
    painter.setPen(QPen(picture.renderer().theme().edge(), 0));
    painter.setBrush(Qt::NoBrush);
    const QRectF reach = QRectF(QPointF(), viewport).marginsAdded(QMarginsF() + 2);
    for (const auto& [from, to] : m_resized)
        painter.drawRect(QRectF(between(from.topLeft(), to.topLeft()), between(from.size(), to.size())) & reach);
}

} // namespace scopelens
