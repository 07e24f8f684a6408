#pragma once

#include <QImage>

#include <QWidget>

namespace scopelens {

class Canvas;

/// The whole diagram in small, with the part that a canvas shows. A click or a drag goes there.
/// A very long diagram is stretched across, so that it is more than a line. Beside an excerpt it shows where that lies.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(Canvas& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QTransform fromDiagram() const;
    void discardImage();
    void drawImage();
    void drawSurroundings();

    Canvas& m_canvas;
    QImage m_image; ///< Null when it is out of date.
};

} // namespace scopelens
