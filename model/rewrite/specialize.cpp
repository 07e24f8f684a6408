#include "model/rewrite/specialize.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "model/rewrite/copy.h"
#include "model/rewrite/folded_ifs.h"

#include "model/analysis/tracing/trace.h"
#include "model/rewrite/obstacles.h"
#include <algorithm>
#include <set>

namespace scopelens {

namespace {

std::vector<NodeId> ifsOf(const Report& report)
{
    return filtered(controlFlowOf(report.model()), [&](NodeId node) { return report.model()[node].is("If"); });
}

/// The names that several axes of the inputs share, and that the shapes in an If's branches are made of.
void addSharedNames(const Report& report, NodeId id, std::set<std::string>& names)
{
    const Model& model = report.model();
    std::map<std::string, int> uses;
    for (const ValueId input : model[Model::main].inputs) {
        for (const Dimension& axis : model[input].declared.dimensions())
            uses[axis.symbol] += axis.symbol.empty() ? 0 : 1;
    }
    for (const ValueId value : neededValues(model, report.names(), id)) {
        for (const Dimension& axis : report.types[value].type.dimensions()) {
            for (const auto& [name, count] : uses) {
                if (count > 1 && (axis.symbol == name || axis.kind == Dimension::Symbol::Formula))
                    names.insert(name);
            }
        }
    }
}

/// Empty where the copy always holds.
Texts conditionsOf(const Report& original, bool unrolls, std::set<std::string> names = {})
{
    const FoldedIfs folding(original);
    for (const NodeId node : controlFlowOf(original.model())) {
        if (!folding.keeps(node) || !(folding.branchFor(node) || (unrolls && original.inference.verdictOf(node))))
            continue;
        const std::vector<std::string>& equal = original.inference.verdictOf(node)->equalDimensions;
        names.insert(equal.begin(), equal.end());
    }
    Texts conditions(original.assumed.empty() ? 0 : 1, original.assumed.text());
    if (!names.empty())
        conditions.append(equalDimensionsText(std::vector(names.begin(), names.end())));
    return conditions.isEmpty() ? conditions : Texts{"The copy holds only if " + conditions.join(", and ") + u'.'};
}

Texts summaryOfSpecializing(const Report& original, const Report& copy)
{
    const std::vector<NodeId> remaining = ifsOf(copy);
    Texts lines = conditionsOf(original, false);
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
        const Inference::Verdict* verdict = copy.inference.verdictOf(id);
        lines.append(Text("If %1 (%2) remains; it %3.")
                .arg(conditionOf(*copy.resolved, id, {.longest = 60, .briefNames = true}).text(),
                    placePath(copy.model(), copy.model()[id].scope, id),
                    dependenceText(verdict ? verdict->dependsOn : Dependence::Data)));
    }
    return lines;
}

/// The outermost that can go now. What lies inside them is better known once they have.
std::vector<Edit> nextToFlatten(const Report& report)
{
    const Model& model = report.model();
    std::vector<Edit> edits;
    std::set<NodeId> taken;
    auto nodes = static_cast<double>(model.nodes.size());
    for (const NodeId id : controlFlowOf(model)) {
        ScopeId around = model[id].scope;
        while (model[around].owner && !taken.contains(model[around].owner))
            around = model[around].parent;
        if (model[around].owner || !obstacleToFlattening(report, id).isEmpty())
            continue;
        taken.insert(id);
        edits.emplace_back(edit::Flatten{id});
        const std::int64_t count = model[id].is("If") ? 1 : report.inference.verdictOf(id)->iterations.size.value_or(0);
        nodes += static_cast<double>(count - 1) * static_cast<double>(nodesWithin(model, model[id].bodies.front()) + 1);
        if (count > 1 && nodes > static_cast<double>(mostFlatNodes))
            throw noCopy(model,
                Text("No copy was written: unrolling the %1 of %2 would pass the limit of %3.")
                    .arg(counted(count, "iteration"), nodeText(model, id), counted(mostFlatNodes, "node")));
    }
    return edits;
}

Texts summaryOfFlattening(const Report& original, const Report& copy, const std::set<std::string>& equalNames)
{
    const Model& model = copy.model();
    const std::vector<NodeId> remaining = controlFlowOf(model);
    Texts lines = conditionsOf(original, true, equalNames);
    lines.append(Text("Ifs, Loops and Scans %1 → %2, nodes %3 → %4.")
            .arg(grouped(controlFlowOf(original.model()).size()), grouped(remaining.size()),
                grouped(original.model().nodes.size()), grouped(model.nodes.size())));
    for (const NodeId id : remaining)
        lines.append(Text("%1 (%2) remains: %3.")
                .arg(nodeText(model, id), placePath(model, model[id].scope, id), obstacleToFlattening(copy, id)));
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

Copy flattenModel(std::shared_ptr<const Report> original, const CopyOptions& options)
{
    Copy copy = specializeModel(std::move(original), options);
    std::set<std::string> equalNames;
    for (std::vector<Edit> edits; !(edits = nextToFlatten(*copy.report)).empty();) {
        for (const Edit& each : edits) {
            if (const auto [node] = std::get<edit::Flatten>(each); copy.report->model()[node].is("If"))
                addSharedNames(*copy.report, node, equalNames);
        }
        extendCopy(copy, edits, options);
        extendCopy(copy, std::array{Edit(edit::FoldIfs())}, options);
    }
    requireNoAddedFault(copy);
    copy.summary = summaryOfFlattening(*copy.original, *copy.report, equalNames);
    return copy;
}

} // namespace scopelens
