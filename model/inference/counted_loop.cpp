#include "model/inference/counted_loop.h"

namespace scopelens::inference {
namespace {

constexpr int deepestExpression = 8;

} // namespace

CountedLoop::CountedLoop(const ResolvedModel& resolved, NodeId loop, std::function<Formula(ValueId)> fixedValueOf)
    : m_model(resolved.model), m_names(resolved.names), m_loop(loop), m_body(m_model[loop].bodies.front()),
      m_fixedValueOf(std::move(fixedValueOf))
{}

ValueId CountedLoop::operand(NodeId node, std::size_t slot) const
{
    return m_names.operand(node, slot);
}

/// Back through the nodes that keep a number or a truth as it is.
ValueId CountedLoop::origin(ValueId value) const
{
    for (int depth = 0; depth < deepestExpression && value && m_model[value].node && !m_fixedValueOf(value).known();
        ++depth) {
        const NodeId id = m_model[value].node;
        const Node& node = m_model[id];
        const auto to = static_cast<ElementType>(node.integer("to", 0));
        const ValueId source = operand(id, 0);
        const NodeId before = source ? m_model[source].node : NodeId();
        const bool keeps = node.is("Cast")
            ? to == ElementType::Int64 || to == ElementType::Int32
                || (to == ElementType::Bool && before && m_model[before].has(Trait::GivesBool))
            : node.is("Identity") || node.is("Squeeze") || node.is("Unsqueeze") || node.is("Reshape");
        if (!keeps)
            break;
        value = source;
    }
    return value;
}

CountedLoop::Affine CountedLoop::affineOf(ValueId given, ValueId state, int depth) const
{
    const ValueId id = origin(given);
    if (!id || depth > deepestExpression)
        return {};
    if (id == state)
        return {0, 0, 1};
    const Value& value = m_model[id];
    if (const Formula fixed = m_fixedValueOf(id); fixed.known() || value.scope != m_body)
        return {fixed};
    if (value.node && (m_model[value.node].is("Add") || m_model[value.node].is("Sub"))) {
        const Affine left = affineOf(operand(value.node, 0), state, depth + 1);
        const Affine right = affineOf(operand(value.node, 1), state, depth + 1);
        const std::int64_t sign = m_model[value.node].is("Add") ? 1 : -1;
        return {left.start + right.start * sign, left.step + right.step * sign, left.self + right.self * sign};
    }
    if (value.kind != ValueKind::Input || value.slot == 1
        || std::cmp_greater(value.slot, m_model[m_body].outputs.size()))
        return {};
    if (value.slot == 0)
        return {0, 1};
    const Affine next = affineOf(m_names.result(m_body, value.slot - 1), id, depth + 1);
    const ValueId initial = operand(m_loop, value.slot);
    return initial && next.self == 1 && next.step == 0 ? Affine{m_fixedValueOf(initial), next.start} : Affine();
}

std::optional<std::vector<CountedLoop::Affine>> CountedLoop::marginsOf(ValueId given, int depth) const
{
    const ValueId condition = origin(given);
    if (!condition || depth > deepestExpression)
        return std::nullopt;
    if (const Formula fixed = m_fixedValueOf(condition); fixed.number())
        return std::vector<Affine>(fixed == 0 ? 1 : 0, {0});
    NodeId id = m_model[condition].node;
    if (id && m_model[id].is("And")) {
        auto margins = marginsOf(operand(id, 0), depth + 1);
        const auto more = marginsOf(operand(id, 1), depth + 1);
        if (margins && more)
            margins->insert(margins->end(), more->begin(), more->end());
        return more ? margins : std::nullopt;
    }
    const bool isNegated = id && m_model[id].is("Not") && origin(operand(id, 0));
    id = isNegated ? m_model[origin(operand(id, 0))].node : id;
    const bool isLess = id && (m_model[id].is("Less") || m_model[id].is("LessOrEqual"));
    if (!isLess && !(id && (m_model[id].is("Greater") || m_model[id].is("GreaterOrEqual"))))
        return std::nullopt;
    const Affine low = affineOf(operand(id, isLess != isNegated ? 0 : 1), {}, 0);
    const Affine high = affineOf(operand(id, isLess != isNegated ? 1 : 0), {}, 0);
    const bool mayEqual = m_model[id].opType.ends_with("OrEqual") != isNegated;
    return std::vector{Affine{high.start - low.start + (mayEqual ? 1 : 0), high.step - low.step}};
}

Formula CountedLoop::count() const
{
    const auto isGiven = [this](std::size_t slot) {
        return slot < m_model[m_loop].inputs.size() && !m_model[m_loop].inputs[slot].empty();
    };
    const auto margins = marginsOf(m_names.result(m_body, 0), 0);
    auto atStart = isGiven(1) ? marginsOf(operand(m_loop, 1), 0) : std::nullopt;
    // Without a first condition, runtimes differ on whether the body's counts.
    if (!margins || !atStart)
        return {};
    std::optional<Formula> count;
    if (const ValueId limit = operand(m_loop, 0); isGiven(0) && !(limit && m_fixedValueOf(limit) == INT64_MAX))
        count = limit ? maximum(m_fixedValueOf(limit), 0) : Formula();
    for (const auto& [start, step, self] : *margins) {
        if (step.number() >= 0 && atMost(1, start))
            continue;
        if (!step.number() || (step.number() >= 0 && !atMost(start, 0)))
            return {};
        // The test before the first iteration may be the body's own, one step earlier.
        const Formula earlier = start - step;
        const bool isTestedFirst = step.number() < 0
            && std::erase_if(*atStart, [&](const Affine& first) { return first.start == earlier; }) > 0;
        const Formula trips = step.number() < 0 ? maximum(ceilDivide(earlier, step * -1), isTestedFirst ? 0 : 1) : 1;
        count = count ? minimum(*count, trips) : trips;
    }
    return atStart->empty() ? count.value_or(Formula()) : Formula();
}

} // namespace scopelens::inference
