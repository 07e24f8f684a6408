#pragma once

#include "views/diagram/theme.h"

class QLabel;
class QWidget;

namespace scopelens {

/// The theme that suits the widget's palette.
Theme themeOf(const QWidget& widget);
/// A label that wraps and never takes its text for markup.
QLabel* plainLabel(const QString& text = {});
/// A tooltip that shows the text as it is.
QString plainToolTip(const QString& text);
/// For a button, a tab or a menu, which would take an ampersand for a mnemonic.
QString withoutMnemonics(QString text);

} // namespace scopelens
