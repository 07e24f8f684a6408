#pragma once

#include <filesystem>
#include <functional>

// Where a model may be saved, and who may read it there.
namespace scopelens {

struct Model;

/// Tells the files that must not be written, whether or not they exist.
using PathFilter = std::function<bool(const std::filesystem::path&)>;

/// Throws Error unless a binary model can be saved under this name without losing anything but an older model.
void checkModelTarget(const std::filesystem::path& target, const PathFilter& isProtected);

/// The file to replace. A link is written through, unless the weights would then lie in another folder than the one
/// that a runtime looks in. Throws Error.
std::filesystem::path placeOfTarget(const std::filesystem::path& target, bool hasWeightsBeside);

/// What the model's files, and the file that it replaces, deny to the group and to others.
std::filesystem::perms withheldPermissions(const Model& model, const std::filesystem::path& replaced);

} // namespace scopelens
