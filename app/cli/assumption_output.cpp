#include "app/cli/output.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {

QString assumptionsLine(const Report& report)
{
    return report.assumed.empty() ? QString()
                                  : styled("Assuming " + report.assumed.text() + u'.', Style::Yellow) + u'\n';
}

QJsonArray assumptionsJson(const Report& report)
{
    QJsonArray entries;
    for (const Assumption& assumption : report.assumed.given) {
        entries.append(QJsonObject{{"kind", QString::fromLatin1(Assumption::flagOf(assumption.kind)).remove(u'-')},
            {"name", jsonText(assumption.name)}, {"value", jsonText(assumption.text)}});
    }
    return entries;
}

QJsonArray shapeFailuresJson(const Report& report)
{
    const ModelJson json(report.model());
    return transformed<QJsonArray>(
        shapeFailures(report.findings), [&](const Finding* finding) { return json(*finding); });
}

int complainOfShapes(const Report& report)
{
    const std::vector<const Finding*> failures = shapeFailures(report.findings);
    if (failures.empty())
        return exitSuccess;
    complain(plainText(report.model().path) + ": " + failures.front()->message.brief().plain()
        + (failures.size() > 1 ? " `scopelens check` lists " + counted(failures.size() - 1, "more such node") + u'.'
                               : QString()));
    return !report.assumed.empty() && failures.front()->severity == Severity::Error ? exitNegative : exitSuccess;
}

} // namespace scopelens::cli
