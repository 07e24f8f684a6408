#include "model/checks/checker.h"

#include "model/ir/labels.h"

#include <algorithm>

namespace scopelens {

Finding& Checker::add(const Code& code, Place place, QString message, QString fix, std::vector<Place> related)
{
    return findings.emplace_back(Finding{std::string(code.name), code.severity, std::move(place), std::move(related),
        std::move(message), std::move(fix), QString::fromLatin1(code.tools)});
}

QString Checker::text(ScopeId scope) const
{
    return scopeLabel(model, scope);
}

QString Checker::text(NodeId node) const
{
    return model[node].name.empty() ? nodeLabel(model, node)
                                    : plainText(model[node].opType) + u' ' + ticked(model[node].name);
}

QString Checker::located(NodeId node) const
{
    return text(node) + " in " + text(model[node].scope);
}

QString Checker::text(ValueId value) const
{
    return model[value].node ? "an output of " + located(model[value].node) : definitionText(model, value);
}

QString Checker::origin(ValueId value) const
{
    if (isConstant(model, value))
        return QStringLiteral("a constant");
    return model[value].node ? "from " + plainText(model[model[value].node].opType) : QStringLiteral("an input");
}

QString Checker::text(ReadId id) const
{
    const Read& read = names[id];
    return ticked(nameRead(model, read))
        + (read.node ? " is read by " + located(read.node) : " is listed as " + readerText(model, read));
}

} // namespace scopelens
