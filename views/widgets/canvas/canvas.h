#pragma once

#include "views/diagram/scene.h"
#include "views/widgets/canvas/emphasis.h"

#include <QAbstractScrollArea>

#include <functional>
#include <memory>
#include <optional>

class QHelpEvent;

namespace scopelens {

class CanvasPicture;
class LegendStrip;
class Minimap;
class Transition;

/// Shows a scene with its legend and minimap, and turns mouse and keys into requests. It changes no view state itself.
class Canvas : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Canvas(QWidget* parent = nullptr);
    ~Canvas() override;

    /// Where the user looks: a point of the diagram in the middle of the viewport, and the zoom.
    struct Camera {
        QPointF centre;
        double zoom = 1;
    };

    /// The first diagram is shown from its start, at a readable size. After that, the cluster that was
    /// last toggled stays where it is on the screen; for another model's diagram the camera stays.
    void setScene(Scene scene);
    const Scene& scene() const { return m_scene; }
    /// Null without a diagram.
    const CanvasPicture* picture() const { return m_picture.get(); }

    /// While an excerpt is shown, the last whole picture, if there was one; else null.
    std::shared_ptr<const Diagram> surroundings() const
    {
        return m_scene.diagram == m_surroundings ? nullptr : m_surroundings;
    }
    /// What lights up under the cursor.
    const Emphasis& pointedAt() const { return m_pointedAt; }
    Camera camera() const { return m_camera; }
    void setCamera(const Camera& camera);
    /// The part of the diagram that the viewport shows.
    QRectF visibleRect() const;
    QRectF toViewport(const QRectF& rect) const;
    void zoomBy(double factor);
    void fit();
    /// The whole picture where that can be read, and otherwise its first boxes.
    void showStart();
    /// The picture then takes the zooms that one of this size beside it needs too.
    void setSizeBeside(QSizeF size) { m_sizeBeside = size; }
    /// Brings all of the element set into view where that stays readable, and otherwise `focus`.
    void reveal(const ElementSet& elements, const Address& focus);
    /// The whole picture where that can be read, and otherwise `centre`.
    void showAround(const Address& centre);
    /// The nearest centre at which no room is lost beyond the picture's edges.
    QPointF withinPicture(QPointF centre, double zoom) const;
    /// The largest diagram whose every word can be read in a viewport of this size.
    static QSizeF firstViewRoom(QSize viewport);
    /// The largest part of a diagram that can be read at once.
    QSizeF legibleRoom() const;
    /// Makes the change of scene or camera, and shows it as a short movement.
    void glide(const std::function<void()>& change);
    /// Each has a strip beside the viewport, where there is room for it and it has something to tell.
    void setAidsWanted(bool legend, bool minimap);

    /// Where to click a thing, in the viewport's coordinates; absent where it is not drawn.
    std::optional<QRectF> rectOf(const Address& address) const;
    std::optional<QRectF> toggleRectOf(const ClusterKey& cluster) const;

signals:
    /// By a click, or by the arrow keys. A captured name gives one of its reads, a bundle its scope,
    /// and the background an empty element.
    void picked(const scopelens::Address& address);
    /// An arrow key has led on along what is highlighted.
    void stepped(const scopelens::Address& address);
    void toggleRequested(const scopelens::ClusterKey& cluster);
    void selectionToggleRequested();
    void momentRequested(const scopelens::Moment& moment);
    /// One layer of an open stack in place of the others, counted from 0; without one, all of them side by side.
    void layerRequested(const scopelens::ClusterKey& stack, std::optional<std::size_t> layer);
    /// A click on what a short list leaves out, with the first of that.
    void restRequested(const scopelens::Address& first);
    void menuRequested(const scopelens::Address& address, const QPoint& globalPosition);
    void cameraMoved();
    void sceneChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPointF toDiagram(QPointF position) const;
    Hit hitAt(QPointF position) const;
    std::optional<Moment> stepAt(QPointF position) const;
    void pointAt(const Hit& hit);
    void arrangeAids();
    double zoomToFit(QSizeF size) const;
    void moveCamera(Camera camera);
    void zoomAt(QPointF position, double factor);
    void panBy(QPointF pixels);
    void keepPlace(const Diagram& before);
    /// Moves as little as brings the cluster, or else its first boxes, into view.
    void showBeginning(const Cluster& cluster);
    void pressLayerButton(const Hit& hit);
    void requestToggle(const ClusterKey& cluster);
    void stepSelection(QPointF direction);
    void showTooltip(const QHelpEvent& event);

    Scene m_scene;
    std::shared_ptr<const CanvasPicture> m_picture; ///< Null without a diagram.
    std::shared_ptr<const Diagram> m_surroundings;
    Emphasis m_pointedAt;
    Camera m_camera;
    QSizeF m_sizeBeside;
    bool m_atStart = true; ///< Nobody has moved the camera yet, so it follows the widget's size.
    LegendStrip* m_legend;
    Minimap* m_minimap;
    bool m_legendWanted = true;
    bool m_minimapWanted = true;
    std::unique_ptr<Transition> m_transition; ///< Null once anything else has moved.
    bool m_syncingScrollBars = false;
    std::optional<ClusterKey> m_toggled;
    std::optional<ClusterKey> m_clickedToggle; ///< What a second click would toggle.
    std::optional<QPointF> m_lastDragPosition;
    bool m_dragged = false;
};

} // namespace scopelens
