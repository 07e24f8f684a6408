// What is different about an .ort file.
#include "model/checks/checker.h"

#include <set>

namespace scopelens {
namespace {

void compareWithStored(Checker& checker, NodeId owner, const std::vector<std::string>& stored)
{
    const std::set<std::string_view> listedNames(stored.begin(), stored.end());
    const Text fix = "Convert the .onnx file again.";
    std::set<std::string_view> captured;
    for (const ScopeId body : checker.model[owner].bodies) {
        for (const ValueId value : checker.names.captures(body)) {
            const std::string_view name = checker.model[value].name;
            if (!captured.insert(name).second || listedNames.contains(name))
                continue;
            const ReadId read = checker.names.firstReadWithin(body, value);
            checker.add(code::storedCapturesDiffer, checker.at(owner, name),
                Text("%1, but the file does not list it among the implicit inputs of %2.")
                    .arg(checker.text(read), checker.text(owner)),
                fix, {checker.at(read), checker.at(value)});
        }
    }
    for (const std::string_view name : listedNames) {
        if (!captured.contains(name))
            checker.add(code::storedCapturesDiffer, checker.at(owner, name),
                Text("The file lists %1 among the implicit inputs of %2, but no body of it captures that.")
                    .arg(Text::name(name), checker.located(owner)),
                fix);
    }
}

} // namespace

void checkOrtFile(Checker& checker)
{
    if (!checker.model.isOrt())
        return;

    for (Finding& finding : checker.findings)
        finding.repairs.clear(); // No copy is written of it.
    for (const NodeId node : checker.model.nodes.ids())
        compareWithStored(checker, node, checker.model.runtimeNodes[node].implicitInputs);
}

} // namespace scopelens
