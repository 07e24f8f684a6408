#pragma once

#include <QToolBar>

#include <optional>
#include <vector>

class QToolButton;

namespace scopelens {

/// The window's toolbar, whose icons follow the theme and whose labels give way in a narrow window.
class ToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit ToolBar(QWidget* parent);

    void add(QAction* action, const QString& icon, const QString& label = {});
    /// Gives an icon and a tooltip to an action whose button is elsewhere.
    QAction* withIcon(QAction* action, const QString& icon);

    void paintIcons(bool dark);
    /// Drops the labels where they would push buttons out of this width.
    void fit(int width);

private:
    std::vector<std::pair<QAction*, QString>> m_icons;
    QList<QToolButton*> m_labelled;
    std::optional<bool> m_iconsDark;
};

} // namespace scopelens
