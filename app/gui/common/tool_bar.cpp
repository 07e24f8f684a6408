#include "app/gui/common/tool_bar.h"

#include "app/gui/common/app_style.h"

#include <QLayout>
#include <QToolButton>

namespace scopelens {

ToolBar::ToolBar(QWidget* parent) : QToolBar("Toolbar", parent)
{
    setObjectName("Toolbar");
    setMovable(false);
    setIconSize({18, 18});
    toggleViewAction()->setVisible(false);
}

void ToolBar::add(QAction* action, const QString& icon, const QString& label)
{
    addAction(withIcon(action, icon));
    if (!label.isEmpty()) {
        action->setIconText(label);
        m_labelled.append(static_cast<QToolButton*>(widgetForAction(action)));
    }
}

QAction* ToolBar::withIcon(QAction* action, const QString& icon)
{
    m_icons.emplace_back(action, icon);
    action->setIconVisibleInMenu(false);
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(action->text().remove(u'&').remove(u'…') + " (" + key + ")");
    return action;
}

void ToolBar::paintIcons(bool dark)
{
    if (std::exchange(m_iconsDark, dark) == dark)
        return;
    for (const auto& [action, icon] : m_icons)
        action->setIcon(lineIcon(icon));
}

void ToolBar::fit(int width)
{
    constexpr int roomForCount = 30;
    for (const Qt::ToolButtonStyle style : {Qt::ToolButtonTextBesideIcon, Qt::ToolButtonIconOnly}) {
        for (QToolButton* button : m_labelled)
            button->setToolButtonStyle(style);
        // The toolbar's own hint lags behind until it is shown.
        int needed = roomForCount;
        for (QAction* action : actions())
            needed += std::max(0, widgetForAction(action)->sizeHint().width()) + layout()->spacing();
        if (needed <= width)
            return;
    }
}

} // namespace scopelens
