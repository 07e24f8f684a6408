#include "model/onnx/rules/onnx_checker.h"

#include "model/onnx/schemas.h"
#include "model/onnx/source.h"
#include "model/onnx/writer/splice.h"
#include "model/support/files.h"
#include "model/support/helper_process.h"

#include <QTemporaryDir>
#include <onnx/checker.h>

namespace scopelens {
namespace {

constexpr const char* standInName = "weights";

bool knowsVersionsOf(const Model& model)
{
    const auto isKnown = [](const OpsetImport& opset) {
        return opset.version <= highestOpset(opset.domain).value_or(INT64_MAX);
    };
    return model.irVersion <= onnxIrVersion() && std::ranges::all_of(model.opsets, isKnown)
        && std::ranges::all_of(
            model.functions, [&](const Function& function) { return std::ranges::all_of(function.opsets, isKnown); });
}

/// Of external data the checker asks only that its file is there.
bool pointAtStandIn(onnx::TensorProto& tensor, const TensorSpan& span)
{
    if (span.stripped || tensor.data_location() == onnx::TensorProto::EXTERNAL) {
        tensor.set_data_location(onnx::TensorProto::EXTERNAL);
        tensor.clear_external_data();
        onnx::StringStringEntryProto& entry = *tensor.add_external_data();
        entry.set_key("location");
        entry.set_value(standInName);
    }
    return false;
}

} // namespace

CheckerVerdict askOnnxChecker(const Model& model, const RuleOptions& options, const Progress& progress)
{
    constexpr int limitsPerModel = 10;
    const QTemporaryDir folder;
    if (!knowsVersionsOf(model) || !folder.isValid())
        return {};
    try {
        const auto bytes = splice(model.source->slim, *model.source, pointAtStandIn);
        const QString path = folder.filePath("model.onnx");
        replaceFile(folder.filePath(standInName), [](QIODevice&) {});
        replaceFile(path, [&](QIODevice& file) { file.write(QByteArray::fromStdString(bytes->head(bytes->size()))); });
        const std::string complaint =
            HelperProcess(options.helper)
                .ask<protocol::CheckAnswerT>(
                    protocol::CheckRequestT{.path = path.toStdString()}, limitsPerModel * options.limit, progress)
                .complaint;
        // The folder is gone by the time that anyone reads this.
        return {true, QString::fromStdString(complaint).remove(folder.path() + u'/').toStdString()};
    } catch (const std::runtime_error&) {
        return {};
    }
}

std::string runOnnxChecker(const std::string& path)
{
    try {
        onnx::checker::check_model(path);
        return std::string();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

} // namespace scopelens
