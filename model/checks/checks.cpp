#include "model/checks/checks.h"

#include "model/checks/checker.h"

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
    for (const auto family : {checkDefinitions, checkUnresolvedReads, checkOrder, checkBindings, checkTypes,
             checkShapes, checkFunctions, checkWeights}) {
        progress.checkpoint();
        family(checker);
    }
    std::ranges::stable_sort(
        checker.findings, {}, [&](const Finding& finding) { return positionInFile(checker, finding.place); });
    return std::move(checker.findings);
}

} // namespace scopelens
