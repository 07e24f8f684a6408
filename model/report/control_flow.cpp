#include "model/report/control_flow.h"

#include "model/analysis/tracing/conditions.h"
#include "model/analysis/tracing/origins.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <array>

namespace scopelens {

std::vector<NodeId> conditionalOwners(const ResolvedModel& resolved)
{
    return filtered(resolved.model.nodes.ids(), [&](NodeId node) { return hasCondition(resolved, node); });
}

const char* dependenceName(Dependence dependence)
{
    // No assumption decides what differs by iteration.
    constexpr std::array names{"constant", "shapes", "inputs", "data", "data"};
    return names.at(static_cast<std::size_t>(dependence));
}

QString dependenceText(Dependence dependence)
{
    constexpr std::array words{"constants", "shapes", "small inputs", "the iteration", "data"};
    return QStringLiteral("depends on ") + words.at(static_cast<std::size_t>(dependence));
}

ValueId smallInputBehind(const ResolvedModel& resolved, NodeId owner, std::span<const NodeId> calls)
{
    const Model& model = resolved.model;
    const Node& node = model[owner];
    const bool isLoop = node.is("Loop");
    std::vector<ReadId> deciding;
    for (std::size_t slot = 0; slot < std::min<std::size_t>(node.inputs.size(), isLoop ? 2 : 1); ++slot)
        deciding.push_back(resolved.names.input(owner, slot));
    if (isLoop && !node.bodies.empty() && !model[node.bodies.front()].outputs.empty())
        deciding.push_back(resolved.names.output(node.bodies.front(), 0));
    for (const ReadId read : deciding) {
        const ValueId value = resolved.names[read].value;
        for (const ValueId input : value ? nearestOrigins(resolved, value, calls).inputs : std::vector<ValueId>()) {
            if (model[input].scope == Model::main && isSmallInput(model, input))
                return input;
        }
    }
    return {};
}

bool isDecided(const Inference::Verdict& verdict)
{
    return verdict.taken || verdict.iterations.size;
}

QString equalDimensionsText(std::span<const std::string> names)
{
    const auto texts = transformed<QStringList>(names, plainText);
    return "all dimensions named " + texts.join(" are equal, and all named ") + " are equal";
}

QString verdictText(const Report& report, NodeId owner, std::span<const NodeId> calls)
{
    const Inference::Verdict* verdict = report.inference.verdictOf(owner, calls);
    if (!report.inference.isReachable(report.model()[owner].scope, calls))
        return QStringLiteral("never reached");
    const QString proviso = verdict && !verdict->equalDimensions.empty()
        ? ", if " + equalDimensionsText(verdict->equalDimensions)
        : QString();
    if (verdict && verdict->taken)
        return "always takes " + scopeTitle(report.model(), verdict->taken) + proviso;
    if (verdict && verdict->iterations.size)
        return (*verdict->iterations.size > 0 ? "runs " + counted(*verdict->iterations.size, "time")
                                              : "never runs its body")
            + proviso;
    if (verdict && !verdict->iterations.symbol.empty())
        return "runs " + plainText(verdict->iterations.symbol) + " times";
    return QStringLiteral("not decided");
}

QString flowSummary(const Report& report, std::span<const NodeId> owners)
{
    if (owners.empty())
        return QStringLiteral("The model has no If or Loop.");
    std::array<std::size_t, 3> states{};
    for (const NodeId owner : owners) {
        const Inference::Verdict* verdict = report.inference.verdictOf(owner);
        ++states.at(!report.inference.isReachable(report.model()[owner].scope) ? 2
                : verdict && isDecided(*verdict)                               ? 0
                                                                               : 1);
    }
    QStringList kinds;
    for (const char* kind : {"If", "Loop"}) {
        if (const auto count =
                std::ranges::count_if(owners, [&](NodeId owner) { return report.model()[owner].is(kind); }))
            kinds.append(counted(count, kind));
    }
    constexpr std::array words{" decided", " not decided", " never reached"};
    QStringList parts;
    for (std::size_t state = 0; state < states.size(); ++state) {
        if (states.at(state) > 0)
            parts.append(grouped(states.at(state)) + words.at(state));
    }
    return kinds.join(" and ") + ": " + parts.join(", ") + u'.';
}

bool keepsShape(const Inference::Carried& carried)
{
    return carried.certain && carried.changingAxes.empty() && !carried.changesRank;
}

QString changeText(const Inference::Carried& carried)
{
    if (carried.changesRank)
        return QStringLiteral("changes its rank");
    const auto axes = transformed<QStringList>(carried.changingAxes, [](int axis) { return QString::number(axis); });
    if (!axes.isEmpty())
        return (axes.size() == 1 ? "changes on axis " : "changes on axes ") + axes.join(", ");
    return carried.certain ? "keeps its shape" : "may change its shape";
}

} // namespace scopelens
