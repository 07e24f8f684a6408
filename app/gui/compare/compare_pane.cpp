#include "app/gui/compare/compare_pane.h"

#include "views/diagram/diagram.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/inspector/inspector.h"
#include "views/widgets/widget_style.h"

#include <QLabel>

namespace scopelens {

ComparePane::ComparePane(
    Side side, const ComparedModel& model, const PreparedComparison& prepared, PreferenceStore& preferences)
    : QSplitter(Qt::Vertical), m_canvas(new Canvas), m_document(model.path, prepared.reports[side], preferences),
      m_picture(m_document, *m_canvas, preferences, prepared.pictures[side]), m_inspector(new Inspector(m_requests))
{
    const QString when = side == Before ? "Before" : "After";
    m_canvas->setAccessibleName(when);
    m_canvas->setSizeBeside(prepared.pictures[opposite(side)].diagram->size);

    m_inspector->setAccessibleName("Details " + when.toLower());
    QLabel* title = plainLabel(when + ": " + model.title);
    title->setWordWrap(false);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    title->setProperty("heading", true);
    title->setToolTip(plainToolTip(model.path));
    title->setMargin(6);
    auto* upper = new QWidget;
    boxColumn(upper, {{title}, {m_canvas, 1}}, flush);
    addWidget(upper);
    addWidget(m_inspector);
    setCollapsible(0, false);
    setSizes({4000, 1000});
    setFocusProxy(m_canvas);

    connect(&m_picture, &PictureController::changed, this, [this] {
        m_inspector->setVisible(m_picture.selection() != Address());
        m_inspector->inspect(m_document.report(), m_picture.selection(), {}, m_picture.moment());
    });
    m_picture.serve(m_requests);
    m_picture.setChanges(prepared.overlays[side]);
}

} // namespace scopelens
