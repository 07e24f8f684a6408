#include "model/checks/checks.h"

#include "model/checks/checker.h"

#include <algorithm>

namespace scopelens {
namespace {

/// Reads are numbered in file order, so the first read at or after a place says where it stands.
ReadId positionOf(const Structure& structure, const Place& place)
{
    if (const auto* read = std::get_if<ReadId>(&place.subject))
        return *read;
    if (place.node)
        return structure.names.input(place.node, 0);
    const auto& nodes = structure.model[place.scope].nodes;
    return nodes.empty() ? structure.names.output(place.scope, 0) : structure.names.input(nodes.front(), 0);
}

} // namespace

std::vector<Finding> runChecks(
    const Structure& structure, const Types& types, const Inference* inference, const Progress& progress)
{
    Checker checker{structure, types, inference};
    for (const auto family :
        {checkDefinitions, checkUnresolvedReads, checkOrder, checkBindings, checkTypes, checkFunctions, checkWeights}) {
        progress.checkpoint();
        family(checker);
    }
    std::ranges::stable_sort(
        checker.findings, {}, [&](const Finding& finding) { return positionOf(structure, finding.place); });
    return std::move(checker.findings);
}

} // namespace scopelens
