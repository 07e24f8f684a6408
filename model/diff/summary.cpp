#include "model/diff/summary.h"

#include "model/diff/change.h"
#include "model/support/plain_text.h"

#include <QHash>

#include <algorithm>

namespace scopelens {
namespace {

void word(ChangeLine& line, const std::deque<Change>& changes, qsizetype width)
{
    const Change& first = changes[line.changes.front()];
    line.text = first.text;
    if (line.changes.size() == 1)
        return;
    QStringList tally;
    std::optional<double> distance;
    for (const std::size_t index : line.changes) {
        tally += changes[index].tally;
        distance = std::max(distance, changes[index].distance);
    }
    line.text =
        grouped(line.changes.size()) + u' ' + first.plural + (distance ? "; " + distanceText(*distance) : QString());
    line.tally = tallyText(tally, width);
}

struct Totals {
    std::size_t nodes = 0;
    std::size_t constants = 0;
    std::size_t functions = 0;
    std::size_t ifs = 0;
    std::size_t shadowing = 0;
    std::size_t scopes = 0;
    std::size_t capturedReads = 0;
    std::size_t initializers = 0;
    std::uint64_t bytes = 0;
};

Totals totalsIn(const ResolvedModel& resolved)
{
    const Model& model = resolved.model;
    Totals totals{.nodes = model.nodes.size(), .functions = model.functions.size(), .scopes = model.scopes.size()};
    totals.capturedReads = std::ranges::count_if(resolved.names.reads(), &Read::captured);
    totals.ifs = std::ranges::count_if(model.nodes, [](const Node& node) { return node.is("If"); });
    for (const ValueId id : model.values.ids()) {
        const Value& value = model[id];
        const ValueId hidden = resolved.names.hiddenBy(id);
        totals.shadowing += hidden && model[hidden].scope != value.scope ? 1 : 0;
        if (!value.tensor)
            continue;
        ++(value.node ? totals.constants : totals.initializers);
        totals.bytes += byteSize(model[value.tensor].type).value_or(0);
    }
    return totals;
}

QString signedCount(std::size_t before, std::size_t after)
{
    return after < before ? u'−' + grouped(before - after) : u'+' + grouped(after - before);
}

} // namespace

std::vector<ChangeLine> gatherChanges(const Comparison& comparison, qsizetype width)
{
    std::vector<ChangeLine> lines;
    QHash<std::pair<int, QString>, std::size_t> positions;
    for (std::size_t index = 0; index < comparison.changes.size(); ++index) {
        const Change& change = comparison.changes[index];
        const std::pair key(
            static_cast<int>(change.kind), (change.plural.isEmpty() ? change.text : change.plural).plain());
        const std::size_t position = positions.value(key, lines.size());
        if (position == lines.size()) {
            positions.insert(key, position);
            lines.push_back({.kind = change.kind});
        }
        lines[position].changes.push_back(index);
    }
    for (ChangeLine& line : lines)
        word(line, comparison.changes, width);
    std::ranges::stable_sort(lines, {}, [&](const ChangeLine& line) {
        return std::pair(comparison.changes[line.changes.front()].rank(), -std::ssize(line.changes));
    });
    return lines;
}

QString verdictOf(const Comparison& comparison)
{
    const std::deque<Change>& changes = comparison.changes;
    const bool certain = comparison.depth == WeightDepth::Whole && comparison.notCompared == 0;
    if (changes.empty())
        return certain ? "No difference." : "No difference in structure.";
    if (changes.front().kind == ChangeKind::Renamed)
        return certain ? "Only names differ." : "In structure, only names differ.";
    if (comparison.littleInCommon)
        return "These models have little in common.";
    const auto broken = std::ranges::count(changes, ChangeKind::ReadBroken, &Change::kind);
    return (broken > 0 ? counted(broken, "broken read") + " among " : QString()) + counted(changes.size(), "change")
        + u'.';
}

QStringList totalsOf(const Pairing& pairing)
{
    const Totals before = totalsIn(*pairing.resolved[Before]);
    const Totals after = totalsIn(*pairing.resolved[After]);
    QStringList totals;
    const auto add = [&](const char* noun, std::size_t Totals::* count) {
        if (before.*count != after.*count)
            totals.append(QStringLiteral("%1 %2 → %3").arg(noun, grouped(before.*count), grouped(after.*count)));
    };
    add("nodes", &Totals::nodes);
    if (!totals.isEmpty() && before.constants != after.constants)
        totals.back() += QStringLiteral(" (%1 Constants, %2 others)")
                             .arg(signedCount(before.constants, after.constants),
                                 signedCount(before.nodes - before.constants, after.nodes - after.constants));
    add("scopes", &Totals::scopes);
    add("Ifs", &Totals::ifs);
    add("functions", &Totals::functions);
    add("captured reads", &Totals::capturedReads);
    add("initializers", &Totals::initializers);
    add("inner names that repeat an outer one", &Totals::shadowing);
    const auto size = [](const Totals& each) { return sizeText(each.bytes); };
    if (size(before) != size(after))
        totals.append("stored " + size(before) + " → " + size(after));
    return totals;
}

Text caveatText(const Comparison& comparison)
{
    Texts sentences;
    if (comparison.notCompared > 0)
        sentences.append(
            "Not compared: " + counted(comparison.notCompared, "weight") + ". " + comparison.whyNotCompared);
    if (!comparison.sharedFiles.isEmpty())
        sentences.append("Both read their weights from the same " + listed(comparison.sharedFiles)
            + ", so the later export may have replaced those of the earlier one.");
    return sentences.join(u' ');
}

} // namespace scopelens
