#include "model/onnx/writer/model_file_writer.h"

#include "model/ir/model.h"
#include "model/onnx/reader.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/writer/splice.h"
#include "model/onnx/writer/weights_file.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

namespace fs = std::filesystem;

constexpr const char* stagedName = "model";

QString spelled(const fs::path& path)
{
    return QString::fromStdString(path.string());
}

/// Such as "w.bin and 2 other files".
QString firstOfFiles(const std::string& first, std::size_t count)
{
    return plainText(first) + (count > 1 ? " and " + counted(count - 1, "other file") : QString());
}

/// Copies bytes into the files of one model, and reports the progress over all of them.
struct Streamer {
    const Progress& progress;
    std::uint64_t total = 0;
    std::uint64_t done = 0;

    void copy(const ByteSource& source, std::uint64_t offset, std::uint64_t length, QFileDevice& file)
    {
        constexpr std::uint64_t piece = 4 << 20;
        for (const std::uint64_t end = offset + length; offset < end;) {
            // After the first, each piece begins with a block, so that the file system can clone it.
            const std::uint64_t intoBlock = offset % WeightsFile::blockSize;
            const std::uint64_t wanted =
                std::min(intoBlock > 0 ? WeightsFile::blockSize - intoBlock : piece, end - offset);
            const std::uint64_t cloned = source.cloneInto(file, offset, wanted);
            const std::string rest = source.read(offset + cloned, wanted - cloned);
            if (file.write(rest.data(), std::ssize(rest)) < 0)
                throw unwritable(file.errorString());
            offset += wanted;
            done += wanted;
            progress.report(static_cast<double>(done) / static_cast<double>(total));
        }
    }

    void write(const ByteSource& source, const QString& path)
    {
        replaceFile(path, [&](QFileDevice& file) { copy(source, 0, source.size(), file); });
    }

    void write(const Model& model, const WeightsFile& weights, const QString& path)
    {
        replaceFile(path, [&](QFileDevice& file) {
            std::shared_ptr<const ByteSource> source;
            std::string location;
            for (const WeightsFile::Part& part : weights.parts()) {
                const ExternalData& external = *part.source.external;
                if (std::exchange(location, external.location) != external.location)
                    source = openExternal(model, part.source);
                file.write(QByteArray(static_cast<qint64>(part.offset) - file.pos(), '\0'));
                copy(*source, external.offset, part.length, file);
            }
        });
    }
};

} // namespace

ModelFileWriter::ModelFileWriter(const Model& model, const fs::path& target, WeightSharing sharing,
    const PathFilter& isProtected, const Progress& progress)
    : m_model(model), m_sharing(sharing), m_target(placeOfTarget(target, !externalLocations(model).empty())),
      m_staging(spelled(m_target.parent_path() / ".scopelens-XXXXXX"))
{
    checkModelTarget(target, isProtected);
    if (!m_staging.isValid())
        throw unwritable(m_staging.errorString());
    try {
        for (const std::string& location : externalLocations(model))
            requireUnchanged(model, location);
        if (sharing == WeightSharing::Share)
            stageWithSharedWeights(progress);
        else
            stageWithOwnWeights(isProtected, progress);
    } catch (const Error& refusal) {
        if (refusal.code != Error::Code::Unreadable)
            throw;
        throw Error(refusal.code, "No copy was written. " + refusal.cause, QString::fromStdString(model.path));
    }
    if (std::error_code ignored; fs::is_symlink(m_target, ignored))
        m_remarks.append("It takes the place of a link, so that a runtime finds the weights beside it. The file that "
                         "the link led to is as it was.");
}

/// The name of the target with this ending, and with a number where that is taken.
std::string ModelFileWriter::freeName(const std::string& ending, const PathFilter& isProtected) const
{
    for (int number = 0;; ++number) {
        fs::path place = m_target;
        place += (number > 0 ? '.' + std::to_string(number) : std::string()) + '.' + ending;
        if (std::error_code ignored; !fs::exists(fs::symlink_status(place, ignored)) && !isProtected(place))
            return place.filename().string();
    }
}

void ModelFileWriter::stageWithOwnWeights(const PathFilter& isProtected, const Progress& progress)
{
    WeightsFile weights(m_model, [&](const std::string& ending) { return freeName(ending, isProtected); });
    const auto bytes = splice(m_model.source->slim, *m_model.source, [&](onnx::TensorProto& tensor, const TensorSpan&) {
        weights.take(tensor);
        return true;
    });
    Streamer streamer{progress, bytes->size() + weights.size()};
    if (!weights.parts().empty()) {
        m_dataName = weights.name();
        streamer.write(m_model, weights, m_staging.filePath(spelled(m_dataName)));
        const std::string usual = m_target.filename().string() + ".data";
        m_remarks.append("Its weights are in " + plainText(m_dataName) + " beside it"
            + (m_dataName == usual ? QString() : ", since " + plainText(usual) + " may be another model's") + u'.');
    }
    streamer.write(*bytes, m_staging.filePath(stagedName));
    if (!weights.absent().empty()) {
        const auto& [theirs, ours] = *weights.absent().begin();
        m_remarks.append("The weights in " + firstOfFiles(theirs, weights.absent().size())
            + " could not be read, so the copy lacks them too. It looks for them in "
            + firstOfFiles(ours, weights.absent().size()) + u'.');
    }
}

void ModelFileWriter::stageWithSharedWeights(const Progress& progress)
{
    const ModelSource& source = *m_model.source;
    if (const std::set<std::string> shared = externalLocations(m_model); !shared.empty()) {
        std::error_code ignored;
        if (source.archive || !fs::equivalent(nativePath(source.folder), m_target.parent_path(), ignored))
            throw unwritable("A runtime looks for weights beside the model, so only a copy in the original's folder "
                             "can share them.");
        m_remarks.append("It shares the original's weights in " + firstOfFiles(*shared.begin(), shared.size())
            + ", and changes when they do.");
    }
    const auto bytes = splice(source.slim, source);
    Streamer{progress, bytes->size()}.write(*bytes, m_staging.filePath(stagedName));
}

std::shared_ptr<const Model> ModelFileWriter::readBack(const Progress& progress) const
{
    const QString staged = m_staging.filePath(stagedName);
    try {
        return m_sharing == WeightSharing::Share
            ? readInPlaceOf(m_model, std::make_shared<ByteSource>(staged), progress)
            : readModel(staged, {.progress = progress});
    } catch (const Error& refusal) {
        // The staged file's path would mean nothing to the user.
        throw unwritable("It could not be read back. " + refusal.cause);
    }
}

QStringList ModelFileWriter::commit()
{
    const fs::path staging = m_staging.path().toStdString();
    const fs::path data = m_target.parent_path() / m_dataName;
    std::error_code error;
    const fs::perms withheld = withheldPermissions(m_model, m_target);
    for (const fs::directory_entry& file : fs::directory_iterator(staging, error))
        fs::permissions(file, withheld, fs::perm_options::remove, error); // Some file systems have no modes.
    // QFile never renames over a file, even one that has appeared only now.
    if (QFile staged(staging / m_dataName); !m_dataName.empty() && !staged.rename(data))
        throw unwritable(plainText(m_dataName) + ": " + staged.errorString());
    fs::rename(staging / stagedName, m_target, error);
    if (error) {
        if (!m_dataName.empty())
            QFile::remove(data);
        throw unwritable(QString::fromStdString(error.message()));
    }
    return m_remarks;
}

} // namespace scopelens
