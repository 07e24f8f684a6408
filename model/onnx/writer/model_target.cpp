#include "model/onnx/writer/model_target.h"

#include "model/ir/model.h"
#include "model/onnx/reader.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/platform/platform.h"
#include "model/support/files.h"

#include <QFileInfo>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

bool isModelFile(const QString& path)
{
    try {
        return !readModel(path)->source->archive;
    } catch (const Error&) {
        return false;
    }
}

void checkReplaceable(const fs::path& target)
{
    const QFileInfo file(target);
    // The mode counts for root too, who could write anything.
    if (!file.isWritable() || !file.permission(QFile::WriteOwner))
        throw unwritable("It is read-only. Choose another name for the copy, or make the file writable.");
    if (file.size() > 0 && !isModelFile(file.absoluteFilePath()))
        throw unwritable("It exists and is no model, so it may hold the weights of one. Choose another name for the "
                         "copy, or delete the file first.");
}

} // namespace

void checkModelTarget(const fs::path& target, const PathFilter& isProtected)
{
    static const QStringList otherForms{".onnxtxt", ".onnxtext", ".txtpb", ".textproto", ".prototxt", ".pbtxt", ".json",
        ".onnxjson", ".gz", ".tgz", ".zip", ".tar", ".ort"};
    std::error_code ignored;
    if (target == "-" || platform::namesStream(target))
        throw unwritable(
            "A copy cannot go to standard output or a pipe, since it is read back and checked. Name a file.");
    if (isProtected(target))
        throw unwritable("It is a model that was read, or holds its weights. Choose another name for the copy.");
    const bool exists = fs::exists(target, ignored);
    if (target.filename().empty() || (exists && !fs::is_regular_file(target, ignored)))
        throw unwritable("It is a folder or a device. Name a file.");
    if (otherForms.contains(QString::fromStdString(target.extension().string()), Qt::CaseInsensitive))
        throw unwritable("A copy is binary ONNX, which tools would not expect under this name. Let it end in .onnx.");
    if (!fs::is_directory(placeOfTarget(target, false).parent_path(), ignored))
        throw unwritable("Its folder does not exist.");
    if (exists)
        checkReplaceable(target);
}

fs::path placeOfTarget(const fs::path& target, bool hasWeightsBeside)
{
    try {
        const fs::path named = fs::weakly_canonical(fs::absolute(target).parent_path()) / target.filename();
        const fs::path linked = fs::weakly_canonical(named);
        return hasWeightsBeside && linked.parent_path() != named.parent_path() ? named : linked;
    } catch (const fs::filesystem_error& error) {
        throw unwritable(QString::fromStdString(error.code().message()));
    }
}

fs::perms withheldPermissions(const Model& model, const fs::path& replaced)
{
    constexpr fs::perms notOwners = fs::perms::group_all | fs::perms::others_all;
    std::set<fs::path> files = externalPaths(model);
    files.insert({replaced, nativePath(QString::fromStdString(model.path))});
    fs::perms granted = model.source->permissions;
    for (const fs::path& file : files) {
        std::error_code ignored;
        if (fs::is_regular_file(file, ignored))
            granted &= fs::status(file, ignored).permissions();
    }
    return notOwners & ~granted;
}

} // namespace scopelens
