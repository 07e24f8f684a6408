#pragma once

#include <QFileDevice>
#include <QString>

#include "model/support/error.h"
#include <filesystem>
#include <functional>

namespace scopelens {

/// Replaces the file only once the new one is whole. `write` need not check its writes, which are not buffered.
/// Throws Error, and whatever `write` throws.
void replaceFile(const QString& path, const std::function<void(QFileDevice&)>& write);

/// Qt turns the bytes of a name that are not UTF-8 into U+FFFD, and then cannot open the file. This finds the
/// one name in each folder that Qt would spell like that; it is empty where there is none.
std::filesystem::path nativePath(const QString& path);

} // namespace scopelens
