#include "model/explain/explain.h"

#include "model/analysis/tracing/conditions.h"
#include "model/explain/matching.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include "model/explain/causes_behind.h"
#include <algorithm>
#include <set>

namespace scopelens {
namespace {

constexpr std::size_t mostMatches = 20;
constexpr std::size_t mostOperands = 8;

QStringList operandsOf(const Report& report, NodeId node)
{
    QStringList operands;
    for (std::size_t slot = 0; node && slot < std::min(report.model()[node].inputs.size(), mostOperands); ++slot) {
        const ValueId value = report.names().operand(node, slot);
        if (!value)
            continue;
        const Type& type = report.types[value].type;
        const std::string known = report.inference.at(value).value.text();
        operands.append(briefName(report.model()[value].name) + ": " + (type.known() ? typeName(type) : "unknown")
            + (known.empty() ? QString() : " = " + plainText(known)));
    }
    return operands;
}

/// The branch around `scope` whose sibling lies around `other`; none where the two do not part at an If.
ScopeId branchApartFrom(const Model& model, ScopeId scope, ScopeId other)
{
    while (scope && other && model[scope].parent != model[other].parent) {
        ScopeId& deeper = model[scope].depth > model[other].depth ? scope : other;
        deeper = model[deeper].parent;
    }
    const NodeId owner = scope && other && scope != other ? model[scope].owner : NodeId();
    return owner && owner == model[other].owner && model[owner].is("If") ? scope : ScopeId();
}

Text ambiguityOf(const Report& report, const Match& match, std::span<const Match> all)
{
    const Model& model = report.model();
    const auto nameAt = [&](const Place& place) {
        return place.node ? std::pair(model[place.node].name, model[place.node].opType)
                          : std::pair(std::string_view(place.name), std::string_view());
    };
    for (const Match& other : all) {
        const ScopeId branch = nameAt(other.place) == nameAt(match.place)
            ? branchApartFrom(model, match.place.scope, other.place.scope)
            : ScopeId();
        if (!branch)
            continue;
        const NodeId owner = model[branch].owner;
        return Text("The name fits both branches of If %1. This one runs where %2 is %3%4.")
            .arg(Text::name(briefNodeLabel(model, owner).toStdString()),
                Text::name(conditionOf(*report.resolved, owner, {.briefNames = true}).text().toStdString()),
                model[branch].attribute == "then_branch" ? "true" : "false",
                report.inference.isReachable(branch) ? "" : ", which it never is");
    }
    return {};
}

/// The rules of TensorRT are no findings unless they are asked for.
std::vector<Match> tensorRtMatches(const Report& report)
{
    Checker checker = report.checker();
    checker.findings.clear();
    checkForTensorRt(checker);
    std::vector<Match> matches;
    for (const Finding& finding : checker.findings) {
        if (!finding.place.node && !finding.related.empty() && report.model()[finding.place.scope].owner)
            matches.push_back({.place = finding.place, .description = finding.message.brief(), .advice = finding.fix});
    }
    return matches;
}

/// Tools stumble over an absent function in many ways, and blame the nodes around it.
void putAbsentFunctionFirst(const Report& report, std::vector<Match>& matches)
{
    const Model& model = report.model();
    for (std::size_t index = 0; !matches.empty() && index < report.findings.size(); ++index) {
        const Finding& finding = report.findings[index];
        for (NodeId node = finding.code == code::unknownFunction.name ? finding.place.node : NodeId(); node;
            node = model[model[node].scope].owner) {
            const NodeId blamed = matches.front().place.node;
            if (node == blamed
                || (blamed && model[blamed].callee && model[blamed].callee == model[model[node].scope].function)) {
                matches.insert(matches.begin(), {finding.place, index, finding.message.brief()});
                return;
            }
        }
    }
}

std::vector<Match> matchesFor(const Report& report, const RuntimeNames& names, const ErrorMessage& message)
{
    std::vector<Match> matches =
        contains(message.codes, &code::tensorRtLimit) ? tensorRtMatches(report) : std::vector<Match>();
    if (matches.empty())
        matches = rankMatches(report, names, message);
    if (matches.empty())
        matches = candidatesFor(report, message);
    putAbsentFunctionFirst(report, matches);
    return matches;
}

} // namespace

std::vector<Match> explain(const Report& report, std::string_view message)
{
    const RuntimeNames names(report.model());
    std::vector<Match> matches;
    std::set<std::pair<Element, std::optional<std::size_t>>> seen;
    for (const ErrorMessage& parsed : parseErrorMessages(message)) {
        for (Match& match : matchesFor(report, names, parsed)) {
            if (matches.size() < mostMatches && seen.emplace(match.place.element, match.finding).second)
                addCauses(report, parsed, matches.emplace_back(std::move(match)));
        }
    }
    for (Match& match : matches) {
        match.operands = operandsOf(report, match.place.node);
        match.ambiguity = ambiguityOf(report, match, matches);
    }
    return matches;
}

} // namespace scopelens
