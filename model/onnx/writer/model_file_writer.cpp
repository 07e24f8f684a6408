#include "model/onnx/writer/model_file_writer.h"

#include "model/ir/model.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/reader.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/writer/splice.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"

#include <onnx/onnx_pb.h>

#include <map>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

constexpr const char* stagedName = "model";

QString spelled(const fs::path& path)
{
    return QString::fromStdString(path.string());
}

/// A link is written through, as other programs do.
fs::path placeOfTarget(const fs::path& target)
{
    std::error_code error;
    const fs::path place = fs::weakly_canonical(fs::absolute(target, error), error);
    if (error)
        throw WriteError(QString::fromStdString(error.message()));
    return place;
}

/// Gathers the external data of a model into one new file.
class WeightsFile {
public:
    WeightsFile(const Model& model, std::string name) : m_model(model), m_name(std::move(name)) {}

    void take(onnx::TensorProto& tensor)
    {
        const TensorRef ref{.type = toType(tensor), .external = toExternalData(tensor)};
        if (!ref.external)
            return;
        const ExternalStatus status = externalStatus(m_model, ref);
        if (status.state != ExternalState::Present) {
            absent.insert(ref.external->location);
            return;
        }
        // Without a length or a known type, a tensor reaches to the end of its file.
        const std::uint64_t length = externalLength(ref) > 0 || byteSize(ref.type)
            ? externalLength(ref)
            : status.fileSize - ref.external->offset;
        const auto [place, isNew] = m_offsets.try_emplace({ref.external->location, ref.external->offset, length}, 0);
        if (isNew) {
            place->second = (size + alignment - 1) / alignment * alignment;
            parts.push_back({ref, place->second, length});
            size = place->second + length;
        }
        auto& entries = *tensor.mutable_external_data();
        for (auto entry = entries.begin(); entry != entries.end();) {
            // A checksum is that of the whole file.
            const bool outdated =
                std::ranges::count(std::array{"location", "offset", "length", "checksum"}, entry->key()) > 0;
            entry = outdated ? entries.erase(entry) : entry + 1;
        }
        for (const Property& property : {Property{"location", m_name}, {"offset", std::to_string(place->second)},
                 {"length", std::to_string(length)}}) {
            onnx::StringStringEntryProto& entry = *entries.Add();
            entry.set_key(property.key);
            entry.set_value(property.value);
        }
    }

    struct Part {
        TensorRef tensor;
        std::uint64_t offset = 0;
        std::uint64_t length = 0;
    };
    std::vector<Part> parts;
    std::uint64_t size = 0;
    std::set<std::string> absent;

private:
    /// So that a runtime can map each tensor.
    static constexpr std::uint64_t alignment = 4096;

    const Model& m_model;
    std::string m_name;
    std::map<std::tuple<std::string, std::uint64_t, std::uint64_t>, std::uint64_t> m_offsets;
};

/// Counts the bytes of all files of one model.
struct Streamer {
    const Progress& progress;
    std::uint64_t total = 0;
    std::uint64_t done = 0;

    void copy(const ByteSource& source, std::uint64_t offset, std::uint64_t length, QIODevice& file)
    {
        constexpr std::uint64_t block = 4 << 20;
        for (const std::uint64_t end = offset + length; offset < end; offset += block) {
            const std::string bytes = source.read(offset, std::min(block, end - offset));
            if (file.write(bytes.data(), std::ssize(bytes)) < 0)
                throw WriteError(file.errorString());
            done += bytes.size();
            progress.report(static_cast<double>(done) / static_cast<double>(total));
        }
    }
};

void writeWeights(const Model& model, const WeightsFile& weights, Streamer& streamer, QIODevice& file)
{
    std::shared_ptr<const ByteSource> source;
    std::string location;
    std::uint64_t written = 0;
    for (const WeightsFile::Part& part : weights.parts) {
        if (std::exchange(location, part.tensor.external->location) != part.tensor.external->location)
            source = openExternal(model, part.tensor);
        file.write(QByteArray(static_cast<qsizetype>(part.offset - written), '\0'));
        streamer.copy(*source, part.tensor.external->offset, part.length, file);
        written = part.offset + part.length;
    }
}

} // namespace

