#include "model/onnx/forms/unpack.h"

#include "model/onnx/forms/archive.h"
#include "model/onnx/forms/binary_kinds.h"
#include "model/onnx/forms/ort_form.h"
#include "model/onnx/forms/text_forms.h"
#include "model/onnx/forms/text_scan.h"
#include "model/onnx/source.h"
#include "model/onnx/wire.h"

#include <QFileInfo>

#include <onnx/onnx_pb.h>

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::uint64_t sniffedBytes = 512;
constexpr int wrappers = 3;

bool isModelMember(const QString& name, std::string head)
{
    // macOS adds a "._" file of attributes for each real one.
    if (QFileInfo(name).fileName().startsWith("._"))
        return false;
    return name.endsWith(".onnx") || name.endsWith(".onnx.gz") || name.endsWith(".onnxtxt") || isOrt(head)
        || binaryRoot(ByteSource(head)) || startsLikeModelText(std::move(head));
}

Refusal noModelIn(const Archive& archive)
{
    const auto holds = [&](const char* ending) {
        return std::ranges::any_of(archive.sizes(), [&](const auto& member) { return member.first.endsWith(ending); });
    };
    if (holds("data.pkl") || holds("archive_format"))
        return notOnnx("a PyTorch checkpoint or program", remedies::pytorch);
    if (holds("saved_model.pb") || holds(".weights.h5"))
        return notOnnx("a TensorFlow or Keras model", remedies::tensorflow);
    return Refusal("The archive holds no ONNX model among its " + counted(archive.sizes().size(), "file").toStdString()
        + ". Check that it is the right download.");
}

QString chooseMember(const QStringList& models, const QString& path, const QString& wanted)
{
    if (models.contains(wanted))
        return wanted;
    if (models.size() == 1 && wanted.isEmpty())
        return models.front();
    std::string text = plainText(path.toStdString()).toStdString() + ": The archive holds "
        + (wanted.isEmpty() ? counted(static_cast<std::uint64_t>(models.size()), "model").toStdString()
                            : "no model called `" + excerpt(wanted.toStdString()) + '`');
    throw SeveralModelsError(text + ". Choose one of: " + excerpt(models.join(", ").toStdString(), 2000), models);
}

/// Returns the member's name.
QString openArchive(ModelSource& source, const QString& path, const ReadOptions& options)
{
    QStringList models;
    const auto judge = [&](const QString& name, std::string head) {
        if (isModelMember(name, std::move(head)))
            models += name;
    };
    source.archive = std::make_shared<Archive>(source.bytes, judge, options.progress);
    if (models.isEmpty())
        throw noModelIn(*source.archive);
    QString member = chooseMember(models, path, options.member);
    source.bytes = std::make_shared<ByteSource>(source.archive->extract(member, options.progress));
    source.folder = QFileInfo(member).path();
    if (models.size() > 1)
        source.member = member;
    return member;
}

/// Glow's zip keeps each initializer in a file of its own. Appended as a second graph, protobuf merges them in.
void addGlowWeights(ModelSource& source, const Progress& progress)
{
    const QString prefix = source.folder + "/weight_";
    const auto weights =
        source.archive->extract([&](const QString& name) { return name.startsWith(prefix); }, progress);
    std::string bytes = source.bytes->head(source.bytes->size());
    for (const std::string& weight : weights) {
        std::string initializer;
        appendField(initializer, {onnx::GraphProto::kInitializerFieldNumber, WireType::Bytes, weight.size()});
        appendField(bytes, {onnx::ModelProto::kGraphFieldNumber, WireType::Bytes, initializer.size() + weight.size()});
        bytes.append(initializer).append(weight);
    }
    source.bytes = std::make_shared<ByteSource>(std::move(bytes));
}

Root toBinary(ModelSource& source, const QString& name, std::vector<std::string>& notices, const Progress& progress)
{
    const ByteSource& bytes = *source.bytes;
    if (bytes.size() == 0)
        throw Refusal("The file is empty. Download or export the model again.");
    const bool text = isText(bytes.head(sniffedBytes));
    if (bytes.size() > limits::binaryBytes && !text) {
        if (!binaryRoot(ByteSource(bytes.head(Archive::headBytes))))
            throw binaryRefusal(ByteSource(bytes.head(Archive::headBytes)), name);
        throw Refusal("The file is larger than protobuf's limit of 2 GiB. Save the model with external data.");
    }
    // Binary can begin with a long run of readable bytes, but sooner or later holds one that text cannot.
    if (!text || !startsLikeModelText(bytes.head(Archive::headBytes))) {
        if (const auto root = bytes.size() <= limits::binaryBytes ? binaryRoot(bytes) : std::nullopt)
            return *root;
    }
    if (!text)
        throw binaryRefusal(bytes, name);
    if (bytes.size() > limits::textBytes)
        throw Refusal("The text is larger than the limit of 512 MiB. Save the model in binary form.");
    BinaryForm binary = textToBinary(bytes.head(bytes.size()), notices, progress);
    source.bytes = std::make_shared<ByteSource>(std::move(binary.bytes));
    return binary.root;
}

} // namespace

Unpacked unpack(ModelSource& source, const QString& path, const ReadOptions& options, std::vector<std::string>& notices)
{
    QString member;
    try {
        for (int layer = 0;; ++layer) {
            const std::string head = source.bytes->head(sniffedBytes);
            if (!isGzip(head) && !Archive::isArchive(head))
                break;
            if (layer == wrappers)
                throw Refusal("This is packed too many times over. Unpack it yourself and open the result.");
            if (isGzip(head))
                source.bytes = std::make_shared<ByteSource>(gunzip(*source.bytes, options.progress));
            else
                member = openArchive(source, path, options);
        }
        std::optional<std::vector<RuntimeNode>> runtimeNodes;
        if (isOrt(source.bytes->head(sniffedBytes))) {
            OrtForm form = translateOrt(*source.bytes, options.progress);
            source.bytes = std::make_shared<ByteSource>(std::move(form.bytes));
            runtimeNodes = std::move(form.nodes);
        }
        const Root root =
            runtimeNodes ? Root::Model : toBinary(source, member.isEmpty() ? path : member, notices, options.progress);
        if (root == Root::Model && member.endsWith("/model")
            && source.archive->sizes().contains(source.folder + "/weights"))
            addGlowWeights(source, options.progress);
        if (!member.isEmpty())
            notices.push_back("This is `" + excerpt(member.toStdString()) + "` from the archive.");
        return {root, std::move(runtimeNodes)};
    } catch (const Refusal& refusal) {
        throw Refusal((member.isEmpty() ? "" : excerpt(member.toStdString()) + ": ") + refusal.what());
    }
}

} // namespace scopelens
