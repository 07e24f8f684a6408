#pragma once

#include "views/diagram/paint/legend.h"
#include "views/diagram/paint/scene_renderer.h"

#include <QWidget>

namespace scopelens {

/// The legend of a scene, in one row of its own so that it covers nothing. Its tooltip has what finds no room.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(QWidget* parent = nullptr);

    void setScene(const SceneRenderer& renderer);
    QSize sizeHint() const override { return {0, 24}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Legend::Entries entries() const;

    Scene m_scene;
    TextMetrics m_metrics;
    Legend::Entries m_symbols;
    Legend::Entries m_key;
};

} // namespace scopelens
