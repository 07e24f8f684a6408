#include "views/widgets/canvas/legend_strip.h"

#include "views/diagram/diagram.h"
#include "views/diagram/paint/painter_surface.h"
#include "views/diagram/theme.h"

#include <QBuffer>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace scopelens {
namespace {

constexpr QSize stripPadding(8, 3);

} // namespace

LegendStrip::LegendStrip(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Legend"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void LegendStrip::setScene(const SceneRenderer& renderer)
{
    const Scene& scene = renderer.scene();
    // Finding the symbols looks at the whole diagram, which a mere selection need not repeat.
    const auto basis = [](const Scene& of) {
        return std::tuple(of.diagram.get(), of.report.get(), of.changes.get(), of.moment.run.get(), of.dark,
            of.allCaptureLines || !of.traces.empty());
    };
    if (basis(scene) != basis(m_scene))
        m_symbols = legendEntries(renderer, {QPointF(), scene.diagram->size});
    m_scene = scene;
    m_key = traceKey(scene);

    const auto texts = transformed<QStringList>(entries(), &Legend::Entry::text);
    setAccessibleDescription(texts.join("; "));
    update();
}

Legend::Entries LegendStrip::entries() const
{
    Legend::Entries all = m_key;
    extend(all, m_symbols);
    return all;
}

bool LegendStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const Theme theme{m_scene.dark};
    const Legend column(entries(), m_metrics, 0);
    QPixmap picture(column.size().toSize().grownBy(QMargins() + 8) * devicePixelRatio());
    picture.setDevicePixelRatio(devicePixelRatio());
    picture.fill(theme.background());
    QPainter painter(&picture);
    PainterSurface surface(painter, m_metrics, picture.rect(), 1);
    surface.setOrigin({8, 8});
    column.draw(surface, theme.text());
    painter.end();
    QBuffer png;
    picture.save(&png, "PNG");
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
        QStringLiteral(R"(<img width="%1" src="data:image/png;base64,%2">)")
            .arg(QString::number(picture.deviceIndependentSize().width()), QString::fromLatin1(png.data().toBase64())),
        this);
    return true;
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme{m_scene.dark};
    QPainter painter(this);
    painter.fillRect(rect(), theme.background());
    painter.fillRect(0, 0, width(), 1, palette().midlight());
    PainterSurface surface(painter, m_metrics, rect(), 1);
    surface.setOrigin({stripPadding.width() + 0.5, stripPadding.height() + 0.5});
    Legend::Entries shown = entries();
    const double room = width() - 2.0 * stripPadding.width();
    if (Legend(shown, m_metrics, room).firstRow() < shown.size()) {
        const Legend::Entry more{.sample = Legend::Entry::Shape::None, .text = "more…"};
        shown.resize(Legend(shown, m_metrics, room - 1.4 * m_metrics.width(more.text, Face::Detail)).firstRow());
        shown.push_back(more);
    }
    Legend(shown, m_metrics, HUGE_VAL).draw(surface, theme.mutedText());
}

} // namespace scopelens
