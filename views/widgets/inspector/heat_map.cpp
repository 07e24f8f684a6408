#include "views/widgets/inspector/heat_map.h"

#include "model/onnx/tensors/tensor_data.h"
#include "views/widgets/widget_style.h"

#include <QMouseEvent>
#include <QPainter>

namespace scopelens {

HeatMap::HeatMap(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Heat map");
    setToolTip("Blue is negative, red positive, and black NaN or Inf. A click shows that place in the table.");
    setCursor(Qt::CrossCursor);
    hide();
}

QImage HeatMap::render(const TensorData& tensor, const Progress& progress)
{
    constexpr std::uint64_t mostElements = 1 << 28;
    const std::vector<std::int64_t> dims = tensor.dims();
    if (dims.size() < 2 || tensor.size() == 0 || tensor.size() > mostElements)
        return {};
    const auto columns = static_cast<std::uint64_t>(dims.back());
    const std::uint64_t rows = tensor.size() / columns;
    const std::uint64_t width = std::min<std::uint64_t>(columns, 384);
    const std::uint64_t height = std::min<std::uint64_t>(rows, 112);
    std::vector<double> cells(width * height);
    double largest = 0;
    for (std::uint64_t row = 0; row < rows; ++row) {
        progress.checkpoint();
        for (std::uint64_t column = 0; column < columns; ++column) {
            const double value = tensor.value(row * columns + column);
            double& cell = cells[row * height / rows * width + column * width / columns];
            cell = !std::isfinite(value) ? HUGE_VAL : std::abs(value) > std::abs(cell) ? value : cell;
            largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
        }
    }
    QImage image(static_cast<int>(width), static_cast<int>(height), QImage::Format_RGB32);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const double share = largest > 0 ? std::abs(cells[index]) / largest : 0;
        const auto towards = [&](int strongest) { return qRound(255 + (strongest - 255) * share); };
        image.setPixel(static_cast<int>(index % width), static_cast<int>(index / width),
            std::isinf(cells[index]) ? qRgb(0, 0, 0)
                : cells[index] < 0   ? qRgb(towards(33), towards(102), towards(172))
                                     : qRgb(towards(200), towards(40), towards(43)));
    }
    return image;
}

void HeatMap::setImage(const QImage& image)
{
    m_image = image;
    setVisible(!image.isNull());
    update();
}

void HeatMap::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.drawImage(rect(), m_image);
    painter.setPen(themeOf(*this).edge());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    emit pointChosen({event->position().x() / width(), event->position().y() / height()});
}

} // namespace scopelens
