#include "app/cli/commands.h"

#include "app/cli/json.h"
#include "model/ir/labels.h"
#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {
namespace {

QJsonValue countJson(std::optional<std::uint64_t> count)
{
    return count ? QJsonValue(static_cast<qint64>(*count)) : QJsonValue();
}

QJsonObject profileJson(const Report& report)
{
    const Model& model = report.model();
    const Profile& profile = *report.profile;
    const ModelJson json(model);
    QJsonArray scopes;
    QJsonArray nodes;
    for (const ScopeId scope : model.scopes.ids()) {
        scopes.append(QJsonObject{{"id", json(scope)}, {"runs", countJson(profile.scopes[scope].runs)},
            {"total_us", qint64{profile.scopes[scope].total}}});
        for (const NodeId id : model[scope].nodes) {
            const Profile::OfNode& node = profile.nodes[id];
            if (node.runs > 0)
                nodes.append(QJsonObject{{"scope", json(scope)}, {"node", json(id)}, {"name", jsonText(model[id].name)},
                    {"op", jsonText(model[id].opType)}, {"runs", countJson(node.runs)}, {"self_us", qint64{node.self}},
                    {"total_us", qint64{node.total}},
                    {"provider", jsonText(profile.events().kernels[node.kernel].provider)}});
        }
    }
    QJsonArray unmatched;
    for (const Profile::Unmatched& each : profile.unmatched) {
        const ProfileEvents::Kernel& kernel = profile.events().kernels[each.kernel];
        unmatched.append(QJsonObject{{"name", jsonText(kernel.name)}, {"op", jsonText(kernel.op)},
            {"self_us", qint64{each.self}}, {"runs", countJson(each.runs)}, {"within", json(each.around)}});
    }
    QJsonArray crossings;
    for (const Providers::Crossing& crossing : report.providers.crossings) {
        const Read& read = report.names()[crossing.read];
        QJsonObject entry = json(read);
        entry["name"] = jsonText(nameRead(model, read));
        entry["from"] = jsonText(report.providers.names[crossing.from]);
        entry["to"] = jsonText(report.providers.names[crossing.to]);
        entry["in_loop"] = crossing.inLoop;
        entry["bytes"] = countJson(crossing.bytes);
        crossings.append(entry);
    }
    return {{"runs", countJson(profile.runs)}, {"total_us", qint64{profile.total()}}, {"scopes", scopes},
        {"nodes", nodes}, {"unmatched", unmatched}, {"crossings", crossings},
        {"notices", QJsonArray::fromStringList(report.notices)}};
}

void printSection(const QString& heading, const QStringList& lines, bool all)
{
    const qsizetype shown = all ? lines.size() : std::min<qsizetype>(lines.size(), 8);
    if (lines.isEmpty())
        return;
    print(u'\n' + styled(heading, Style::Bold) + u'\n' + lines.first(shown).join(u'\n') + u'\n');
    if (shown < lines.size())
        print("  and " + grouped(lines.size() - shown) + " more\n");
}

QStringList timeLines(const Report& report, const std::vector<ProfileLine>& lines)
{
    QStringList texts;
    for (const ProfileLine& line : lines)
        texts.append(durationText(line.time).rightJustified(9)
            + shareText(report.profile->shareOf(line.time)).rightJustified(7)
            + (line.runs ? grouped(*line.runs) + u'×' : QString()).rightJustified(8) + "  " + line.name + "  ("
            + line.detail + u')');
    return texts;
}

/// Every If and Loop that was reached, with how often each of its bodies ran.
QStringList ownerLines(const Report& report)
{
    const Model& model = report.model();
    QStringList lines;
    for (const ScopeId id : model.scopes.ids()) {
        const NodeId owner = model[id].owner;
        if (!owner || model[owner].bodies.front() != id || report.profile->neverRan(model[id].parent))
            continue;
        const auto bodies = transformed<QStringList>(model[owner].bodies,
            [&](ScopeId body) { return scopeTitle(model, body) + u' ' + runsText(report.profile->scopes[body].runs); });
        lines.append(QString(qsizetype{2} * std::min(model[id].depth, 8), u' ') + briefNodeLabel(model, owner) + ": "
            + bodies.join(", "));
    }
    return lines;
}

QStringList crossingLines(const Report& report)
{
    QStringList lines;
    for (const Providers::Crossing& crossing : report.providers.crossings) {
        const Read& read = report.names()[crossing.read];
        lines.append("  " + plainText(nameRead(report.model(), read)) + ": " + crossingText(report, crossing)
            + (crossing.bytes ? ", " + counted(*crossing.bytes, "byte") : QString()) + "  ("
            + briefScopeLabel(report.model(), read.scope) + u')');
    }
    return lines;
}

} // namespace

int run(const ProfileCommand& command)
{
    const auto resolved = openResolved(command.model, command.json ? Grouping::PartitionsOnly : Grouping::All);
    const auto report = reportOn(resolved, {.check = false, .profile = openProfile(command.model)});
    if (command.json) {
        printJson(profileJson(*report));
        return exitSuccess;
    }
    print(profileSummary(*report).replace(". ", ".\n") + u'\n');
    printSection("Ifs and Loops", ownerLines(*report), command.all);
    printSection("Crossing between providers", crossingLines(*report), command.all);
    printSection("Nodes, without their bodies", timeLines(*report, slowestNodes(*report)), command.all);
    printSection("Groups and scopes, with all that they hold", timeLines(*report, slowestGroups(*report)), command.all);
    printSection("Operators", timeLines(*report, slowestOperators(*report)), command.all);
    printSection("Not matched to a node", timeLines(*report, unmatchedKernels(*report)), command.all);
    return exitSuccess;
}

} // namespace scopelens::cli
