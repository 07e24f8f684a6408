#pragma once

#include <QImage>
#include <QWidget>

namespace scopelens {

class TensorData;
struct Progress;

/// A tensor as a picture: its last axis across, and all others down. Blue is negative, red positive, and black NaN or
/// Inf.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(QWidget* parent = nullptr);

    /// Null for fewer than two axes. A pixel for several elements shows the largest. Slow; throws Cancelled.
    static QImage render(const TensorData& tensor, const Progress& progress);
    void setImage(const QImage& image);

signals:
    /// Both from 0 to 1.
    void pointChosen(QPointF point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QImage m_image;
};

} // namespace scopelens
