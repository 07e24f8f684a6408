// Calls, attribute references and opset imports.
#include "model/analysis/names/calls.h"
#include "model/checks/repairs.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"

#include <algorithm>
#include <map>
#include <set>

namespace scopelens {
namespace {

NodeId callBetween(const Model& model, FunctionId caller, FunctionId callee)
{
    return *std::ranges::find(
        model[callee].calls, caller, [&](NodeId call) { return model[model[call].scope].function; });
}

void checkRecursion(Checker& checker)
{
    const Model& model = checker.model;
    const Successors graph = callGraph(model);
    const auto components = strongComponents(graph);
    std::set<std::uint32_t> seen;
    for (const FunctionId function : model.functions.ids()) {
        if (!seen.insert(components[function.index()]).second)
            continue;
        const auto cycle = cycleThrough(graph, components, function.index());
        std::vector<Place> calls;
        Texts steps;
        for (std::size_t step = 0; step < cycle.size(); ++step) {
            const FunctionId callee(cycle[(step + 1) % cycle.size()]);
            calls.push_back(checker.at(callBetween(model, FunctionId(cycle[step]), callee), model[callee].name));
            if (callee != function)
                steps.append(functionLabel(model, callee));
        }
        if (calls.empty())
            continue;
        checker.add(code::recursiveFunction, calls.front(),
            Text("The function %1 calls itself%2, starting at %3. Functions may not be recursive.")
                .arg(functionLabel(model, function), steps.isEmpty() ? Text() : " through " + listed(steps),
                    checker.located(calls.front().node)),
            "Write the repetition as a Loop, or call another function there.", calls);
    }
}

void checkReference(Checker& checker, NodeId node, const Attribute& attribute)
{
    const FunctionId function = checker.model[checker.model[node].scope].function;
    if (function && contains(checker.model[function].attributes, attribute.reference, &Attribute::name))
        return;
    const Text start = Text("%1 takes its attribute %2 from the function's attribute %3, but ")
                           .arg(checker.located(node), Text::name(attribute.name), Text::name(attribute.reference));
    if (!function) {
        checker.add(code::unknownAttributeRef, checker.at(node, attribute.reference), start + "it lies in no function.",
            "Give " + Text::name(attribute.name) + " a value of its own.");
        return;
    }
    const auto declared = transformed<Texts>(
        checker.model[function].attributes, [](const Attribute& candidate) { return Text::name(candidate.name); });
    checker.add(code::unknownAttributeRef, checker.at(node, attribute.reference),
        start + functionLabel(checker.model, function)
            + (declared.isEmpty() ? " has no attributes" : " has only " + listed(declared)) + u'.',
        "Correct the reference, or add " + Text::name(attribute.reference) + " to the function's attributes.",
        {checker.at(checker.model[function].body)});
}

/// In one of ONNX's own domains, only an opset that the library knows can tell that an operator does not exist.
bool mayBeStandard(const Model& model, NodeId node)
{
    const auto highest = highestOpset(model[node].domain);
    return highest && (opsetOf(model, node).value_or(INT32_MAX) > *highest || findSchema(model, node));
}

bool importsDomain(const Model& model, NodeId node)
{
    const FunctionId function = model[model[node].scope].function;
    return contains(model.importsOf(function), model[node].domain, &OpsetImport::domain);
}

void checkCallees(Checker& checker)
{
    const Model& model = checker.model;
    std::map<std::string_view, std::map<std::string_view, std::vector<FunctionId>>> byDomain;
    for (const FunctionId function : model.functions.ids())
        byDomain[model[function].domain][model[function].name].push_back(function);
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        const auto domain = byDomain.find(node.domain);
        if (node.callee || domain == byDomain.end() || mayBeStandard(model, id))
            continue;
        constexpr std::size_t mostOverloads = 10;
        Texts overloads;
        std::vector<Place> related;
        for (const FunctionId function : domain->second[node.opType] | std::views::take(mostOverloads)) {
            overloads.append(functionLabel(model, function));
            related.push_back(checker.at(model[function].body));
        }
        Finding& finding = checker.add(code::unknownFunction, checker.at(id, node.opType),
            Text("%1 calls %2, but the model has %3.")
                .arg(checker.located(id), functionLabel(node.domain, node.opType, node.overload),
                    overloads.isEmpty() ? "no such function, though it has others in that domain"
                                        : "only " + listed(overloads)),
            "Correct the node's operator or overload, or add the function to the model.", related);
        if (highestOpset(node.domain) || !importsDomain(model, id)) {
            finding.severity = Severity::Error;
            finding.tools = code::unknownOperator.tools;
        }
    }
}

void checkImports(Checker& checker)
{
    const Model& model = checker.model;
    // Bare graphs and models before IR 3 have no imports at all.
    const bool importsNothing = model.opsets.empty() && model.irVersion < 3;
    std::map<std::pair<FunctionId, std::string_view>, std::vector<Place>> users;
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        const FunctionId function = model[node.scope].function;
        if ((function || !importsNothing) && !importsDomain(model, id))
            users[{function, node.domain}].push_back(checker.at(id, node.domain));
    }
    for (const auto& [key, places] : users) {
        const auto& [function, domain] = key;
        const Text name = domain.empty() ? Text("the default domain") : "the domain " + Text::name(domain);
        const Text importer = function ? "the function " + functionLabel(model, function) : Text("the model");
        Finding& finding = checker.add(code::missingOpsetImport, places.front(),
            Text("%1 uses %2%3, but %4 does not import it.%5")
                .arg(checker.located(places.front().node), name,
                    places.size() > 1 ? ", like " + counted(places.size() - 1, "other node") : Text(), importer,
                    function ? " A function needs imports of its own, also for its subgraphs." : ""),
            Text("Add %1, with a version, to the opset_import of %2.").arg(name, importer),
            {places.begin() + 1, places.end()});
        finding.repairs = repairs::importing(checker, function, domain);
        if (function) {
            finding.severity = Severity::Error;
            finding.tools = "The checker says \"No opset import for domain\". ONNX Runtime refuses it too.";
        }
    }
}

} // namespace

void checkFunctions(Checker& checker)
{
    checkRecursion(checker);
    for (const NodeId node : checker.model.nodes.ids()) {
        for (const Attribute& attribute : checker.model[node].attributes) {
            if (!attribute.reference.empty())
                checkReference(checker, node, attribute);
        }
    }
    checkCallees(checker);
    checkImports(checker);
}

} // namespace scopelens
