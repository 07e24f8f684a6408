#include "app/gui/edit/edit_bar.h"

#include "views/widgets/widget_style.h"

#include <QLabel>
#include <QMenu>
#include <QWidgetAction>

namespace scopelens {

EditBar::EditBar(QList<QAction*> actions) : m_actions(std::move(actions))
{
    setObjectName("editBar");
    setAccessibleName("Edits");
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &EditBar::fillMenu);
    hide();
}

void EditBar::follow(const EditionPointer& edition, bool isUnsaved)
{
    m_edition = edition;
    setVisible(edition != nullptr);
    if (edition)
        setText(counted(edition->copy.summary.size(), isUnsaved ? "unsaved edit" : "edit"));
}

void EditBar::fillMenu()
{
    constexpr int widest = 640;
    menu()->clear();
    for (int number = 0; const Text& line : m_edition ? m_edition->copy.summary : Texts()) {
        const QString text = QString::number(++number) + ". " + line.brief().quoted();
        QLabel* label = plainLabel(fontMetrics().elidedText(text, Qt::ElideMiddle, widest));
        label->setWordWrap(false);
        label->setContentsMargins(12, 3, 12, 3);
        auto* row = new QWidgetAction(menu());
        row->setDefaultWidget(label);
        menu()->addAction(row);
    }
    menu()->addSeparator();
    menu()->addActions(m_actions);
}

} // namespace scopelens
