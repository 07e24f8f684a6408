#include "views/widgets/canvas/canvas.h"

#include "views/diagram/diagram.h"
#include "views/widgets/canvas/legend_strip.h"
#include "views/widgets/canvas/minimap.h"

// Where the canvas puts its legend and its minimap.
namespace scopelens {
namespace {

constexpr QSize minimapStrip(96, 84);
constexpr int locatorWidth = 150;
constexpr int leastRoomForMinimap = 420;
/// A diagram that can be seen whole at this zoom needs no minimap.
constexpr double wholeViewZoom = 0.4;

} // namespace

void Canvas::setAidsWanted(bool legend, bool minimap)
{
    m_legendWanted = legend;
    m_minimapWanted = minimap;
    arrangeAids();
}

/// It depends on the diagram and not on the camera, so that nothing jumps while the user zooms.
void Canvas::arrangeAids()
{
    const QRect area = viewport()->geometry().marginsAdded(viewportMargins());
    const int legend = m_picture && m_legendWanted ? m_legend->sizeHint().height() : 0;
    const QRect rest = area.adjusted(0, 0, 0, -legend);
    QMargins margins(0, 0, 0, legend);
    QRect minimap;
    const bool mayMap = m_picture && m_minimapWanted && std::min(rest.width(), rest.height()) >= leastRoomForMinimap;
    if (mayMap && surroundings()) {
        minimap = rest.adjusted(rest.width() - locatorWidth, 0, 0, 0);
        margins.setRight(minimap.width());
    } else if (mayMap) {
        const double widths = m_scene.diagram->size.width() * wholeViewZoom / rest.width();
        const double heights = m_scene.diagram->size.height() * wholeViewZoom / rest.height();
        minimap = std::max(widths, heights) > 1 ? rest : QRect();
        if (heights > 1 && heights >= widths) {
            minimap.setLeft(rest.right() + 1 - minimapStrip.width());
            margins.setRight(minimap.width());
        } else if (widths > 1) {
            minimap.setTop(rest.bottom() + 1 - minimapStrip.height());
            margins.setBottom(legend + minimap.height());
        }
    }
    m_legend->setGeometry(area.left(), rest.bottom() + 1, area.width(), legend);
    m_legend->setVisible(legend > 0);
    m_minimap->setGeometry(minimap);
    m_minimap->setVisible(minimap.isValid());
    if (const QMargins before = viewportMargins(); margins != before) {
        // What is on the screen stays where it is.
        m_camera.centre +=
            QPointF(before.right() - margins.right(), before.bottom() - margins.bottom()) / 2 / m_camera.zoom;
        setViewportMargins(margins);
    }
}

} // namespace scopelens
