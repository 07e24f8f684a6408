#pragma once

#include "model/profile/profile_events.h"

class QIODevice;

namespace scopelens {

/// Whether the file begins like a profile, and so is no model.
bool isProfile(const QString& path);
/// A file that ends early is read as far as it goes. Throws Error and Cancelled.
std::shared_ptr<const ProfileEvents> readProfile(const QString& path, const Progress& progress = {});
/// The same for an open file; `path` only names it.
std::shared_ptr<const ProfileEvents> readProfile(QIODevice& file, const QString& path, const Progress& progress = {});

} // namespace scopelens
