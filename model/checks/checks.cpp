#include "model/checks/checks.h"

#include "model/checks/checker.h"
#include "model/onnx/schemas.h"

#include <algorithm>

namespace scopelens {
namespace {

ReadId positionInFile(const Checker& checker, const Place& place)
{
    if (const auto* read = std::get_if<ReadId>(&place.element))
        return *read;
    return place.node ? checker.names.input(place.node, 0) : checker.names.startOf(place.scope);
}

} // namespace

std::vector<Finding> runChecks(const ResolvedModel& resolved, const Types& types, const Inference& inference,
    const AssumedInputs& assumed, const Progress& progress)
{
    Checker checker{resolved, types, inference, assumed};
    for (const auto family : {checkDefinitions, checkUnresolvedReads, checkOrder, checkSignatures, checkBindings,
             checkOperators, checkControlFlow, checkTypes, checkShapes, checkOperands, checkInputSizes, checkFunctions,
             checkWeights, checkOrtFile, adjustToolVerdicts}) {
        progress.checkpoint();
        family(checker);
    }
    std::ranges::stable_sort(
        checker.findings, {}, [&](const Finding& finding) { return positionInFile(checker, finding.place); });
    return std::move(checker.findings);
}

QString unjudgedText(const Model& model)
{
    if (model.isGlow())
        return QStringLiteral("The operators are not judged, since Glow has its own.");
    std::map<std::pair<std::string_view, std::optional<std::int64_t>>, std::size_t> counts;
    for (const NodeId id : model.nodes.ids()) {
        if (!model[id].callee)
            ++counts[{model[id].domain, opsetOf(model, id)}];
    }
    QStringList parts;
    for (const auto& [import, count] : counts) {
        const auto& [domain, opset] = import;
        const auto highest = highestOpset(domain);
        if (highest && opset && *opset <= *highest)
            continue;
        const QString version = !highest ? QString() : opset ? "opset " + QString::number(*opset) : "an unknown opset";
        parts.append(
            counted(count, "node") + " of " + version + (highest && !domain.empty() ? " of " : "") + plainText(domain));
    }
    return parts.isEmpty() ? QString()
                           : QStringLiteral("Not judged against a schema, since ONNX %1 has none: %2.")
                                 .arg(plainText(onnxVersion()), listed(parts));
}

} // namespace scopelens
