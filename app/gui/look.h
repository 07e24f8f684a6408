#pragma once

#include "app/gui/preferences.h"

#include <QIcon>

namespace scopelens {

bool isDark(Appearance appearance);
/// Gives the whole application its light or dark style.
void applyLook(bool dark);
/// One of resources/icons, in the colour of the current look's text.
QIcon lineIcon(const QString& name);
QIcon applicationIcon();

} // namespace scopelens
