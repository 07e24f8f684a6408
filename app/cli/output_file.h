#pragma once

#include <QStringList>

#include <functional>
#include <string>

namespace scopelens::cli {

/// Qt cannot spell a name that is not UTF-8, so such a file is written elsewhere and then moved.
/// Returns the remarks of `write`.
QStringList writePicture(const std::string& output, const std::function<QStringList(const QString&)>& write);

} // namespace scopelens::cli
