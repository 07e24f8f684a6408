#pragma once

#include "views/diagram/theme.h"

#include <QSize>

class QFontMetrics;
class QLabel;
class QToolButton;
class QWidget;

namespace scopelens {

/// The theme that suits the widget's palette.
Theme themeOf(const QWidget& widget);
/// Of links, and of whatever is active among the controls.
QColor accentOf(const Theme& theme);
/// Exporters put a name's path first and what tells it apart last, so most of what is kept is the end.
QString shortened(const QString& text, const QFontMetrics& metrics, int width);
/// A label that wraps and never takes its text for markup.
QLabel* plainLabel(const QString& text = {});
QLabel* mutedLabel(const QString& text = {});
QToolButton* closeButton(const QString& accessibleName);
/// A tooltip that shows the text as it is.
QString plainToolTip(const QString& text);
/// For a button, a tab or a menu, which would take an ampersand for a mnemonic.
QString withoutMnemonics(QString text);

void resizeWithinScreen(QWidget& window, QSize wanted);

} // namespace scopelens
