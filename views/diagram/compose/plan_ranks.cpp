#include "model/support/plain_text.h"
#include "views/diagram/compose/plan.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

/// In a large cluster, a line over more ranks than this is several screens long.
constexpr int longestLine = 90;
/// The ranks that all lines together may pass through, for each block. It keeps layout linear.
constexpr std::size_t passesPerBlock = 4;
constexpr std::size_t passesForAny = 4000;
constexpr int alwaysDrawn = 2;

int spanOf(const Plan& plan, const Flow& flow)
{
    return plan.blocks[flow.to.box].rank - plan.blocks[flow.from.box].rank;
}

/// The longest span at which the lines fit the budget. Lines from one place share their trunk.
int affordableSpan(const Plan& plan)
{
    std::vector<int> reach(plan.blocks.size());
    const auto fits = [&](int limit) {
        std::ranges::fill(reach, 0);
        std::size_t passes = 0;
        for (const Flow& flow : plan.flows) {
            const int span = spanOf(plan, flow);
            if (span > limit || span <= reach[flow.from.box])
                continue;
            passes += static_cast<std::size_t>(span - 1 - std::max(0, reach[flow.from.box] - 1));
            reach[flow.from.box] = flow.from.port ? 0 : span;
        }
        return passes <= passesPerBlock * plan.blocks.size() + passesForAny;
    };
    int limit = longestLine;
    while (limit > alwaysDrawn && !fits(limit))
        limit = limit * 2 / 3;
    return limit;
}

} // namespace

std::optional<BlockIndex> hideFlow(Plan& plan, Flow& flow)
{
    const Wire& wire = flow.wire;
    const bool isRead = std::holds_alternative<ReadId>(wire.target);
    Label label{.kind = Item::Kind::Tag,
        .element = isRead || !wire.value ? wire.target : Element(wire.value),
        .value = wire.value,
        .captured = wire.kind == Wire::Kind::Capture && plan.blocks[flow.from.box].label.captured};
    if (Block& source = plan.blocks[flow.from.box]; source.label.kind == Item::Kind::Node && wire.value)
        source.tagged.insert(wire.value);
    if (Block& reader = plan.blocks[flow.to.box]; reader.label.kind == Item::Kind::Node) {
        plan.hidden.push_back({flow.from, flow.to.box, reader.parts.size(), wire.value, wire.target});
        reader.parts.push_back(std::move(label));
        return std::nullopt;
    }

    label.kind = label.captured ? Item::Kind::Captured : Item::Kind::Alias;
    if (wire.bundle) {
        label.kind = Item::Kind::Bundle;
        label.text = counted(wire.bundled.size(), "value") + " defined further up";
    }
    const BlockIndex alias = plan.add(std::move(label));
    for (const ValueId value : wire.bundle ? wire.bundled : std::vector{wire.value})
        plan.hidden.push_back({flow.from, alias, std::nullopt, value, wire.target});
    flow.from = {alias};
    return alias;
}

void rankPlan(Plan& plan, bool large)
{
    std::vector<layout::Gravity> gravities;
    std::vector<layout::Link> links;
    links.reserve(plan.flows.size() + plan.hidden.size());
    std::ranges::transform(plan.blocks, std::back_inserter(gravities), &Block::gravity);
    // Between two owners there is a rank for what feeds the second, which would otherwise push it sideways.
    const auto isFrame = [&](BlockIndex block) {
        const Block& own = plan.blocks[block];
        return own.label.kind == Item::Kind::Frame
            && (std::holds_alternative<NodeId>(own.label.element)
                || plan.frames[own.frame].nested.front().layout->open);
    };
    for (const Flow& flow : plan.flows)
        links.push_back({flow.from.box, flow.to.box, isFrame(flow.from.box) && isFrame(flow.to.box) ? 2 : 1});
    // A definition ranks above its readers whether or not the line is drawn.
    for (const HiddenFlow& flow : plan.hidden)
        links.push_back({flow.from.box, flow.to});
    const std::vector<int> ranks = layout::assignRanks(gravities, links);
    for (std::size_t block = 0; block < ranks.size(); ++block)
        plan.blocks[block].rank = ranks[block];

    const int longest = large ? affordableSpan(plan) : INT_MAX;
    const auto isPort = [&](BlockIndex block) { return plan.blocks[block].label.kind == Item::Kind::Port; };
    std::erase_if(plan.flows, [&](Flow& flow) {
        const int span = spanOf(plan, flow);
        const bool needsLine = isPort(flow.from.box) || isPort(flow.to.box) || (!flow.wire.value && !flow.wire.bundle);
        if (span > 0 && (span <= longest || needsLine))
            return false;
        const std::optional<BlockIndex> alias = hideFlow(plan, flow);
        if (alias)
            plan.blocks[*alias].rank = plan.blocks[flow.to.box].rank - 1;
        return !alias;
    });
}

} // namespace scopelens::compose
