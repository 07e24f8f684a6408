#pragma once

class QMainWindow;

namespace scopelens {

/// Lists the keys of the window's menus, and those that the picture and the panels take themselves.
void showShortcuts(QMainWindow& window);
void showAbout(QMainWindow& window);

} // namespace scopelens
