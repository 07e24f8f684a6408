#include "model/checks/checker.h"

#include "model/ir/labels.h"

namespace scopelens {

Finding& Checker::add(const Code& code, Place place, Text message, Text fix, std::vector<Place> related)
{
    return findings.emplace_back(Finding{std::string(code.name), code.severity, std::move(place), std::move(related),
        std::move(message), std::move(fix), code.tools});
}

Place Checker::at(const Inference::Fault& fault, std::string_view name) const
{
    Place place = at(fault.node, name);
    if (!fault.atEveryCall)
        place.calls = fault.calls;
    return place;
}

Text Checker::text(ScopeId scope) const
{
    return scopeText(model, scope);
}

Text Checker::text(NodeId node) const
{
    return model[node].name.empty() ? nodeLabel(model, node)
                                    : plainText(model[node].opType) + u' ' + Text::name(model[node].name);
}

Text Checker::located(NodeId node) const
{
    return text(node) + " in " + text(model[node].scope);
}

Text Checker::text(ValueId value) const
{
    return model[value].node ? "an output of " + located(model[value].node) : definitionText(model, value);
}

Text Checker::origin(ValueId value) const
{
    if (isConstant(model, value))
        return Text("a constant");
    return model[value].node ? "from " + plainText(model[model[value].node].opType) : Text("an input");
}

Text Checker::text(ReadId id) const
{
    const Read& read = names[id];
    return Text::name(nameRead(model, read))
        + (read.node ? " is read by " + located(read.node) : " is listed as " + readerText(model, read));
}

} // namespace scopelens
