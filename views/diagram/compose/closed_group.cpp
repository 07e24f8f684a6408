#include "views/diagram/compose/border.h"

#include "model/analysis/grouping/group_facts.h"
#include "model/support/plain_text.h"
#include "views/diagram/measures.h"

#include <cmath>

namespace scopelens::compose {
namespace {

constexpr double boxInset = 4;

/// Plain values, and then those that something inside captures.
std::array<Port, 2> importsOf(const Context& context, const GroupRange& range)
{
    const Model& model = context.model;
    const Names& names = context.names;
    std::vector<ValueId> values;
    std::unordered_map<ValueId, bool> captured;
    const auto add = [&](ValueId value, bool isCapture) {
        if (range.holds(range.groups.of(value)))
            return;
        const auto [entry, isNew] = captured.try_emplace(value);
        entry->second = entry->second || isCapture;
        if (isNew)
            values.push_back(value);
    };
    range.forEachNode([&](NodeId id) {
        const Node& node = model[id];
        const bool isHidden = context.folding.hides(id);
        for (std::size_t slot = 0; slot < node.inputs.size() && !isHidden; ++slot) {
            const ReadId input = names.input(id, slot);
            const Read& read = names[input];
            if (read.value && context.folding.hides(model[read.value].node)) {
                for (const NodeId inRow : context.folding.nodesInRow(input)) {
                    for (std::size_t operand = 0; operand < model[inRow].inputs.size(); ++operand) {
                        if (const ReadId inner = names.input(inRow, operand); context.folding.needsLine(inner))
                            add(names[inner].value, names[inner].captured());
                    }
                }
            } else if (read.value && !context.folding.startsAsConstant(id, static_cast<int>(slot))
                && (read.captured() || !node.bodies.empty() || !context.folding.foldsLocally(read.value))) {
                add(read.value, read.captured());
            }
        }
        for (const ScopeId body : node.bodies) {
            for (const ValueId value : names.captures(body))
                add(value, true);
        }
    });
    std::array<Port, 2> ports{Port(), Port{.captured = true}};
    for (const ValueId value : values)
        ports.at(captured[value] ? 1 : 0).values.push_back(value);
    return ports;
}

/// Such as "layers.2–79".
QString rangeTitle(const Group& first, const Group& last)
{
    const std::string_view number = std::string_view(last.name).substr(withoutNumber(last.name).size());
    const bool sameStem =
        !number.empty() && first.name.starts_with(last.name.substr(0, last.name.size() - number.size()));
    return plainText(sameStem ? first.name + "–" + std::string(number) : first.name + " … " + last.name);
}

} // namespace

bool isDrawnExport(const Context& context, const GroupRange& range, ValueId value)
{
    const auto leaves = [&](ReadId read) {
        const std::optional<NodeId> reader = context.folding.drawnReader(read, range.groups[range.first].scope);
        return reader && !range.holds(range.groups.of(*reader));
    };
    return std::ranges::any_of(context.names.readsOf(value), leaves)
        && !context.folding.hides(context.model[value].node) && !context.folding.foldsLocally(value);
}

ClusterLayout closedGroupLayout(const Context& context, const ClusterKey& cluster, std::size_t layers)
{
    using namespace measures;
    const Groups& groups = context.resolved.groups;
    GroupId last = cluster.group;
    for (std::size_t layer = 1; layer < layers; ++layer)
        last = GroupId(groups[last].last.index() + 1);

    ClusterLayout layout = blankLayout(context, cluster, false);
    if (layers > 1) {
        layout.repeat = layers;
        layout.title = context.metrics.elided(rangeTitle(groups[cluster.group], groups[last]), Face::Name, widestTitle)
            + " ×" + grouped(layers);
    }
    const GroupRange range{groups, cluster.group, last};
    std::ranges::move(importsOf(context, range), std::back_inserter(layout.entries));
    range.forEachNode([&, &exit = layout.exits.emplace_back()](NodeId node) {
        std::ranges::copy_if(context.model[node].results(), std::back_inserter(exit.values),
            [&](ValueId value) { return isDrawnExport(context, range, value); });
    });

    const GroupFacts facts = factsOf(context.resolved, range);
    // What it does says more than how many nodes do it.
    const std::string& work = groups[cluster.group].work;
    QStringList parts{work.empty() ? counted(facts.nodes, "node")
                                   : context.metrics.elided(plainText(work), Face::Detail, widestTitle)};
    if (facts.parameters > 0)
        parts += rounded(facts.parameters) + (facts.parameters == 1 ? " parameter" : " parameters");
    if (!facts.captures.empty())
        layout.captures = "· " + counted(facts.captures.size(), "capture");
    layout.summary = parts.join(" · ");
    const double text = 3
        + std::max(context.metrics.width(layout.title, Face::Title),
            context.metrics.width((layout.summary + u' ' + layout.captures).trimmed(), Face::Detail));
    const double depth = layout.repeat > 1 ? stackDepth : 0;
    layout.titleRect = {boxInset, boxInset, std::ceil(titleHeight + text + boxInset), titleHeight};
    layout.size = {layout.titleRect.right() + boxInset + depth, titleHeight + summaryLine + 1.5 * boxInset + depth};
    return layout;
}

} // namespace scopelens::compose
