#include "model/onnx/forms/unpack.h"

#include "model/onnx/forms/archive.h"
#include "model/onnx/forms/binary_kinds.h"
#include "model/onnx/forms/ort_form.h"
#include "model/onnx/forms/text_forms.h"
#include "model/onnx/forms/text_scan.h"
#include "model/onnx/source.h"
#include "model/onnx/wire.h"

#include <onnx/onnx_pb.h>

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::uint64_t sniffedBytes = 512;
constexpr int wrappers = 3;

bool isPacked(std::string_view head)
{
    return isGzip(head) || Archive::isArchive(head);
}

Archive::Content contentOf(const QString& name, std::string head)
{
    // macOS adds a "._" file of attributes for each real one.
    if (name.section(u'/', -1).startsWith("._"))
        return Archive::Content::Other;
    const bool packed = isPacked(head);
    if (name.endsWith(".onnx") || name.endsWith(".onnx.gz") || name.endsWith(".onnxtxt") || isOrt(head)
        || binaryRoot(ByteSource(head)) || startsLikeModelText(std::move(head)))
        return Archive::Content::Model;
    return packed ? Archive::Content::Packed : Archive::Content::Other;
}

/// Each once, however many links it has; under the name of a link only where that says more, as in a download cache.
QStringList membersWith(const Archive& archive, Archive::Content content)
{
    std::map<std::uint64_t, std::pair<int, QString>> best;
    for (const auto& [name, member] : archive.members()) {
        const int rank = (name.section(u'/', -1).contains(u'.') ? 0 : 2) + (member.isLink ? 1 : 0);
        if (member.content == content && (!best.contains(member.entry) || rank < best[member.entry].first))
            best[member.entry] = {rank, name};
    }
    return transformed<QStringList>(best, [](const auto& entry) { return entry.second.second; });
}

/// Looks into the packed members, such as a model beside its logs.
QStringList membersThatHoldModels(const Archive& archive, bool mayBeNone, const Progress& progress)
{
    constexpr qsizetype mostTried = 16;
    QStringList packed = membersWith(archive, Archive::Content::Packed);
    QStringList refused;
    const auto holdsNone = [&](const QString& name) {
        try {
            auto bytes = archive.extract(name, progress);
            if (isGzip(bytes->head(sniffedBytes)))
                bytes = std::make_shared<ByteSource>(gunzip(*bytes, progress));
            if (!Archive::isArchive(bytes->head(sniffedBytes)))
                return contentOf({}, bytes->head(Archive::headBytes)) == Archive::Content::Other;
            const Archive inner(bytes, contentOf, progress);
            return std::ranges::all_of(
                inner.members(), [](const auto& member) { return member.second.content == Archive::Content::Other; });
        } catch (const Error&) {
            refused.append(name);
            return true;
        }
    };
    if ((mayBeNone || packed.size() > 1) && packed.size() <= mostTried)
        packed.removeIf(holdsNone);
    return packed.isEmpty() && !mayBeNone ? refused : packed;
}

Error noModelIn(const Archive& archive)
{
    const auto holds = [&](const char* ending) {
        return std::ranges::any_of(
            archive.members(), [&](const auto& member) { return member.first.endsWith(ending); });
    };
    if (holds("data.pkl") || holds("archive_format"))
        return notOnnx("a PyTorch checkpoint or program", remedies::pytorch);
    if (holds("saved_model.pb") || holds(".weights.h5"))
        return notOnnx("a TensorFlow or Keras model", remedies::tensorflow);
    return unreadable("The archive holds no ONNX model among its "
        + counted(archive.members().size(), "file").toStdString() + ". Check that it is the right download.");
}

