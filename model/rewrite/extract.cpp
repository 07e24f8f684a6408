#include "model/rewrite/extract.h"

#include "model/ir/labels.h"
#include "model/rewrite/edits.h"

namespace scopelens {

namespace {

/// The first calls that lead from a graph into the scope's function.
std::vector<NodeId> firstCallsInto(const Model& model, ScopeId scope)
{
    std::vector<NodeId> calls;
    for (FunctionId function = model[scope].function;
        function && !model[function].calls.empty() && calls.size() < model.functions.size();
        function = model[model[calls.front()].scope].function)
        calls.insert(calls.begin(), model[function].calls.front());
    return calls;
}

} // namespace

Copy extractPart(const std::shared_ptr<const Report>& original, Part part, const CopyOptions& options)
{
    const Model& source = original->model();
    if (part.calls.empty())
        part.calls = firstCallsInto(source, part.scope);
    Copy copy = applyEdits(original, std::array{Edit(part)}, options);
    requireNoAddedFault(copy);

    const Model& model = copy.report->model();
    Texts inputs;
    for (const ValueId input : model[Model::main].inputs) {
        if (!model[input].tensor)
            inputs.append(Text::name(model[input].name));
    }
    const auto outputs =
        transformed<Texts>(model[Model::main].outputs, [](const ValueInfo& output) { return Text::name(output.name); });
    const auto sentence = [](const Texts& names, const char* noun) {
        return "It has " + counted(names.size(), noun) + (names.isEmpty() ? Text() : ": " + listed(names)) + u'.';
    };
    copy.summary = {
        "A model of " + counted(model.nodes.size(), "node") + " from " + scopeLabel(source, part.scope) + u'.',
        sentence(inputs, "input"), sentence(outputs, "output")};
    if (const FunctionId function = source[part.scope].function; function && source[function].calls.size() > 1)
        copy.summary.append(
            "Its types and attributes are those of the call " + nodeLabel(source, part.calls.back()) + u'.');
    if (!original->assumed.empty())
        copy.summary.append("Its shapes are those for " + original->assumed.text() + u'.');
    return copy;
}

} // namespace scopelens
