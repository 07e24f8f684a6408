#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <array>

namespace scopelens::cli {
namespace {

QJsonObject definitionJson(const Report& report, const ModelJson& json, ValueId id)
{
    constexpr std::array kindNames{"input", "initializer", "sparse_initializer", "node_output"};
    const Value& value = report.model()[id];
    const auto reads =
        transformed<QJsonArray>(report.names().readsOf(id), [&](ReadId read) { return json(report.names()[read]); });
    QJsonArray sources;
    for (const Step& step : stepsFrom(*report.resolved, id)) {
        QJsonObject source = json(step.read ? report.names()[step.read] : Read{.scope = value.scope});
        source.remove("levels");
        source.insert("name", step.read ? jsonText(nameRead(report.model(), report.names()[step.read])) : QJsonValue());
        source.insert("text", step.text);
        if (!step.read)
            source.insert("slot", QJsonValue());
        sources.append(source);
    }
    return {{"scope", json(value.scope)}, {"kind", kindNames.at(static_cast<std::size_t>(value.kind))},
        {"node", json(value.node)}, {"type", jsonText(typeText(report.types[id].type))},
        {"type_origin", jsonText(typeOriginName(report.types[id].origin))}, {"reads", reads}, {"sources", sources}};
}

QJsonObject asJson(const Report& report, const std::string& name, const NameTrace& trace)
{
    const ModelJson json(report.model());
    const auto definitions =
        transformed<QJsonArray>(trace.definitions, [&](ValueId value) { return definitionJson(report, json, value); });
    const auto unresolved =
        transformed<QJsonArray>(trace.unresolved, [&](ReadId read) { return json(report.names()[read]); });
    return {{"name", jsonText(name)}, {"definitions", definitions}, {"unresolved_reads", unresolved}};
}

QString definitionAsText(const Report& report, ValueId value)
{
    const Model& model = report.model();
    const auto& [type, origin] = report.types[value];
    QString text = styled(traceText(*report.resolved, value), Style::Bold) + u'\n';
    text += "  scope: " + plainText(scopePath(model, model[value].scope)) + "\n  type: ";
    text += type.known() ? typeName(type) + ", " + typeOriginName(origin) + u'\n' : "unknown\n";
    for (const Step& step : stepsFrom(*report.resolved, value))
        text += "  " + step.text + u'\n';
    for (const ReadId id : report.names().readsOf(value)) {
        const Read& read = report.names()[id];
        text += "  read as " + readerText(model, read).plain();
        if (read.captured())
            text += ", captured from " + counted(read.levels, "level") + " up";
        text += read.late ? ", before it is defined\n" : "\n";
    }
    return text;
}

QString asText(const Report& report, const NameTrace& trace)
{
    auto blocks =
        transformed<QStringList>(trace.definitions, [&](ValueId value) { return definitionAsText(report, value); });
    for (const ReadId read : trace.unresolved) {
        blocks.append(styled(traceText(*report.resolved, read), Style::Bold) + "\n  read as "
            + readerText(report.model(), report.names()[read]).plain() + u'\n');
    }
    return blocks.join(u'\n');
}

} // namespace

int run(const TraceCommand& command)
{
    const auto resolved = openResolved(command.model);
    const ScopeId scope = scopeNamed(resolved->model, command.scope);
    const NameTrace trace = traceName(*resolved, command.name, scope);
    const auto report = reportOn(resolved, {.infer = !trace.definitions.empty(), .check = false});
    if (command.json)
        printJson(asJson(*report, command.name, trace));
    else
        print(asText(*report, trace));
    if (trace.found())
        return exitSuccess;
    complain(QStringLiteral("No value called %1 is known in %2.")
            .arg(plainText(command.name), scope ? scopeLabel(resolved->model, scope) : plainText(command.model.path)));
    return exitNegative;
}

} // namespace scopelens::cli
