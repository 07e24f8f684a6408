#include "model/explain/matching.h"

#include "model/analysis/tracing/trace.h"
#include "model/report/report.h"
#include "model/rewrite/ir_version.h"

#include "model/ir/labels.h"
#include <QRegularExpression>

namespace scopelens {
namespace {

std::set<std::string, std::less<>> operatorsIn(const QString& text)
{
    // "If", "Not" and "Where" are also words, so something must mark them.
    static const QRegularExpression marked(
        R"((?:(?i:op|operator|operation|node|layer|type|for|unsupported|plugin)s?[:=]? ?[:(\[]? ?['"`]?|onnx(?:\.|::)|['"`])(?=([A-Z]\w+)\b))"
        R"(|\b(?=([A-Z]\w+)(?:\(| (?i:op|node|layer|is not|not supp))))");
    std::set<std::string, std::less<>> operators;
    for (const QRegularExpressionMatch& match : marked.globalMatch(text))
        operators.insert(match.captured(match.lastCapturedIndex()).toStdString());
    return operators;
}

std::vector<Match> versionMatches(const Report& report, const QString& text)
{
    const Model& model = report.model();
    const Place main = placeOf(*report.resolved, Model::main);
    if (tellsOf(text, Symptom::IrVersion))
        return {{.place = main,
            .description = "The model has IR version " + QString::number(model.irVersion) + u'.',
            .advice = irVersionAdvice(report)}};
    if (!tellsOf(text, Symptom::OpsetTooNew))
        return {};
    QStringList imports;
    for (const auto& [domain, version] : model.opsets)
        imports.append("opset " + QString::number(version) + (domain.empty() ? "" : " of " + plainText(domain)));
    return {{.place = main,
        .description = "The model imports " + listed(imports) + u'.',
        .advice = "Export with an older opset, or use a newer runtime."}};
}

/// Where a type comes into the model, the inputs first.
std::vector<Match> typeMatches(const Report& report, const std::set<ElementType>& types)
{
    const Model& model = report.model();
    const auto typeOf = [&](ValueId value) { return elementOf(report.types[value].type); };
    std::vector<ValueId> values = filtered(model.values.ids(), [&](ValueId id) {
        return types.contains(typeOf(id)) && (model[id].kind != ValueKind::Input || model[id].scope == Model::main)
            && (!model[id].node || !contains(neededValues(model, report.names(), model[id].node), typeOf(id), typeOf));
    });
    const auto isBorder = [&](ValueId id) {
        return model[id].scope == Model::main && liesOnBorder(model, report.names(), id);
    };
    std::ranges::stable_sort(
        values, {}, [&](ValueId id) { return std::pair(static_cast<bool>(model[id].tensor), !isBorder(id)); });
    std::vector<Match> matches;
    matches.reserve(values.size());
    for (const ValueId id : values)
        matches.push_back({.place = placeOf(*report.resolved, id),
            .description = Text("The message names only a type. %1 begins at %2, %3.")
                .arg(plainText(elementName(typeOf(id))), Text::name(model[id].name), definitionText(model, id)),
            .advice = isBorder(id) ? "`scopelens edit --set-type` gives it another type, with a Cast." : Text()});
    return matches;
}

} // namespace

int suspicionOf(const Report& report, NodeId id, const ErrorMessage& message)
{
    const std::vector<ValueId> values = valuesAt(report.model(), report.names(), id);
    const auto any = [&](const auto& test) {
        return std::ranges::any_of(values, [&](ValueId value) { return test(report.types[value].type); }) ? 1 : 0;
    };
    int suspicion = 0;
    for (const std::vector<Dimension>& shape : message.shapes)
        suspicion += 8 * any([&](const Type& type) {
            return type.shape && !shapesConflict(type, {type.kind, type.element, shape});
        });
    suspicion += 4 * any([&](const Type& type) { return message.types.contains(elementOf(type)); });
    suspicion += 2 * any([](const Type& type) {
        using enum ElementType;
        return !contains(std::array{Undefined, Float32, Int64, Bool}, elementOf(type));
    });
    const Inference::Verdict* verdict = report.inference.verdictOf(id);
    return suspicion + (verdict && !verdict->taken && !verdict->iterations.size ? 1 : 0)
        + (verdict && verdict->dependsOn == Dependence::Data ? 1 : 0);
}

std::vector<Match> candidatesFor(const Report& report, const ErrorMessage& message)
{
    static const QRegularExpression complaint(
        "support|fail|error|implement|cannot|can't|unable|invalid|unknown|unexpected|legaliz",
        QRegularExpression::CaseInsensitiveOption);
    if (!message.text.contains(complaint))
        return {};
    if (std::vector<Match> matches = versionMatches(report, message.text); !matches.empty())
        return matches;
    // A message that names a node or a value which this model lacks is about another model.
    if (!message.value.isEmpty()
        || std::ranges::any_of(message.nodes, [](const NodeMention& node) { return !node.name.isEmpty(); }))
        return {};

    const Model& model = report.model();
    const auto operators = operatorsIn(message.text);
    const bool lacksName = message.text.contains("''") || message.text.contains("\"\"");
    const auto faulty = transformed<std::set<NodeId>>(report.findings,
        [](const Finding& finding) { return finding.severity > Severity::Note ? finding.place.node : NodeId(); });
    std::multimap<std::tuple<bool, bool, bool, int>, NodeId, std::greater<>> nodes;
    for (const NodeId id : model.nodes.ids()) {
        if (operators.contains(model[id].opType))
            nodes.emplace(std::tuple(lacksName && model[id].name.empty(), report.inference.isReachable(model[id].scope),
                              faulty.contains(id), suspicionOf(report, id, message)),
                id);
    }
    std::vector<Match> matches;
    for (const auto& [rank, id] : nodes)
        matches.push_back({.place = placeOf(*report.resolved, id),
            .description = Text("The message names only an operator. %1 in %2 is %3.")
                .arg(nodeText(model, id), briefScopeLabel(model, model[id].scope),
                    nodes.size() == 1 ? "the only one" : "one of " + grouped(nodes.size()))});
    return matches.empty() && message.codes.empty() && message.text.contains("support", Qt::CaseInsensitive)
        ? typeMatches(report, message.types)
        : matches;
}

} // namespace scopelens
