#pragma once

#include "views/diagram/scene.h"

#include <QAbstractScrollArea>

#include <memory>
#include <optional>

namespace scopelens {

class SceneStyle;

/// Shows a scene with its legend, and turns mouse and keys into requests. It changes no view state itself.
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
    const Scene& scene() const;

    Camera camera() const;
    void setCamera(const Camera& camera);
    void zoomBy(double factor);
    void fit();
    /// Brings all of the spotlight into view where that stays readable, and otherwise `focus`.
    void reveal(const Spotlight& spotlight, const Spot& focus);
    void setLegendVisible(bool visible);

    /// Where to click a thing, in the viewport's coordinates; absent where it is not drawn.
    std::optional<QRectF> rectOf(const Spot& spot) const;
    std::optional<QRectF> toggleRectOf(const ClusterKey& cluster) const;

signals:
    /// By a click, or by the arrow keys. A captured name gives one of its reads, a bundle its scope,
    /// and the background an empty subject.
    void picked(const scopelens::Spot& spot);
    void toggleRequested(const scopelens::ClusterKey& cluster);
    void menuRequested(const scopelens::Spot& spot, const QPoint& globalPosition);
    void cameraMoved();
};

} // namespace scopelens
