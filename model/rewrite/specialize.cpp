#include "model/rewrite/specialize.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "model/rewrite/edits.h"
#include "model/rewrite/folded_ifs.h"

#include <algorithm>
#include <set>

namespace scopelens {

namespace {

Texts summaryOfSpecializing(const Report& original, const Report& copy)
{
    const auto ifsOf = [](const Report& report) {
        std::vector<NodeId> ifs = conditionalOwners(*report.resolved);
        std::erase_if(ifs, [&](NodeId node) { return !report.model()[node].is("If"); });
        return ifs;
    };
    const std::vector<NodeId> remaining = ifsOf(copy);
    Texts lines;
    std::set<std::string> names;
    const FoldedIfs folding(original);
    for (const NodeId node : ifsOf(original)) {
        if (!folding.keeps(node) || !folding.branchFor(node))
            continue;
        const std::vector<std::string>& equal = original.inference.verdictOf(node)->equalDimensions;
        names.insert(equal.begin(), equal.end());
    }
    Texts conditions(original.assumed.empty() ? 0 : 1, original.assumed.text());
    if (!names.empty())
        conditions.append(equalDimensionsText(std::vector(names.begin(), names.end())));
    if (!conditions.isEmpty())
        lines.append("The copy holds only if " + conditions.join(", and ") + u'.');
    lines.append(Text("Ifs %1 → %2, nodes %3 → %4.")
            .arg(grouped(ifsOf(original).size()), grouped(remaining.size()), grouped(original.model().nodes.size()),
                grouped(copy.model().nodes.size())));
    const auto waitsForShapes = [&](NodeId id) {
        const Inference::Verdict* verdict = copy.inference.verdictOf(id);
        return verdict && verdict->dependsOn == Dependence::Shapes;
    };
    if (std::ranges::any_of(remaining, waitsForShapes))
        lines.append("Assuming the shapes of the inputs may decide more.");
    for (const NodeId id : remaining) {
        const Node& node = copy.model()[id];
        const Inference::Verdict* verdict = copy.inference.verdictOf(id);
        lines.append(Text("If %1 (%2:%3) remains; it %4.")
                .arg(conditionOf(*copy.resolved, id, {.longest = 60, .briefNames = true}).text(),
                    plainText(scopePath(copy.model(), node.scope)), QString::number(node.position),
                    dependenceText(verdict ? verdict->dependsOn : Dependence::Data)));
    }
    return lines;
}

} // namespace

Copy specializeModel(std::shared_ptr<const Report> original, const CopyOptions& options)
{

    if (const auto failures = shapeFailures(original->findings);
        !original->assumed.empty() && !failures.empty() && failures.front()->severity == Severity::Error)
        throw noCopy(original->model(),
            "No copy was written, since it could not run under these assumptions: "
                + failures.front()->message.brief());
    Copy copy = applyEdits(std::move(original), std::array{Edit(edit::FoldIfs())}, options);
    requireNoAddedFault(copy);
    copy.summary = summaryOfSpecializing(*copy.original, *copy.report);
    return copy;
}

} // namespace scopelens
