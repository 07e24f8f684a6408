// Sizes of the inputs that are not what their declarations say.
#include "model/checks/repairs.h"

namespace scopelens {
namespace {

std::vector<Place> placesNaming(const Checker& checker, std::string_view dimension)
{
    return transformed(inputsNaming(checker.model, dimension), [&](ValueId input) { return checker.at(input); });
}

void reportTiedSize(Checker& checker, const Inference::Fault& fault)
{
    const Node& node = checker.model[fault.node];
    const std::string& name = fault.violation.subject;
    std::vector<Place> related = name.empty() ? std::vector<Place>() : placesNaming(checker, name);
    Finding& finding = checker.add(code::bakedDimension, checker.at(fault),
        Text("%1 works only where %2 is %3, though the inputs declare that as free.")
            .arg(checker.located(fault.node), name.empty() ? Text("an open size of the inputs") : Text::name(name),
                plainText(fault.violation.detail)),
        "Export again without turning a size into a number, or declare that number.", std::move(related));
    finding.repairs = repairs::copyingSize(checker, fault);
    // Exporters often leave the number of features open, and nobody feeds another.
    if (node.info.isLayer() || node.info.category == OperatorCategory::Normalization)
        finding.severity = Severity::Note;
}

void checkFedShapes(Checker& checker)
{
    const Model& model = checker.model;
    const auto fed = [&](ValueId input) { return typeName(checker.assumed.typeOf(model, input)); };
    for (const ValueId input : checker.assumed.misfits)
        checker.add(code::fedShape, checker.at(input),
            Text("The input %1 is declared as %2, but is fed %3.")
                .arg(Text::name(model[input].name), typeName(model[input].declared), fed(input)),
            "Feed it the declared shape, or change that with `scopelens edit --set-shape`.");
    for (const std::string& name : checker.assumed.ambiguousNames) {
        const std::vector<Place> places = placesNaming(checker, name);
        const auto inputs = transformed<Texts>(places,
            [&](const Place& place) { return Text::name(place.name) + u' ' + fed(std::get<ValueId>(place.element)); });
        if (!places.empty())
            checker.add(code::fedShape, places.front(),
                Text("The inputs %1 call an axis %2, but are fed different sizes there. A runtime may take them for "
                     "equal, and reuse a buffer that does not fit.")
                    .arg(listed(inputs), Text::name(name)),
                "Give one of these axes another name, with `scopelens edit --set-shape`.", places);
    }
}

} // namespace

void checkInputSizes(Checker& checker)
{
    checkFedShapes(checker);
    std::set<std::string_view> seen;
    for (const Inference::Fault& fault : checker.inference.faults) {
        if (fault.violation.kind == Violation::Kind::OneSizeOnly && fault.failsRuns && !fault.branch
            && !checker.model.isGlow() && seen.insert(fault.violation.subject).second)
            reportTiedSize(checker, fault);
    }
}

} // namespace scopelens
