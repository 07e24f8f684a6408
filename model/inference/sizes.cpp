#include "model/inference/sizes.h"

#include <algorithm>

namespace scopelens::inference {

Sizes::Region::Region(Sizes& sizes) : m_sizes(sizes), m_outerStart(std::exchange(sizes.m_regionStart, sizes.next()))
{}

Sizes::Region::~Region()
{
    for (auto& made = m_sizes.m_broadcastsInOrder; !made.empty() && made.back() >= m_sizes.m_regionStart;
        made.pop_back())
        m_sizes.m_broadcasts.erase(m_sizes.m_variables[made.back()].broadcastOf);
    m_sizes.m_regionStart = m_outerStart;
}

Formula Sizes::add(Origin origin, std::string label)
{
    ++m_uses;
    m_variables.push_back({origin, std::move(label)});
    return Formula::variable(next() - 1);
}

bool Sizes::involves(const Formula& formula, Origin origin) const
{
    return formula.hasVariable([&](Formula::Variable variable) { return m_variables[variable].origin == origin; });
}

bool Sizes::followsFromInputs(const Formula& formula) const
{
    return formula.known() && !involves(formula, Origin::Varying) && !involves(formula, Origin::Lost);
}

void Sizes::complete(Fact& fact)
{
    // The tensors of a sequence need not be alike.
    for (Formula& size : fact.isTensor() && fact.shape ? std::span(*fact.shape) : std::span<Formula>()) {
        if (!size.known())
            size = add(Origin::Lost);
    }
}

std::optional<Formula> Sizes::broadcast(const Formula& left, const Formula& right)
{
    if (left == right || right == 1)
        return left;
    if (left == 1)
        return right;
    if (left.number() && right.number())
        return std::nullopt;
    if (left.number() || right.number())
        return left.number() ? left : right;
    if (atMost(2, left) || atMost(2, right))
        return atMost(2, left) ? left : right;
    if (!left.known() || !right.known())
        return Formula();
    // An empty axis against one of 1 stays empty, so elsewhere the maximum would be wrong.
    if (atMost(1, left) && atMost(1, right))
        return maximum(left, right);

    ++m_uses;
    std::set<std::string> parts;
    for (const Formula* side : {&left, &right}) {
        const Formula::Variable variable = side->newestVariable();
        const std::set<std::string>& inner = m_variables[variable].broadcastOf;
        if (!inner.empty() && *side == Formula::variable(variable))
            parts.insert(inner.begin(), inner.end());
        else
            parts.insert(side->text());
    }
    constexpr std::size_t mostParts = 8;
    if (parts.size() > mostParts)
        return Formula();
    const auto [entry, isNew] = m_broadcasts.try_emplace(parts, next());
    if (isNew) {
        m_broadcastsInOrder.push_back(next());
        m_variables.push_back({.broadcastOf = std::move(parts)});
    }
    return Formula::variable(entry->second);
}

std::optional<Formula> Sizes::equate(const Formula& left, const Formula& right, Sources sources)
{
    if (left == right || !left.known() || !right.known())
        return left.known() ? left : right;
    if ((left - right).number())
        return std::nullopt;
    const bool leftIsBetter = left.number() || (!right.number() && left.newestVariable() <= right.newestVariable());
    const Formula& better = leftIsBetter ? left : right;
    const Formula& other = leftIsBetter ? right : left;
    const Formula::Variable variable = other.newestVariable();
    Entry& entry = m_variables[variable];
    m_uses += variable > 0 ? 1 : 0;
    if (variable >= m_regionStart && variable > better.newestVariable() && other == Formula::variable(variable)
        && entry.origin != Origin::Input && !entry.equals.known() && !(sources & Source::Declaration)) {
        entry.equals = better;
        entry.provisos = (sources & provisos) | (isLearntUnderProviso(better) ? Source::OrdinarySizes : Sources());
    }
    return better;
}

Fact Sizes::either(const Fact& left, const Fact& right)
{
    Fact both{.type = typesConflict(left.type, right.type) ? Type()
            : left.element() == ElementType::Undefined     ? right.type
                                                           : left.type,
        .valueSources = left.valueSources | right.valueSources,
        .shapeSources = left.shapeSources | right.shapeSources};
    both.lacksRule = left.lacksRule || right.lacksRule || !both.type.known();
    if (!both.type.known() || !left.shape || !right.shape || left.shape->size() != right.shape->size())
        return both;
    both.shape = left.shape;
    for (std::size_t axis = 0; axis < both.shape->size(); ++axis) {
        Formula& size = (*both.shape)[axis];
        const Formula& other = (*right.shape)[axis];
        const bool lost = involves(size, Origin::Lost) || involves(other, Origin::Lost);
        if (size != other)
            size = both.isTensor() ? add(lost ? Origin::Lost : Origin::Varying) : Formula();
    }
    if (!left.elements || !right.elements || left.shape != right.shape)
        return both;
    both.elements.emplace();
    std::ranges::transform(
        *left.elements, *right.elements, std::back_inserter(*both.elements), [](Scalar one, const Scalar& other) {
            one.isSize = one.isSize && other.isSize;
            return one == other ? one : Scalar();
        });
    return both;
}

bool Sizes::isLearntUnderProviso(const Formula& formula) const
{
    return formula.hasVariable(
        [this](Formula::Variable variable) { return m_variables[variable].provisos != Sources(); });
}

Dimension Sizes::dimensionOf(const Formula& formula) const
{
    // A variable only ever equals older ones, but the chain may be long.
    constexpr int longestChain = 16;
    Formula learnt = formula;
    const auto isLearnt = [this](Formula::Variable variable) { return m_variables[variable].equals.known(); };
    for (int step = 0; step < longestChain && learnt.hasVariable(isLearnt); ++step) {
        learnt = learnt.substituted([&](Formula::Variable variable) {
            return isLearnt(variable) ? m_variables[variable].equals : Formula::variable(variable);
        });
    }
    const Formula labelled = learnt.substituted([this](Formula::Variable variable) {
        const std::string& label = m_variables[variable].label;
        return label.empty() ? Formula() : Formula::named(label);
    });
    if (learnt.number())
        return {.size = learnt.number()};
    if (labelled.number() || !labelled.printable())
        return {};
    using Symbol = Dimension::Symbol;
    return {.symbol = labelled.text(),
        .kind = learnt.newestVariable() > 0 ? Symbol::Local
            : labelled.isName()             ? Symbol::Name
                                            : Symbol::Formula};
}

} // namespace scopelens::inference
