#include "model/onnx/tensors/external_data.h"

#include "model/ir/model.h"
#include "model/onnx/forms/archive.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/support/files.h"

#include <QDir>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

struct Located {
    ExternalStatus status;
    QString path;
};

/// A Hugging Face cache keeps REPOSITORY/snapshots/REVISION/… as links into REPOSITORY/blobs.
bool isCacheBlob(const fs::path& folder, const fs::path& target)
{
    const std::string text = folder.generic_string();
    const std::size_t snapshots = text.rfind("/snapshots/");
    return snapshots != std::string::npos && target.parent_path() == text.substr(0, snapshots) + "/blobs";
}

Located locateFile(const ModelSource& source, const QString& location)
{
    if (source.archive) {
        const QString member = QDir::cleanPath(source.folder + u'/' + location);
        const auto found = source.archive->members().find(member);
        if (found == source.archive->members().end())
            return {{source.archive->leadsOut(member) ? ExternalState::OutsideFolder : ExternalState::Absent}};
        return {{ExternalState::Present, found->second.size}, member};
    }
    std::error_code error;
    const fs::path folder = fs::canonical(nativePath(source.folder), error);
    const fs::path target = error ? fs::path() : fs::canonical(folder / location.toStdString(), error);
    if (error)
        return {{ExternalState::Absent}};
    if (*target.lexically_relative(folder).begin() == ".." && !isCacheBlob(folder, target))
        return {{ExternalState::OutsideFolder}};
    const std::uint64_t size = fs::file_size(target, error);
    return error ? Located{{ExternalState::Absent}}
                 : Located{{ExternalState::Present, size}, QString::fromStdString(target.string())};
}

Located locate(const ModelSource* source, const std::string& written)
{
    const QString location = QDir::cleanPath(QString::fromStdString(written));
    Located located;
    if (location.startsWith(u'/') || location == ".." || location.startsWith("../"))
        located.status.state = ExternalState::OutsideFolder;
    else if (!source || location.isEmpty() || location == "." || location.contains(QChar::Null))
        located.status.state = ExternalState::Absent;
    else
        located = locateFile(*source, location);
    return located;
}

Located locate(const Model& model, const TensorRef& tensor)
{
    Located located = locate(model.source.get(), tensor.external->location);

    located.status.neededSize = tensor.external->offset + externalLength(tensor);
    if (located.status.state == ExternalState::Present && located.status.fileSize < located.status.neededSize)
        located.status.state = ExternalState::TooShort;
    return located;
}

FileStamp stampOf(const Located& file)
{
    std::error_code ignored;
    return {file.status.fileSize, fs::last_write_time(nativePath(file.path), ignored),
        QFileInfo(file.path).metadataChangeTime()};
}

} // namespace

std::set<std::string> externalLocations(const Model& model)
{
    std::set<std::string> locations;
    for (const TensorRef& tensor : model.tensors) {
        if (tensor.external)
            locations.insert(tensor.external->location);
        if (tensor.indices && tensor.indices->external)
            locations.insert(tensor.indices->external->location);
    }
    return locations;
}

void stampExternalFiles(const Model& model, ModelSource& source)
{
    if (source.archive)
        return;
    for (const std::string& location : externalLocations(model)) {
        if (const Located file = locate(&source, location); file.status.state == ExternalState::Present)
            source.externalFiles[location] = stampOf(file);
    }
}

void requireUnchanged(const Model& model, const std::string& location)
{
    const ModelSource& source = *model.source;
    if (source.archive)
        return;
    const Located file = locate(&source, location);
    const auto earlier = source.externalFiles.find(location);
    const bool wasThere = earlier != source.externalFiles.end();
    if (file.status.state == ExternalState::Present ? !wasThere || earlier->second != stampOf(file) : wasThere)
        throw Error(Error::Code::Unreadable,
            "The weights in " + Text::name(excerpt(location))
                + " have changed on disk since the model was opened, and may belong to another one. Open the model "
                  "again.");
}

std::set<fs::path> externalPaths(const Model& model)
{
    std::set<fs::path> paths;
    for (const auto& [location, stamp] : model.source->externalFiles)
        paths.insert(nativePath(locate(model.source.get(), location).path));
    paths.erase(fs::path());
    return paths;
}

std::uint64_t externalLength(const TensorRef& tensor)
{
    return tensor.external->length.value_or(tensor.sparse ? 0 : byteSize(tensor.type).value_or(0));
}

ExternalStatus externalStatus(const Model& model, const TensorRef& tensor)
{
    return locate(model, tensor).status;
}

std::shared_ptr<const ByteSource> openExternal(const Model& model, const TensorRef& tensor)
{
    const auto [status, path] = locate(model, tensor);
    const Text file = "The data is in " + Text::name(excerpt(tensor.external->location)) + ", which ";
    switch (status.state) {
    case ExternalState::Absent:
        throw Error(Error::Code::Unreadable, file + "is missing. Put it beside the model.");
    case ExternalState::OutsideFolder:
        throw Error(Error::Code::Unreadable,
            file + "lies outside the model's folder and is therefore not read. Move it beside the model.");
    case ExternalState::TooShort:
        throw Error(Error::Code::Unreadable,
            file + "has " + counted(status.fileSize, "byte") + " where " + counted(status.neededSize, "byte")
                + " are needed. Download or export it again.");
    case ExternalState::Present:
        break;
    }
    requireUnchanged(model, tensor.external->location);
    const auto& archive = model.source->archive;
    return archive ? archive->keep(path) : std::make_shared<ByteSource>(path);
}

std::string readExternal(const Model& model, const TensorRef& tensor)
{
    return openExternal(model, tensor)->read(tensor.external->offset, externalLength(tensor));
}

bool holdsPartOf(const Model& model, const fs::path& file)
{
    std::set<fs::path> parts{nativePath(QString::fromStdString(model.path))};
    const fs::path folder = parts.begin()->parent_path();
    for (const std::string& location : externalLocations(model))
        parts.insert(folder / location);
    return std::ranges::any_of(parts, [&](const fs::path& part) {
        std::error_code ignored;
        // Weights that are absent still have their place.
        const fs::path place = fs::weakly_canonical(fs::absolute(part, ignored), ignored);
        return fs::equivalent(part, file, ignored)
            || (!place.empty() && place == fs::weakly_canonical(fs::absolute(file, ignored), ignored));
    });
}

} // namespace scopelens
