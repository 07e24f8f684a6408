#include "model/rewrite/copy.h"

#include "model/checks/codes.h"
#include "model/onnx/rules/onnx_checker.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/writer/draft.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"

#include <QSet>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

bool isFault(const Finding& finding)
{
    constexpr std::array ofShapes{code::shapeMismatch, code::declaredShape, code::stateChangesShape,
        code::branchShapeDiffers, code::badCondition, code::unshapedScanOutput};
    return finding.severity == Severity::Error
        || (finding.severity == Severity::Warning && std::ranges::count(ofShapes, finding.code, &Code::name) == 0);
}

/// A lost name is "not visible" only for as long as some other scope has it.
std::string_view kindOfFault(const Finding& finding)
{
    return finding.code == code::notVisible.name ? std::string_view(code::undefinedName.name) : finding.code;
}

CopyError cannotWrite(const Model& model, const fs::path& target, const WriteError& error)
{
    return {model, "Cannot write the copy " + plainText(target.string()) + ": " + error.what()};
}

/// Returns a remark where the checker cannot vouch for the copy.
QString requireCheckerToAgree(const Model& original, const Model& copy, const Progress& progress)
{
    const CheckerVerdict verdict = askOnnxChecker(copy, {}, progress);
    if (!verdict.asked)
        return QStringLiteral("ONNX's checker was not asked: the model is newer than it, or it did not run.");
    if (verdict.complaint.empty())
        return {};
    const QString complaint = plainText(QString::fromStdString(verdict.complaint).simplified().left(300).toStdString());
    if (const CheckerVerdict before = askOnnxChecker(original, {}, progress); before.asked && before.complaint.empty())
        throw CopyError(original, "No copy was written, since ONNX's checker would refuse it: " + complaint);
    return "ONNX's checker refuses the original, and still the copy: " + complaint;
}

} // namespace

CopyError::CopyError(const Model& model, const QString& cause)
    : runtime_error((plainText(model.path) + ": " + cause).toStdString())
{}

void requireCopyable(const Model& model)
{
    if (model.runtimeNodes)
        throw CopyError(model, "Scopelens writes no copy of an .ort file. Use the .onnx file that it was made from.");
}

std::shared_ptr<const Report> reportOnDraft(Draft& draft, const CopyOptions& options)
{
    return makeReport(std::make_shared<ResolvedModel>(draft.finish(options.progress), options.grouping),
        {.progress = options.progress});
}

std::vector<const Finding*> addedFaults(const Report& original, const Report& copy)
{
    std::map<std::string_view, int> excess;
    for (const Finding& finding : original.findings)
        excess[kindOfFault(finding)] -= finding.severity > Severity::Note ? 1 : 0;
    for (const Finding& finding : copy.findings)
        excess[kindOfFault(finding)] += isFault(finding) ? 1 : 0;
    std::vector<const Finding*> added;
    for (const Finding& finding : copy.findings) {
        if (isFault(finding) && excess[kindOfFault(finding)] > 0)
            added.push_back(&finding);
    }
    // Of a kind that has grown, those that are new come first.
    QSet<QString> old;
    for (const Finding& finding : added.empty() ? std::span<const Finding>() : original.findings)
        old.insert(finding.fullMessage);
    std::ranges::stable_partition(added, [&](const Finding* finding) { return !old.contains(finding->fullMessage); });
    return added;
}

void requireNoAddedFault(const Copy& copy)
{
    if (const auto added = addedFaults(*copy.original, *copy.report); !added.empty())
        throw CopyError(copy.original->model(),
            "No copy was written, since it would have a fault that the original lacks: " + added.front()->message);
}

void checkCopyTarget(const Model& original, const fs::path& target)
{
    requireCopyable(original);
    try {
        checkModelTarget(target, [&](const fs::path& file) { return holdsPartOf(original, file); });
    } catch (const WriteError& error) {
        throw cannotWrite(original, target, error);
    }
}

QStringList saveCopy(const Copy& copy, const fs::path& target, const SaveOptions& options)
{
    const Progress& progress = options.progress;
    const Model& original = copy.original->model();
    const auto isProtected = [&](const fs::path& file) {
        return holdsPartOf(original, file)
            || std::ranges::any_of(options.others, [&](const auto& model) { return holdsPartOf(*model, file); });
    };
    try {
        ModelFileWriter writer(copy.report->model(), target, options.weights, isProtected, progress);
        const Progress quiet{progress.stop};
        const auto written = std::make_shared<ResolvedModel>(writer.readBack(quiet), Grouping::PartitionsOnly);
        requireNoAddedFault({copy.original, makeReport(written, {.progress = quiet})});
        const QString doubt = requireCheckerToAgree(original, written->model, quiet);
        progress.report(1);
        return writer.commit() + QStringList(doubt.isEmpty() ? 0 : 1, doubt);
    } catch (const WriteError& error) {
        throw cannotWrite(original, target, error);
    }
}

} // namespace scopelens
