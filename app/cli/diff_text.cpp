#include "app/cli/output.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "model/diff/summary.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <map>

namespace scopelens::cli {
namespace {

constexpr qsizetype screenColumns = 100;
constexpr qsizetype screenRows = 24;
constexpr qsizetype kindColumns = 17;
constexpr std::size_t mostNewFindings = 2;

qsizetype rowsOf(const QString& text)
{
    qsizetype rows = 0;
    for (const QStringView line : QStringView(text).split(u'\n', Qt::SkipEmptyParts))
        rows += (line.size() + screenColumns - 1) / screenColumns;
    return rows;
}

QString labelled(const char* label, Style style, const QString& text)
{
    return styled(QString::fromLatin1(label).leftJustified(kindColumns), style) + text + u'\n';
}

QString labelled(ChangeKind kind, const QString& text)
{
    return labelled(changeKindName(kind),
        kind == ChangeKind::ReadBroken        ? Style::Red
            : kind <= ChangeKind::TypeChanged ? Style::Yellow
                                              : Style::Cyan,
        text);
}

QString changeText(const Comparison& comparison, const Change& change)
{
    const Side side = change.places[After] ? After : Before;
    const std::optional<Place>& place = change.places[side];
    return change.text.plain()
        + (place && change.kind != ChangeKind::ModelChanged
                ? " [" + placePath(comparison.pairing->model(side), place->scope, place->node) + u']'
                : QString());
}

QString lineText(const Comparison& comparison, const ChangeLine& line)
{
    const QString first = changeText(comparison, comparison.changes[line.changes.front()]);
    if (line.changes.size() == 1)
        return labelled(line.kind, first);
    const QString example =
        line.kind <= ChangeKind::ReadRetargeted ? QString(kindColumns, u' ') + "first: " + first + u'\n' : QString();
    return labelled(line.kind, line.withTally().plain()) + example;
}

QString findingsText(const Comparison& comparison, Side side, bool all)
{
    const Model& model = comparison.pairing->model(side);
    QString text;
    const auto gathered = gatherAlike(comparison.loneFindings[side]);
    for (const std::vector<const Finding*>& alike :
        gathered | std::views::take(all ? gathered.size() : mostNewFindings)) {
        const Finding& finding = *alike.front();
        // Asides say where, as the place after the message does.
        const QString message = (all ? finding.message : finding.message.withoutAsides()).brief().plain();
        const qsizetype longest = all ? message.size() : screenColumns * 4 / 3;
        const bool isError = finding.severity == Severity::Error;
        text += labelled(
            side == Before ? (isError ? "error gone" : "warning gone") : (isError ? "new error" : "new warning"),
            side == Before ? Style::Cyan
                : isError  ? Style::Red
                           : Style::Yellow,
            (message.size() > longest ? message.left(longest) + u'…' : message) + " ["
                + placePath(model, finding.place.scope, finding.place.node) + u']'
                + (alike.size() > 1 ? ", and " + grouped(alike.size() - 1) + " alike" : QString()));
    }
    return text;
}

/// Each kind gets its first line before any gets its second.
std::vector<QString> linesThatFit(const Comparison& comparison, const std::vector<ChangeLine>& lines, qsizetype rows)
{
    std::multimap<std::size_t, std::size_t> byTurn;
    std::map<ChangeKind, std::size_t> turns;
    for (std::size_t index = 0; index < lines.size(); ++index)
        byTurn.emplace(lines[index].kind == ChangeKind::ReadBroken ? 0 : turns[lines[index].kind]++, index);
    std::vector<QString> texts(lines.size());
    for (const auto& [turn, index] : byTurn | std::views::take(2 * screenRows)) {
        const QString text = lineText(comparison, lines[index]);
        if (rowsOf(text) > rows && index > 0)
            continue;
        rows -= rowsOf(text);
        texts[index] = text;
    }
    return texts;
}

} // namespace

QString comparisonText(const Comparison& comparison, bool all)
{
    const Pairing& pairing = *comparison.pairing;
    QString head =
        styled(plainText(pairing.model(Before).path) + " → " + plainText(pairing.model(After).path), Style::Bold)
        + u'\n' + verdictOf(comparison);
    if (const QString totals = totalsOf(pairing).join(", "); !totals.isEmpty())
        head += " In all: " + totals + u'.';
    head += u'\n';
    const QString caveat = caveatText(comparison).plain();
    const QString foot = caveat.isEmpty() ? caveat : caveat + u'\n';
    if (comparison.littleInCommon && !all)
        return head + "--all lists the " + counted(comparison.changes.size(), "change") + " anyway.\n";

    const QString findings = findingsText(comparison, After, all) + findingsText(comparison, Before, all);
    Both<QString> parts; // Before the findings, and after them.
    const auto append = [&](ChangeKind kind, const QString& text) {
        parts[kind <= ChangeKind::ReadRetargeted ? Before : After] += text;
    };
    std::size_t leftOut = 0;
    if (all) {
        for (const Change& change : comparison.changes)
            append(change.kind, labelled(change.kind, changeText(comparison, change)));
    } else {
        const std::vector<ChangeLine> lines = gatherChanges(comparison, screenColumns / 2);
        const std::vector<QString> texts =
            linesThatFit(comparison, lines, screenRows - 1 - rowsOf(head + findings + foot));
        for (std::size_t index = 0; index < lines.size(); ++index) {
            append(lines[index].kind, texts[index]);
            leftOut += texts[index].isEmpty() ? lines[index].changes.size() : 0;
        }
    }
    return head + parts[Before] + findings + parts[After]
        + (leftOut > 0 ? "… and " + counted(leftOut, "more change") + "; --all lists each.\n" : QString()) + foot;
}

QJsonObject comparisonJson(const Comparison& comparison)
{
    const Pairing& pairing = *comparison.pairing;
    const auto json = forBoth([&](Side side) { return ModelJson(pairing.model(side)); });
    QJsonArray changes;
    for (const Change& change : comparison.changes) {
        const auto places = forBoth([&](Side side) {
            const std::optional<Place>& place = change.places[side];
            return place ? json[side](*place) : QJsonValue();
        });
        QJsonObject entry{{"kind", changeKindName(change.kind)}, {"before", places[Before]}, {"after", places[After]},
            {"text", change.text.plain()}};
        if (change.distance)
            entry.insert("largest_difference", *change.distance);
        changes.append(entry);
    }
    QJsonArray pairs;
    for (const Both<NodeId>& nodes : pairing.nodes.all()) {
        const auto places = forBoth([&](Side side) {
            return QJsonObject{
                {"scope", json[side](pairing.model(side)[nodes[side]].scope)}, {"node", json[side](nodes[side])}};
        });
        pairs.append(QJsonObject{{"before", places[Before]}, {"after", places[After]}});
    }
    const auto findings = forBoth([&](Side side) {
        return transformed<QJsonArray>(
            comparison.loneFindings[side], [&](const Finding* finding) { return json[side](*finding); });
    });
    return {{"summary", verdictOf(comparison)}, {"little_in_common", comparison.littleInCommon},
        {"not_compared", static_cast<qint64>(comparison.notCompared)}, {"changes", changes}, {"pairs", pairs},
        {"new_findings", findings[After]}, {"gone_findings", findings[Before]},
        {"shared_data", QJsonArray::fromStringList(comparison.sharedFiles)}};
}

} // namespace scopelens::cli
