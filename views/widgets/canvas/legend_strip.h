#pragma once

#include "views/diagram/paint/legend.h"
#include "views/diagram/paint/scene_renderer.h"

#include <QWidget>

namespace scopelens {

/// The legend of a scene, in a strip of its own so that it covers nothing.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(QWidget* parent = nullptr);

    void setScene(const SceneRenderer& renderer, std::span<const Mark> marks);
    /// 0 where there is nothing to explain.
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legendFor(int width) const;

    Scene m_scene;
    TextMetrics m_metrics;
    Legend::Entries m_symbols;
    Legend::Entries m_key;
    Legend::Entries m_badges;
};

} // namespace scopelens
