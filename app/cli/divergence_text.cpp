#include "app/cli/output.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "model/divergence/divergence.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"

#include <QJsonArray>

namespace scopelens::cli {
namespace {

QJsonObject entryOf(const RunComparison& comparison, const Divergence& divergence)
{
    const auto places = forBoth([&](Side side) -> QJsonValue {
        const ResolvedModel& resolved = *comparison.runs[side]->resolved;
        const Address& place = divergence.places[side];
        if (place == Address())
            return {};
        const ClusterKey cluster = clusterAt(resolved, place);
        const NodeId node = nodeOf(resolved, place.element);
        const ValueId value = valueOf(resolved, place.element);
        return QJsonObject{{"scope", jsonText(clusterPath(resolved, {cluster.scope, cluster.calls}))},
            {"node", node ? QJsonValue(resolved.model[node].position) : QJsonValue()},
            {"name", value ? jsonText(resolved.model[value].name) : QJsonValue()}};
    });
    const auto iteration =
        transformed<QJsonArray>(divergence.iteration, [](std::uint32_t number) { return qint64{number}; });
    return {{"kind", divergenceName(divergence.kind)}, {"before", places[Before]}, {"after", places[After]},
        {"iteration", iteration}, {"error", jsonNumber(divergence.error)}, {"text", divergence.text.plain()}};
}

} // namespace

QString divergenceText(const RunComparison& comparison, bool all)
{
    constexpr std::size_t fewLines = 5;
    QString text = styled(comparison.verdict.brief().plain(), Style::Bold) + u'\n';
    const auto section = [&](const char* title, const auto& entries, const auto& lineOf) {
        text += entries.empty() ? "" : title;
        for (const auto& entry : entries | std::views::take(all ? entries.size() : fewLines))
            text += "  " + lineOf(entry) + u'\n';
        if (!all && entries.size() > fewLines)
            text += "  and " + grouped(entries.size() - fewLines) + " more\n";
    };
    section("Each node's largest own error\n", comparison.worst,
        [](const Divergence& each) { return each.text.brief().plain(); });
    section("The outputs, with each model on its own\n", comparison.outputs, [](const auto& output) {
        return plainText(output.first)
            + (!output.second                    ? " could not be compared"
                    : *output.second == 0        ? " is equal"
                    : std::isinf(*output.second) ? " has another shape, NaN or Inf"
                                                 : " is off by " + errorText(*output.second));
    });
    return text;
}

QJsonObject divergenceJson(const RunComparison& comparison)
{
    const auto worst = transformed<QJsonArray>(
        comparison.worst, [&](const Divergence& divergence) { return entryOf(comparison, divergence); });
    QJsonArray outputs;
    for (const auto& [name, error] : comparison.outputs)
        outputs.append(QJsonObject{{"name", jsonText(name)}, {"error", jsonNumber(error)}});
    return {{"verdict", comparison.verdict.plain()}, {"tolerance", comparison.tolerance},
        {"compared", static_cast<qint64>(comparison.compared)},
        {"first_divergence", comparison.first ? QJsonValue(entryOf(comparison, *comparison.first)) : QJsonValue()},
        {"worst", worst}, {"outputs", outputs}, {"notices", QJsonArray::fromStringList(comparison.notices)}};
}

} // namespace scopelens::cli
