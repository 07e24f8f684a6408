#include "app/gui/window/help.h"

#include "model/onnx/schemas.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace scopelens {
namespace {

Row keyRow(const QString& meaning, const QString& key)
{
    return {{{{{meaning}}, {muted(key)}}}};
}

} // namespace

void showShortcuts(QMainWindow& window)
{
    Sections page{
        sectionOf("In the picture",
            {keyRow("Select a neighbour", "Arrow keys"), keyRow("Open or close a cluster", "Enter, double click"),
                keyRow("Pan", "Drag, Shift+arrow keys"), keyRow("Go to the start", "Home"),
                keyRow("Zoom to the cursor", "Wheel"), keyRow("Back and forward", "Side buttons of the mouse")}),
        sectionOf("In a panel",
            {keyRow("Follow a row", "Enter"), keyRow("All the links of a row", "Menu key"),
                keyRow("Next or previous search hit", "Enter, Shift+Enter"),
                keyRow("Highlight all search hits", "Ctrl+Enter"),
                keyRow("Open or close a scope of the outline", "Space")})};
    for (const QAction* menu : window.menuBar()->actions()) {
        std::vector<Row> rows;
        QList<QAction*> actions = menu->menu()->actions();
        for (const QMenu* inner : menu->menu()->findChildren<QMenu*>())
            actions += inner->actions();
        for (const QAction* action : actions) {
            if (!action->shortcut().isEmpty())
                rows.push_back(keyRow(
                    action->text().remove(u'&').remove(u'…'), action->shortcut().toString(QKeySequence::NativeText)));
        }
        page.push_back(sectionOf(menu->text().remove(u'&'), std::move(rows)));
    }
    for (Section& section : page)
        section.counted = false;

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keyboard Shortcuts");
    resizeWithinScreen(*dialog, {460, 660});
    auto* list = new RowList("Keyboard shortcuts");
    list->setPage(std::move(page));
    boxColumn(dialog, {{list}}, flush);
    dialog->show();
}

void showAbout(QMainWindow& window)
{
    QMessageBox::about(&window, "About Scopelens",
        QStringLiteral("Scopelens %1\nAn inspector for the scopes and captures of ONNX models.\n\nONNX %2, Qt %3")
            .arg(QApplication::applicationVersion(), QString::fromStdString(onnxVersion()), qVersion()));
}

} // namespace scopelens
