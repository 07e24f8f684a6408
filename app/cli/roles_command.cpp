#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "app/cli/output.h"
#include "model/analysis/roles/role_table.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::cli {
namespace {

std::string typeOf(const Report& report, const Placeholder& placeholder)
{
    return placeholder.value ? typeText(report.types[placeholder.value].type) : std::string();
}

QJsonObject trafficJson(const Traffic& traffic)
{
    const auto symbols = transformed<QJsonArray>(traffic.dependsOn, jsonText);
    return {{"known_bytes", static_cast<qint64>(traffic.bytes)}, {"open", static_cast<qint64>(traffic.open)},
        {"depends_on", symbols}};
}

QJsonObject functionJson(const Report& report, const FunctionRoles& function)
{
    QJsonArray placeholders;
    for (const Placeholder& placeholder : function.placeholders) {
        placeholders.append(QJsonObject{{"name", jsonText(placeholder.name)}, {"role", roleName(placeholder.role)},
            {"pair", jsonText(placeholder.pair)},
            {"basis", placeholder.role == Role::Inout ? basisName(placeholder.basis) : QJsonValue()},
            {"reason", placeholder.reason}, {"badges", QJsonArray::fromStringList(placeholder.badges)},
            {"type", jsonText(typeOf(report, placeholder))},
            {"bytes", placeholder.bytes ? static_cast<qint64>(*placeholder.bytes) : QJsonValue()}});
    }
    return {{"id", jsonText(functionPath(*report.resolved, function))},
        {"label", functionLabel(*report.resolved, function)}, {"placeholders", placeholders},
        {"copy_in", trafficJson(trafficIn(function, report.types))},
        {"copy_out", trafficJson(trafficOut(function, report.types))}};
}

QString remarksOn(const Placeholder& placeholder)
{
    QString remarks = placeholder.reason;
    if (!placeholder.pair.empty())
        remarks += ", paired with " + plainText(placeholder.pair);
    return placeholder.badges.isEmpty() ? remarks : remarks + " [" + placeholder.badges.join(", ") + u']';
}

QString functionText(const Report& report, const FunctionRoles& function)
{
    constexpr qsizetype widestColumn = 48;
    constexpr qsizetype roleWidth = 6;
    qsizetype nameWidth = 0;
    qsizetype typeWidth = 0;
    for (const Placeholder& placeholder : function.placeholders) {
        nameWidth = std::clamp(plainText(placeholder.name).size(), nameWidth, widestColumn);
        typeWidth = std::clamp(plainText(typeOf(report, placeholder)).size(), typeWidth, widestColumn);
    }
    QString text = styled(functionLabel(*report.resolved, function), Style::Bold) + "  ("
        + plainText(functionPath(*report.resolved, function)) + ")\n";
    for (const Placeholder& placeholder : function.placeholders) {
        text += QStringLiteral("  %1  %2  %3  %4\n")
                    .arg(plainText(placeholder.name).leftJustified(nameWidth),
                        roleText(placeholder).leftJustified(roleWidth),
                        plainText(typeOf(report, placeholder)).leftJustified(typeWidth), remarksOn(placeholder));
    }
    return text + "  To copy in: " + trafficText(trafficIn(function, report.types))
        + "\n  To copy out: " + trafficText(trafficOut(function, report.types)) + u'\n';
}

} // namespace

int run(const RolesCommand& command)
{
    const auto report = reportOn(openResolved(command.model),
        {.check = !command.model.assumptions.empty(),
            .guessRoles = !command.noGuess,
            .assumptions = command.model.assumptions,
            .profile = openProfile(command.model)});
    const auto functions = allFunctions(report->roles);
    if (command.json) {
        const auto entries = transformed<QJsonArray>(
            functions, [&](const FunctionRoles* function) { return functionJson(*report, *function); });
        printJson({{"functions", entries}, {"assumptions", assumptionsJson(*report)}});
    } else if (command.rows) {
        print(roleRowsText(*report->resolved, report->types, functions, placeholderNames(functions)));
    } else if (command.table) {
        print(roleTableText(*report->resolved, report->types, functions, placeholderNames(functions)));
    } else {
        print(assumptionsLine(*report));
        for (const FunctionRoles* function : functions)
            print((function == functions.front() ? "" : "\n") + functionText(*report, *function));
    }
    return complainOfShapes(*report);
}

} // namespace scopelens::cli
