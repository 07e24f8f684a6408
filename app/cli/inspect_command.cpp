#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::cli {
namespace {

QJsonObject asJson(const Report& report)
{
    const Model& model = report.model();
    const ModelJson json(model);
    QJsonArray scopes;
    for (const ScopeId id : model.scopes.ids()) {
        QJsonArray captures;
        for (const ValueId value : report.names().captures(id))
            captures.append(
                QJsonObject{{"name", jsonText(model[value].name)}, {"defined_in", json(model[value].scope)}});
        scopes.append(
            QJsonObject{{"id", json(id)}, {"parent", json(model[id].parent)}, {"label", scopeLabel(model, id)},
                {"nodes", static_cast<qint64>(model[id].nodes.size())}, {"captures", captures}});
    }

    QJsonArray captured;
    QJsonArray unresolved;
    for (const Read& read : report.names().reads()) {
        if (!read.captured() && !read.unresolved())
            continue;
        QJsonObject entry = json(read);
        entry.insert("name", jsonText(nameRead(model, read)));
        entry.insert("defined_in", json(read.value ? model[read.value].scope : ScopeId()));
        (read.value ? captured : unresolved).append(entry);
    }

    QJsonArray functions;
    for (const Function& function : model.functions) {
        const auto calls = transformed<QJsonArray>(function.calls,
            [&](NodeId call) { return QJsonObject{{"scope", json(model[call].scope)}, {"node", json(call)}}; });
        functions.append(QJsonObject{{"id", json(function.body)}, {"domain", jsonText(function.domain)},
            {"name", jsonText(function.name)}, {"overload", jsonText(function.overload)}, {"calls", calls}});
    }
    return {{"scopes", scopes}, {"captured_reads", captured}, {"unresolved_reads", unresolved},
        {"functions", functions}, {"notices", QJsonArray::fromStringList(report.notices)}};
}

QJsonArray groupsAsJson(const ResolvedModel& resolved)
{
    const ModelJson json(resolved.model);
    const Groups& groups = resolved.groups;
    const auto idOf = [&](GroupId group) {
        return group ? jsonText(groups.path(resolved.model, group)) : QJsonValue();
    };
    QJsonArray entries;
    for (const GroupId id : groups.ids()) {
        const Group& group = groups[id];
        const auto nodes = transformed<QJsonArray>(group.nodes, std::cref(json));
        constexpr std::array kinds{"partition", "module", "stack", "stretch"};
        const QJsonValue repeat =
            group.kind == GroupKind::Stack ? QJsonValue(static_cast<qint64>(group.children.size())) : QJsonValue();
        entries.append(QJsonObject{{"id", idOf(id)}, {"scope", json(group.scope)}, {"parent", idOf(group.parent)},
            {"label", jsonText(group.name)}, {"path", jsonText(groups.modulePath(id))},
            {"kind", kinds.at(static_cast<std::size_t>(group.kind))}, {"nodes", nodes}, {"repeat", repeat}});
    }
    return entries;
}

/// Of a stack, only the first layer.
QString groupsText(const ResolvedModel& resolved, std::span<const GroupId> ids, int depth)
{
    QString text;
    for (const GroupId id : ids) {
        const Group& group = resolved.groups[id];
        const bool isStack = group.kind == GroupKind::Stack;
        text += QString(2 * depth, u' ') + plainText(group.name)
            + (isStack ? " ×" + grouped(group.children.size()) : QString()) + "  ("
            + plainText(resolved.groups.path(resolved.model, id)) + ")  " + counted(group.size, "node") + u'\n';
        text += groupsText(resolved, std::span(group.children).first(isStack ? 1 : group.children.size()), depth + 1);
    }
    return text;
}

QString scopeListing(const Report& report, ScopeId id, const std::vector<const Read*>& unresolved)
{
    const Model& model = report.model();
    const Scope& scope = model[id];
    QString text = QStringLiteral("\n%1  (%2)  %3\n")
                       .arg(styled(scopeLabel(model, id), Style::Bold), plainText(scopePath(model, id)),
                           counted(scope.nodes.size(), "node"));
    if (scope.kind == ScopeKind::Function) {
        for (const NodeId call : model[scope.function].calls)
            text += "  called by " + nodeLabel(model, call) + " in " + scopeLabel(model, model[call].scope) + u'\n';
    }
    for (const ValueId value : report.names().captures(id)) {
        text += QStringLiteral("  captures %1: %2, %3 up\n")
                    .arg(plainText(model[value].name), definitionText(model, value).plain(),
                        counted(scope.depth - model[model[value].scope].depth, "level"));
    }
    for (const Read* read : unresolved)
        text +=
            "  cannot resolve " + plainText(nameRead(model, *read)) + ": " + readerText(model, *read).plain() + u'\n';
    return text;
}

void printText(const Report& report, bool withGroups)
{
    const Model& model = report.model();
    print(QStringLiteral("%1: %2, %3, %4\n")
            .arg(plainText(model.path), counted(model.scopes.size(), "scope"), counted(model.nodes.size(), "node"),
                counted(std::ranges::count_if(report.names().reads(), &Read::captured), "captured read")));
    Table<ScopeId, std::vector<const Read*>> unresolved(model.scopes.size());
    for (const Read& read : report.names().reads()) {
        if (read.unresolved())
            unresolved[read.scope].push_back(&read);
    }
    for (const ScopeId scope : model.scopes.ids()) {
        print(scopeListing(report, scope, unresolved[scope]));
        if (withGroups)
            print(groupsText(*report.resolved, report.resolved->groups.outermostIn(scope), 1));
    }
}

} // namespace

int run(const InspectCommand& command)
{
    const auto resolved = openResolved(command.model, command.groups ? Grouping::All : Grouping::PartitionsOnly);
    const auto report = reportOn(resolved, {.infer = false, .check = false});
    if (command.json) {
        QJsonObject document = asJson(*report);
        if (command.groups)
            document.insert("groups", groupsAsJson(*resolved));
        printJson(document);
    } else {
        printText(*report, command.groups);
    }
    return exitSuccess;
}

} // namespace scopelens::cli
