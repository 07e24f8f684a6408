#include "model/diff/change_log.h"

#include "model/checks/codes.h"

#include <algorithm>
#include <set>

namespace scopelens {

std::unordered_set<ValueId> misdeclaredValues(const Report& report)
{
    auto values =
        transformed<std::unordered_set<ValueId>>(report.inference.contradictions, &Inference::Contradiction::value);
    for (const auto& [owner, verdict] : report.inference.visits.front().verdicts) {
        for (const Inference::Carried& carried : verdict.carried) {
            if (changesDeclaredShape(report.model(), carried))
                values.insert(carried.input);
        }
    }
    return values;
}

std::vector<const Finding*> loneFindings(const Pairing& pairing, Side side, Both<const Report*> reports)
{
    std::set<std::tuple<std::string_view, ScopeId, NodeId>> places;
    std::set<std::pair<std::string_view, std::string_view>> names;
    for (const Finding& finding : reports[opposite(side)]->findings) {
        if (finding.severity == Severity::Note)
            continue;
        const Place& place = finding.place;
        places.emplace(finding.code, place.node ? ScopeId() : place.scope, place.node);
        names.emplace(finding.code, place.name);
    }

    std::vector<const Finding*> found;
    for (const Finding& finding : reports[side]->findings) {
        const Place& place = finding.place;
        const auto* read = std::get_if<ReadId>(&place.element);
        if (finding.severity == Severity::Note || (side == After && read && pairing.names(side)[*read].unresolved())
            || (!place.name.empty() && names.contains({finding.code, place.name})))
            continue;
        // An optimizer's fused operators are its purpose, and the list of changes has them.
        if (finding.code == code::unknownOperator.name && place.node
            && reports[side]->model()[place.node].has(Trait::RuntimesOwn))
            continue;
        if (!places.contains({finding.code, place.node ? ScopeId() : pairing.scopes.of(side, place.scope),
                pairing.nodes.of(side, place.node)}))
            found.push_back(&finding);
    }
    std::ranges::stable_sort(found, std::greater(), &Finding::severity);
    return found;
}

void findFaultChanges(ChangeLog& log, const Both<std::vector<const Finding*>>& lone, bool readAllWeights)
{
    if (!log.changes.empty())
        return;
    for (const Side side : bothSides) {
        for (const Finding* finding : lone[side]) {
            // Weights that cannot be read count as not compared.
            if (!readAllWeights
                && (finding->code == code::missingExternalData.name || finding->code == code::badTensorData.name))
                continue;
            Both<Element> elements;
            elements[side] = finding->place.element;
            elements[opposite(side)] = log.pairing.counterpart(side, finding->place.element);
            const Text verb = side == Before ? "gone" : "new";
            log.add(ChangeKind::ModelChanged, elements,
                {"A fault is " + verb + ": " + QString::fromStdString(finding->code), "faults are " + verb,
                    {QString::fromStdString(finding->code)}});
        }
    }
}

void findPrecisionChanges(ChangeLog& log, Both<const Report*> reports)
{
    for (const Both<NodeId>& nodes : log.pairing.nodes.all()) {
        const Node& node = reports[After]->model()[nodes[After]];
        const auto elements = forBoth([&](Side side) {
            const auto outputs = reports[side]->model()[nodes[side]].outputs;
            return outputs.empty() || !outputs.front() ? ElementType::Undefined
                                                       : reports[side]->types[outputs.front()].type.element;
        });
        // What only moves elements loses no precision of its own.
        if (elements[Before] == elements[After] || !std::ranges::all_of(elements, isFloat) || node.inputs.empty()
            || node.has(Trait::HasBodies) || node.info.category == OperatorCategory::Layout
            || node.info.category == OperatorCategory::Indexing)
            continue;
        const Text types = " in " + plainText(elementName(elements[After])) + " in place of "
            + plainText(elementName(elements[Before]));
        log.add(ChangeKind::TypeChanged, {nodes[Before], nodes[After]},
            {log.nameOf(After, nodes[After]) + " now computes" + types, "nodes now compute" + types,
                {log.operatorOf(After, nodes[After])}});
    }
}

} // namespace scopelens
