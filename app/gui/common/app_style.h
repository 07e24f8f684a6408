#pragma once

#include <QIcon>

#include <functional>

namespace scopelens {

bool systemIsDark();
/// Tells `follow` whenever the system turns dark or light, for as long as `context` lives. Qt 6.4 never does.
void watchSystemTheme(QObject* context, const std::function<void(bool dark)>& follow);
/// Gives the whole application its light or dark style.
void applyAppStyle(bool dark);
/// One of resources/icons, in the colour of the current look's text.
QIcon lineIcon(const QString& name);
QIcon applicationIcon();

} // namespace scopelens
