#include "model/explain/causes_behind.h"

#include "model/analysis/tracing/origins.h"
#include "model/analysis/tracing/reach.h"
#include "model/rewrite/obstacles.h"

namespace scopelens {
namespace {

constexpr std::size_t mostCauses = 5;

/// The others change no value, type or shape.
bool leadsFurther(const Finding& finding)
{
    using namespace code;
    constexpr std::array local{&duplicateNodeName, &orderDependentName, &untypedCapture, &missingExternalData,
        &missingOpsetImport, &unusedInitializer};
    return !contains(local, finding.code, &Code::name)
        && (finding.severity > Severity::Note || finding.code == unrankedSqueeze.name);
}

/// What the shapes in the message say of the named sizes at the node.
void addStatedSizes(const Report& report, const ErrorMessage& message, Match& match)
{
    std::map<std::string, std::set<std::int64_t>> sizes;
    for (const ValueId value : valuesAt(report.model(), report.names(), match.place.node)) {
        const Type& type = report.types[value].type;
        for (const std::vector<Dimension>& stated : message.shapes) {
            for (std::size_t axis = 0;
                type.shape && !shapesConflict(type, {type.kind, type.element, stated}) && axis < stated.size();
                ++axis) {
                if (const Dimension& own = (*type.shape)[axis];
                    !own.symbol.empty() && own.kind == Dimension::Symbol::Name && stated[axis].size)
                    sizes[own.symbol].insert(*stated[axis].size);
            }
        }
    }
    for (const auto& [name, numbers] : sizes) {
        const auto stated =
            transformed<QStringList>(numbers, [](std::int64_t number) { return QString::number(number); });
        const auto inputs = transformed<Texts>(
            inputsNaming(report.model(), name), [&](ValueId input) { return Text::name(report.model()[input].name); });
        if (numbers.size() == 1) {
            match.evidence.append("By the message, " + Text::name(name) + " was " + stated.front() + u'.');
        } else if (inputs.size() > 1) {
            match.evidence.prepend(Text("By the message, %1 was both %2. The inputs %3 share that name, so the runtime "
                                        "takes their sizes for equal.")
                    .arg(Text::name(name), listed(stated), listed(inputs)));
            match.advice = "Give one of these axes another name, with `scopelens edit --set-shape`.";
        }
    }
}

void addInputsBehindCondition(const Report& report, Match& match)
{
    const Model& model = report.model();
    const Node& node = model[match.place.node];
    const std::size_t slot = node.is("Loop") ? 1 : 0;
    const ValueId condition = report.names().operand(match.place.node, slot);
    Texts inputs;
    for (const ValueId input :
        condition ? nearestOrigins(*report.resolved, condition, match.place.calls).inputs : std::vector<ValueId>())
        inputs.append(Text::name(model[input].name) + u' ' + typeName(model[input].declared));
    if (inputs.isEmpty())
        return;
    match.evidence.append(
        Text("Its condition %1 is computed from the input %2. It was probably fed with no element or with several, "
             "which ONNX Runtime lets pass even for a scalar.")
            .arg(Text::name(model[condition].name), listed(inputs)));
    match.advice = "Look at the shape that is fed there. `scopelens check --shape` shows what follows from it.";
}

Text adviceOn(const Report& report, const ErrorMessage& message, const Match& match)
{
    const Finding* own = match.finding ? &report.findings[*match.finding] : nullptr;
    if (const Finding* finding = own ? own
            : match.causes.empty()   ? nullptr
                                     : &match.causes.front();
        finding && !finding->repairs.empty())
        return (finding->safeRepair() ? "`scopelens fix` repairs it: " : "The window offers a repair: ")
            + finding->repairs.front().text + u'.';
    const bool ranIntoIt = tellsOf(message.text, Symptom::WhileRunning);
    const Node* node = match.place.node ? &report.model()[match.place.node] : nullptr;
    if (node && !ranIntoIt && node->isControlFlow() && (!own || own->severity < Severity::Error))
        return howToRemove(report, match.place.node);
    if (tellsOf(message.text, Symptom::NoKernel))
        return "`scopelens check --target onnxruntime` lists every node that lacks a kernel.";
    return ranIntoIt && !own
        ? "`scopelens run --feed FILE` with the same inputs shows the operands, in the iteration that fails."
        : Text();
}

} // namespace

std::vector<const Finding*> findingsBehind(const Report& report, NodeId node)
{
    std::vector<const Finding*> findings;
    if (std::ranges::none_of(report.findings, leadsFurther))
        return findings;
    const ElementSet reach = reachOf(*report.resolved, node, true);
    const std::set<Element> behind(reach.begin(), reach.end());
    for (const Finding& finding : report.findings) {
        // A Loop is behind all that it holds, so a finding on its state counts by that state.
        const bool isOnState = finding.code == code::stateChangesShape.name;
        if (leadsFurther(finding)
            && (finding.place.node == node
                || behind.contains(isOnState ? finding.related.front().element : finding.place.element)))
            findings.push_back(&finding);
    }
    std::ranges::stable_sort(findings, std::greater(), [&](const Finding* finding) {
        return std::tuple(finding->place.node == node, finding->severity, report.model()[finding->place.scope].depth);
    });
    return findings;
}

void addCauses(const Report& report, const ErrorMessage& message, Match& match)
{
    const NodeId node = match.place.node;
    const Finding* own = match.finding ? &report.findings[*match.finding] : nullptr;
    for (const Finding* finding : node ? findingsBehind(report, node) : std::vector<const Finding*>()) {
        if (finding != own && match.causes.size() < mostCauses)
            match.causes.push_back(*finding);
    }
    if (node)
        addStatedSizes(report, message, match);
    if (node && !own && !report.model()[node].bodies.empty() && contains(message.codes, &code::badCondition))
        addInputsBehindCondition(report, match);
    if (match.advice.isEmpty())
        match.advice = adviceOn(report, message, match);
}

} // namespace scopelens