void checkModelTarget(const fs::path& target, const std::function<bool(const fs::path&)>& isProtected)
{
    static const QStringList otherForms{".onnxtxt", ".onnxtext", ".txtpb", ".textproto", ".prototxt", ".pbtxt", ".json",
        ".onnxjson", ".gz", ".tgz", ".zip", ".tar", ".ort"};
    std::error_code ignored;
    if (isProtected(target))
        throw WriteError("It is a model that was read, or holds its weights. Choose another name for the copy.");
    if (target.filename().empty() || (fs::exists(target, ignored) && !fs::is_regular_file(target, ignored)))
        throw WriteError("It is a folder or a device. Name a file.");
    if (otherForms.contains(spelled(target.extension()), Qt::CaseInsensitive))
        throw WriteError("A copy is binary ONNX, which tools would not expect under this name. Let it end in .onnx.");
    if (!fs::is_directory(placeOfTarget(target).parent_path(), ignored))
        throw WriteError("Its folder does not exist.");
}

ModelFileWriter::ModelFileWriter(const Model& model, const fs::path& target,
    const std::function<bool(const fs::path&)>& isProtected, const Progress& progress)
    : m_model(model), m_target(placeOfTarget(target)), m_staging(spelled(m_target.parent_path() / ".scopelens-XXXXXX"))
{
    checkModelTarget(target, isProtected);
    if (!m_staging.isValid())
        throw WriteError(m_staging.errorString());

    const ModelSource& source = *model.source;
    const QString dataName = spelled(m_target.filename()) + ".data";
    std::error_code ignored;
    const bool staysBeside =
        !source.archive && fs::equivalent(nativePath(source.folder), m_target.parent_path(), ignored);
    WeightsFile weights(model, dataName.toStdString());
    std::set<std::string> shared;
    try {
        const auto bytes = splice(source.slim, source, [&](onnx::TensorProto& tensor, bool) {
            if (!staysBeside)
                weights.take(tensor);
            else if (const auto external = toExternalData(tensor))
                shared.insert(external->location);
            return true;
        });
        Streamer streamer{progress, bytes->size() + weights.size};
        if (!weights.parts.empty()) {
            m_dataName = dataName;
            const fs::path place = m_target.parent_path() / dataName.toStdString();
            if (isProtected(place) || weights.absent.contains(dataName.toStdString())
                || fs::is_directory(place, ignored))
                throw WriteError("Its weights would go to " + plainText(place.string())
                    + ", which is in use. Choose another name for the copy.");
            replaceFile(
                m_staging.filePath(dataName), [&](QIODevice& file) { writeWeights(model, weights, streamer, file); });
            m_remarks.append("Its weights are in " + plainText(dataName.toStdString()) + " beside it.");
        }
        replaceFile(
            m_staging.filePath(stagedName), [&](QIODevice& file) { streamer.copy(*bytes, 0, bytes->size(), file); });
    } catch (const Refusal& refusal) {
        throw ReadError(excerpt(model.path, SIZE_MAX) + ": " + refusal.what());
    }
    const auto files = [](const std::set<std::string>& names) {
        return plainText(*names.begin())
            + (names.size() > 1 ? " and " + counted(names.size() - 1, "other file") : QString());
    };
    if (!shared.empty())
        m_remarks.append("It shares the original's weights in " + files(shared) + u'.');
    if (!weights.absent.empty())
        m_remarks.append("The weights in " + files(weights.absent) + " could not be read, so the copy lacks them too.");
}

std::shared_ptr<const Model> ModelFileWriter::readBack(const Progress& progress) const
{
    const QString staged = m_staging.filePath(stagedName);
    return m_dataName.isEmpty() ? readInPlaceOf(m_model, std::make_shared<ByteSource>(staged), progress)
                                : readModel(staged, {.progress = progress});
}

QStringList ModelFileWriter::commit()
{
    const fs::path staging = m_staging.path().toStdString();
    std::error_code error;
    if (!m_dataName.isEmpty())
        fs::rename(staging / m_dataName.toStdString(), m_target.parent_path() / m_dataName.toStdString(), error);
    if (!error)
        fs::rename(staging / stagedName, m_target, error);
    if (error)
        throw WriteError(QString::fromStdString(error.message()));
    return m_remarks;
}

} // namespace scopelens
