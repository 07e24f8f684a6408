#include "views/widgets/inspector/histogram.h"

#include "views/widgets/widget_style.h"

#include <QPainter>

namespace scopelens {

Histogram::Histogram(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Histogram");
    setFixedHeight(7 * fontMetrics().height());
}

void Histogram::setStatistics(const TensorData::Statistics& statistics)
{
    m_statistics = statistics;
    setVisible(!statistics.histogram.empty());
    update();
}

void Histogram::paintEvent(QPaintEvent*)
{
    const auto& bins = m_statistics.histogram;
    if (bins.empty())
        return;
    const Theme theme = themeOf(*this);
    QPainter painter(this);
    const double base = height() - fontMetrics().height() - 3;
    const double step = width() / static_cast<double>(bins.size());
    const auto tallest = static_cast<double>(std::ranges::max(bins));
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        // A lone outlier is what one looks for here, so no bin that holds something vanishes.
        const double bar = bins[bin] == 0 ? 0 : std::max(2.0, base * bins[bin] / tallest);
        painter.fillRect(QRectF(bin * step, base - bar, step - 1, bar), accentOf(theme));
    }
    painter.fillRect(QRectF(0, base, width(), 1), theme.edge());
    painter.setPen(theme.mutedText());
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, QString::number(m_statistics.minimum.value_or(0)));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, QString::number(m_statistics.maximum.value_or(0)));
}

} // namespace scopelens
