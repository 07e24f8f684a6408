#include "model/rewrite/copy.h"

#include "model/checks/codes.h"
#include "model/onnx/rules/onnx_checker.h"
#include "model/onnx/tensors/external_data.h"
#include "model/support/plain_text.h"
#include <set>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

bool isFault(const Finding& finding)
{
    constexpr std::array ofShapes{code::shapeMismatch, code::declaredShape, code::stateChangesShape,
        code::branchShapeDiffers, code::badCondition, code::unshapedScanOutput, code::nonScalarOperand,
        code::bakedDimension};
    return finding.severity == Severity::Error
        || (finding.severity == Severity::Warning && !contains(ofShapes, finding.code, &Code::name));
}

/// A lost name is "not visible" only for as long as some other scope has it.
std::string_view kindOfFault(const Finding& finding)
{
    return finding.code == code::notVisible.name ? std::string_view(code::undefinedName.name) : finding.code;
}

Element siteOf(const Place& place)
{
    return place.node ? Element(place.node) : Element(place.scope);
}

/// What is gone, such as a folded branch, hands its place on to the scope around it.
Element siteInCopy(const Copy& copy, const Place& place)
{
    if (const NodeId node = copy.ids[place.node])
        return node;
    if (const auto* value = std::get_if<ValueId>(&place.element); value && copy.ids[*value])
        return copy.report->model()[copy.ids[*value]].scope;
    ScopeId scope = place.scope;
    while (scope && !copy.ids[scope])
        scope = copy.original->model()[scope].parent;
    return copy.ids[scope];
}

Error namingTarget(const Model& model, const fs::path& target, const Error& error)
{
    return error.code == Error::Code::Unwritable
        ? noCopy(model, "Cannot write the copy " + plainText(target.string()) + ": " + error.cause)
        : error;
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
        throw noCopy(original, "No copy was written, since ONNX's checker would refuse it: " + complaint);
    return "ONNX's checker refuses the original, and still the copy: " + complaint;
}

} // namespace

Error noCopy(const Model& model, const Text& cause)
{
    return {Error::Code::NoCopy, cause, QString::fromStdString(model.path)};
}

void requireCopyable(const Model& model)
{
    if (model.isOrt())
        throw noCopy(model, "Scopelens writes no copy of an .ort file. Use the .onnx file that it was made from.");
}

std::vector<const Finding*> addedFaults(const Copy& copy)
{
    // One finding may stand for several places, and an edit may change which of them comes first.
    std::set<std::pair<std::string_view, Element>> known;
    for (const Finding& finding : copy.original->findings) {
        if (finding.severity == Severity::Note)
            continue;
        known.emplace(kindOfFault(finding), siteInCopy(copy, finding.place));
        for (const Place& place : finding.related)
            known.emplace(kindOfFault(finding), siteInCopy(copy, place));
    }
    std::vector<const Finding*> added;
    for (const Finding& finding : copy.report->findings) {
        if (isFault(finding) && !known.contains({kindOfFault(finding), siteOf(finding.place)}))
            added.push_back(&finding);
    }
    return added;
}

void requireNoAddedFault(const Copy& copy)
{
    if (const auto added = addedFaults(copy); !added.empty())
        throw noCopy(copy.original->model(),
            "No copy was written, since it would have a fault that the original lacks: "
                + added.front()->message.brief());
}

void checkCopyTarget(const Model& original, const fs::path& target)
{
    requireCopyable(original);
    try {
        checkModelTarget(target, [&](const fs::path& file) { return holdsPartOf(original, file); });
    } catch (const Error& error) {
        throw namingTarget(original, target, error);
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
        const Progress stopOnly{progress.stop};
        const auto written = std::make_shared<ResolvedModel>(writer.readBack(stopOnly), Grouping::PartitionsOnly);
        requireNoAddedFault({copy.original, makeReport(written, {.progress = stopOnly}), copy.ids});
        const QString doubt = requireCheckerToAgree(original, written->model, stopOnly);
        progress.report(1);
        return writer.commit() + QStringList(doubt.isEmpty() ? 0 : 1, doubt);
    } catch (const Error& error) {
        throw namingTarget(original, target, error);
    }
}

} // namespace scopelens
