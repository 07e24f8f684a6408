#include "views/widgets/canvas/legend_strip.h"

#include "views/diagram/diagram.h"
#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/theme.h"

#include <QPainter>

namespace scopelens {
namespace {

constexpr QSize stripPadding(12, 4);

} // namespace

LegendStrip::LegendStrip(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Legend"));
}

void LegendStrip::setScene(const SceneRenderer& renderer, std::span<const Mark> marks)
{
    const Scene& scene = renderer.scene();
    // Finding the symbols looks at the whole diagram, which a mere selection need not repeat.
    const auto basis = [](const Scene& of) {
        return std::tuple(
            of.diagram.get(), of.report.get(), of.changes.get(), of.dark, of.allCaptureLines || !of.traces.empty());
    };
    if (basis(scene) != basis(m_scene))
        m_symbols = legendEntries(renderer, {QPointF(), scene.diagram->size});
    m_scene = scene;
    m_key = traceKey(scene);
    m_badges = findingKey(marks, {scene.dark});
    QStringList texts;
    for (const Legend legend = legendFor(0); const Legend::Entry& entry : legend.entries())
        texts.append(entry.text);
    setAccessibleDescription(texts.join("; "));
    update();
}

Legend LegendStrip::legendFor(int width) const
{
    Legend::Entries entries = m_key;
    entries.insert(entries.end(), m_symbols.begin(), m_symbols.end());
    entries.insert(entries.end(), m_badges.begin(), m_badges.end());
    return {std::move(entries), m_metrics, width - 2.0 * stripPadding.width()};
}

int LegendStrip::heightForWidth(int width) const
{
    const int height = qCeil(legendFor(width).size().height());
    return height == 0 ? 0 : height + 2 * stripPadding.height();
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme{m_scene.dark};
    QPainter painter(this);
    painter.fillRect(rect(), theme.background());
    painter.fillRect(0, 0, width(), 1, palette().midlight());
    PainterSurface surface(painter, m_metrics, rect(), 1);
    surface.setOrigin({stripPadding.width() + 0.5, stripPadding.height() + 0.5});
    legendFor(width()).draw(surface, theme.mutedText());
}

} // namespace scopelens
