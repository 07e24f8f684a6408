#pragma once

#include <QStringList>

namespace scopelens {

/// For each path its file's name, with as many folders before it as tell it from the others.
QStringList tabTitles(const QStringList& paths);

} // namespace scopelens
