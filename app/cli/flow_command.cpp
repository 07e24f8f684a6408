#include "app/cli/commands.h"

#include "app/cli/json.h"
#include "app/cli/output.h"
#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {
namespace {

const Inference::Verdict& verdictOrUnknown(const Report& report, NodeId owner)
{
    static const Inference::Verdict unknown;
    const Inference::Verdict* verdict = report.inference.verdictOf(owner);
    return verdict ? *verdict : unknown;
}

QJsonObject carriedJson(const Report& report, const Inference::Carried& carried)
{
    const auto type = [&](Inference::EntryIndex entry) {
        return jsonText(typeText(report.inference.entries[entry].provenType()));
    };
    const auto axes = transformed<QJsonArray>(carried.changingAxes, std::identity());
    const bool unknown = axes.isEmpty() && !keepsShape(carried);
    return {{"name", jsonText(report.model()[carried.input].name)}, {"initial", type(carried.initial)},
        {"in", type(carried.in)}, {"out", type(carried.out)}, {"changing_axes", unknown ? QJsonValue() : axes}};
}

QJsonObject ownerJson(const Report& report, const ModelJson& json, NodeId id)
{
    const Node& node = report.model()[id];
    const Inference::Verdict& verdict = verdictOrUnknown(report, id);
    const auto carried = transformed<QJsonArray>(
        verdict.carried, [&](const Inference::Carried& value) { return carriedJson(report, value); });
    const auto equal = transformed<QJsonArray>(verdict.equalDimensions, jsonText);
    const Dimension& iterations = verdict.iterations;
    return {{"scope", json(node.scope)}, {"node", json(id)}, {"op", jsonText(node.opType)},
        {"name", jsonText(node.name)},
        {"condition", jsonText(conditionOf(*report.resolved, id, {.longest = 400}).text().toStdString())},
        {"depends_on", dependenceName(verdict.dependsOn)},
        {"taken", verdict.taken ? jsonText(report.model()[verdict.taken].attribute) : QJsonValue()},
        {"iterations", iterations.size ? static_cast<qint64>(*iterations.size) : jsonText(iterations.symbol)},
        {"equal_dimensions", equal}, {"reachable", report.inference.isReachable(node.scope)}, {"carried", carried}};
}

QString ownerText(const Report& report, NodeId id)
{
    const Model& model = report.model();
    const Node& node = model[id];
    const Inference::Verdict& verdict = verdictOrUnknown(report, id);
    const PhraseStyle style{.longest = 90, .briefNames = true};
    const QString indent(qsizetype{2} * std::min(model[node.scope].depth, 8), u' ');
    QString text = indent
        + styled(plainText(node.opType) + u' ' + conditionOf(*report.resolved, id, style).text(), Style::Bold) + "  ("
        + placePath(model, node.scope, id) + ")\n";
    text += indent + "  " + verdictText(report, id) + "; " + dependenceText(verdict.dependsOn) + u'\n';
    if (const QString start = startConditionOf(*report.resolved, id, style).text(); !start.isEmpty())
        text += indent + "  starts if " + start + u'\n';
    const auto type = [&](Inference::EntryIndex entry) {
        const Type found = report.inference.entries[entry].provenType();
        return found.known() ? typeName(found) : "unknown";
    };
    for (const Inference::Carried& carried : verdict.carried) {
        text += indent + "  " + briefName(model[carried.input].name) + u' ' + changeText(carried) + ": ";
        text += keepsShape(carried) ? type(carried.in) + u'\n'
                                    : QStringLiteral("initial %1, in %2, out %3\n")
                                          .arg(type(carried.initial), type(carried.in), type(carried.out));
    }
    return text;
}

} // namespace

int run(const FlowCommand& command)
{
    const auto report = reportOn(openResolved(command.model), {.assumptions = command.model.assumptions});
    const std::vector<NodeId> owners = conditionalOwners(*report->resolved);
    if (command.json) {
        const ModelJson json(report->model());
        const auto entries =
            transformed<QJsonArray>(owners, [&](NodeId owner) { return ownerJson(*report, json, owner); });
        printJson(
            {{"owners", entries}, {"assumptions", assumptionsJson(*report)}, {"failures", shapeFailuresJson(*report)}});
    } else {
        print(assumptionsLine(*report));
        for (const NodeId owner : owners)
            print(ownerText(*report, owner));
        print(flowSummary(*report, owners) + u'\n');
    }
    return complainOfShapes(*report);
}

} // namespace scopelens::cli
