#include "model/onnx/reader.h"

#include "model/onnx/convert.h"
#include "model/onnx/forms/ort_form.h"
#include "model/onnx/forms/unpack.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/wire.h"
#include "model/support/files.h"

#include <QFileInfo>

#include <set>

namespace scopelens {
namespace {

constexpr std::int64_t newestIrVersion = 13;

/// The part of `whole` between two fractions.
Progress stage(const Progress& whole, double from, double to)
{
    return {whole.stop, [&whole, from, to](double fraction) { whole.report(from + fraction * (to - from)); }};
}

void collectUnknownElements(const Type& type, std::set<ElementType>& unknown)
{
    if (type.element > newestElement || type.element < ElementType::Undefined)
        unknown.insert(type.element);
    for (const Type& inner : type.contents)
        collectUnknownElements(inner, unknown);
}

void addNotices(Model& model, Root root)
{
    if (root == Root::Graph)
        model.notices.emplace_back("This file is a bare graph, so it has no IR version and imports no opsets.");
    else if (root == Root::Function)
        model.notices.emplace_back("This file is a bare function, so its main graph is empty.");
    else if (model.opsets.empty() && model.irVersion >= 3)
        model.notices.emplace_back("The model imports no opsets. They follow the graph, so the file may be truncated.");

    if (model.irVersion > newestIrVersion) {
        model.notices.push_back("The model's IR version, " + std::to_string(model.irVersion) + ", is newer than the "
            + std::to_string(newestIrVersion) + " that Scopelens knows. Whatever was added since is not shown.");
    }
    std::set<ElementType> unknown;
    for (const TensorRef& tensor : model.tensors)
        collectUnknownElements(tensor.type, unknown);
    for (const Value& value : model.values)
        collectUnknownElements(value.declared, unknown);
    std::string names;
    for (const ElementType element : unknown)
        names += (names.empty() ? "" : ", ") + elementName(element);
    if (!names.empty())
        model.notices.push_back(
            "Element types that are newer than Scopelens are shown by number: " + excerpt(names) + ".");
}

Skim skimOrRefuse(const ByteSource& bytes, Root root, const Progress& progress)
{
    try {
        return skim(bytes, root, progress);
    } catch (const WireError& error) {
        const std::uint64_t needed = error.position + (error.overrun ? error.overrun->length() : 1);
        if (needed > bytes.size()) {
            throw unreadable("The file is truncated: it has " + counted(bytes.size(), "byte").toStdString()
                + " of at least " + counted(needed, "byte").toStdString() + ". Download or export it again.");
        }
        throw unreadable("The file is damaged after " + counted(error.position, "byte").toStdString()
            + ". Download or export it again.");
    }
}

/// With an `original`, the model has that one's external data.
template <class Open>
std::shared_ptr<const Model> read(
    const QString& path, const ReadOptions& options, Open open, const Model* original = nullptr)
{
    try {
        options.progress.report(0);
        auto model = std::make_shared<Model>();
        auto source = std::make_shared<ModelSource>();
        source->folder = QFileInfo(path).absolutePath();
        auto [root, runtimeNodes] = open(*source, model->notices);
        Skim skimmed = skimOrRefuse(*source->bytes, root, stage(options.progress, 0, 0.3));
        source->slim = std::move(skimmed.slim);
        source->spans = std::move(skimmed.spans);
        convert(skimmed, *model, *source, stage(options.progress, 0.3, 1));
        if (root == Root::Model && !skimmed.hasGraph && model->functions.empty())
            throw unreadable("The model has no graph, so it is probably truncated. Download or export it again.");
        if (runtimeNodes) {
            model->runtimeNodes = runtimeNodesOf(*model, std::move(*runtimeNodes));
            model->dialect = Dialect::Ort;
        }
        addNotices(*model, root);
        if (original)
            source->externalFiles = original->source->externalFiles;
        else
            stampExternalFiles(*model, *source);
        model->path = path.toStdString();
        model->member = source->member.toStdString();
        model->source = std::move(source);
        options.progress.report(1);
        return model;
    } catch (const Error& refusal) {
        throw refusal.about(path);
    } catch (const std::bad_alloc&) {
        throw unreadable(
            "There is not enough memory to read this model. Close other programs, or extract a part of it.")
            .about(path);
    }
}

} // namespace

std::shared_ptr<const Model> readModel(const QString& path, const ReadOptions& options)
{
    return read(path, options, [&](ModelSource& source, std::vector<std::string>& notices) {
        source.bytes = std::make_shared<ByteSource>(path);
        std::error_code ignored;
        if (const auto file = std::filesystem::status(nativePath(path), ignored); is_regular_file(file))
            source.permissions = file.permissions();
        return unpack(source, path, options, notices);
    });
}

std::shared_ptr<const Model> readModelBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    return read(path, options, [&](ModelSource& source, std::vector<std::string>& notices) {
        source.bytes = std::make_shared<ByteSource>(std::move(bytes));
        return unpack(source, path, options, notices);
    });
}

std::shared_ptr<const Model> readInPlaceOf(
    const Model& original, std::shared_ptr<const ByteSource> bytes, const Progress& progress)
{
    return read(
        QString::fromStdString(original.path), {.progress = progress},
        [&](ModelSource& source, std::vector<std::string>&) {
            source.bytes = std::move(bytes);
            source.folder = original.source->folder;
            source.archive = original.source->archive;
            source.permissions = original.source->permissions;
            return Unpacked();
        },
        &original);
}

} // namespace scopelens
