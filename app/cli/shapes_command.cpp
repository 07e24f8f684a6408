#include "app/cli/commands.h"

#include "app/cli/json.h"
#include "app/cli/output.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::cli {
namespace {

std::vector<ValueId> definitionsIn(const Model& model, ScopeId id)
{
    const Scope& scope = model[id];
    std::vector<ValueId> values = scope.inputs;
    std::ranges::copy_if(scope.initializers, std::back_inserter(values),
        [&](ValueId value) { return model[value].kind != ValueKind::Input; });
    for (const NodeId node : scope.nodes)
        std::ranges::copy_if(
            model[node].outputs, std::back_inserter(values), [](ValueId value) { return static_cast<bool>(value); });
    return values;
}

QJsonValue dimensionsJson(const Type& type)
{
    if (!type.shape)
        return {};
    QJsonArray dimensions;
    for (const Dimension& dimension : *type.shape)
        dimensions.append(dimension.size                     ? static_cast<qint64>(*dimension.size)
                : dimension.kind == Dimension::Symbol::Local ? QJsonValue()
                                                             : jsonText(dimension.symbol));
    return dimensions;
}

QString scopeShapesText(const Report& report, ScopeId scope)
{
    constexpr qsizetype widestName = 56;
    const Model& model = report.model();
    const std::vector<ValueId> values = definitionsIn(model, scope);
    qsizetype width = 0;
    for (const ValueId value : values)
        width = std::clamp(plainText(model[value].name).size(), width, widestName);
    QString text = styled(briefScopeLabel(model, scope), Style::Bold) + "  (" + plainText(scopePath(model, scope))
        + u')' + (report.inference.isReachable(scope) ? "\n" : "  never runs\n");
    for (const ValueId value : values) {
        const Inference::Entry& entry = report.inference.at(value);
        text += "  " + plainText(model[value].name).leftJustified(width) + "  "
            + (entry.type.known() ? typeName(entry.provenType()) : "unknown")
            + (entry.value.known() ? " = " + plainText(entry.value.text()) : QString())
            + (entry.certainty == Certainty::Declared ? "  (by a declaration, " + typeName(entry.type) + u')'
                    : entry.certainty == Certainty::OrdinarySizes ? QStringLiteral("  †")
                                                                  : QString())
            + u'\n';
    }
    return text;
}

} // namespace

int run(const ShapesCommand& command)
{
    const auto resolved = openResolved(command.model);
    const Model& model = resolved->model;
    const ScopeId only = scopeNamed(model, command.scope);
    const auto report = reportOn(resolved, {.assumptions = command.model.assumptions});
    const std::vector<ScopeId> scopes =
        filtered(model.scopes.ids(), [&](ScopeId scope) { return !only || scope == only; });

    if (!command.json) {
        print(assumptionsLine(*report));
        for (const ScopeId scope : scopes)
            print((scope == scopes.front() ? "" : "\n") + scopeShapesText(*report, scope));
        const auto isMarked = [&](ValueId value) {
            return (!only || model[value].scope == only)
                && report->inference.at(value).certainty == Certainty::OrdinarySizes;
        };
        if (std::ranges::any_of(model.values.ids(), isMarked))
            print(QStringLiteral("\n† holds %1.\n").arg(ordinarySizesText));
        return complainOfShapes(*report);
    }
    const ModelJson json(model);
    QJsonArray values;
    for (const ScopeId scope : scopes) {
        for (const ValueId value : definitionsIn(model, scope)) {
            const Inference::Entry& entry = report->inference.at(value);
            values.append(QJsonObject{{"scope", json(scope)}, {"name", jsonText(model[value].name)},
                {"type", jsonText(typeText(entry.provenType()))}, {"dims", dimensionsJson(entry.provenType())},
                {"value", jsonText(entry.value.text())},
                {"declared", jsonText(entry.certainty == Certainty::Declared ? typeText(entry.type) : "")},
                {"ordinary_sizes", entry.certainty == Certainty::OrdinarySizes}});
        }
    }
    printJson(
        {{"values", values}, {"assumptions", assumptionsJson(*report)}, {"failures", shapeFailuresJson(*report)}});
    return complainOfShapes(*report);
}

} // namespace scopelens::cli