/// A model in an inner archive is named by the whole way to it, such as "inner.zip/a.onnx". `taken` has the choices
/// that were made further out.
QString chooseMember(
    const QStringList& choices, const char* noun, const QString& taken, const QString& path, const QString& wanted)
{
    const QString rest = wanted.startsWith(taken) ? wanted.mid(taken.size()) : QString();
    for (const QString& choice : choices) {
        if (rest == choice || rest.startsWith(choice + u'/'))
            return choice;
    }
    if (choices.size() == 1 && rest.isEmpty())
        return choices.front();
    const auto models = transformed<QStringList>(choices, [&](const QString& choice) { return taken + choice; });
    throw Error(Error::Code::SeveralModels,
        "The archive holds "
            + (rest.isEmpty() ? counted(models.size(), noun)
                              : "no model called " + Text::name(excerpt(wanted.toStdString())))
            + ". Choose one of: " + QString::fromStdString(excerpt(models.join(", ").toStdString(), 2000)),
        path, models);
}

/// Returns the member's name.
QString openArchive(
    ModelSource& source, const QString& path, const ReadOptions& options, std::vector<std::string>& notices)
{
    source.archive = std::make_shared<Archive>(source.bytes, contentOf, options.progress);
    const Archive& archive = *source.archive;
    const QString taken = source.member.isEmpty() ? QString() : source.member + u'/';
    QStringList choices = membersWith(archive, Archive::Content::Model);
    const bool isWrapper = choices.isEmpty();
    const QStringList packed = membersThatHoldModels(archive, !isWrapper, options.progress);
    // The only model that lies open in the archive needs no choosing.
    if (choices.size() != 1
        || (options.member.startsWith(taken) && options.member != taken && options.member != taken + choices.front()))
        choices += packed;
    else if (!packed.isEmpty())
        notices.push_back("The archive may hold more models in " + excerpt(listed(packed).toStdString()) + ". --member "
            + excerpt((taken + packed.front()).toStdString()) + " opens that.");
    if (choices.isEmpty()) {
        archive.requireAllReadable();
        throw noModelIn(archive);
    }
    QString member = isWrapper && choices.size() == 1
        ? choices.front()
        : chooseMember(choices, isWrapper ? "packed file" : "model", taken, path, options.member);
    source.bytes = archive.extract(member, options.progress);
    source.folder = member.contains(u'/') ? member.section(u'/', 0, -2) : QStringLiteral(".");
    if (choices.size() > 1)
        source.member = taken + member;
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
        throw unreadable("The file is empty. Download or export the model again.");
    const bool text = isText(bytes.head(sniffedBytes));
    if (bytes.size() > limits::binaryBytes && !text) {
        if (const ByteSource head(bytes.head(Archive::headBytes)); !binaryRoot(head) && !mayBeModelHead(head))
            throw binaryRefusal(head, name);
        throw unreadable("The file is larger than protobuf's limit of 2 GiB. Save the model with external data.");
    }
    // Binary can begin with a long run of readable bytes, but sooner or later holds one that text cannot.
    if (!text || !startsLikeModelText(bytes.head(Archive::headBytes))) {
        if (const auto root = bytes.size() <= limits::binaryBytes ? binaryRoot(bytes) : std::nullopt)
            return *root;
    }
    if (!text)
        throw binaryRefusal(bytes, name);
    if (bytes.size() > limits::textBytes)
        throw unreadable("The text is larger than the limit of 512 MiB. Save the model in binary form.");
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
            if (!isPacked(head))
                break;
            if (layer == wrappers)
                throw unreadable("This is packed too many times over: the limit is " + std::to_string(wrappers)
                    + " layers. Unpack it yourself and open the result.");
            if (isGzip(head))
                source.bytes = std::make_shared<ByteSource>(gunzip(*source.bytes, options.progress));
            else
                member = openArchive(source, path, options, notices);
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
            && source.archive->members().contains(source.folder + "/weights"))
            addGlowWeights(source, options.progress);
        if (!member.isEmpty())
            notices.push_back("This is `" + excerpt(member.toStdString()) + "` from the archive.");
        return {root, std::move(runtimeNodes)};
    } catch (const Error& refusal) {
        if (member.isEmpty() || refusal.code == Error::Code::SeveralModels)
            throw;
        throw Error(refusal.code, QString::fromStdString(excerpt(member.toStdString())) + ": " + refusal.cause);
    }
}

} // namespace scopelens
