#include "model/inference/fact.h"

#include "model/analysis/types/types.h"

#include <bit>

namespace scopelens::inference {
namespace {

Type& innermost(Type& type)
{
    return type.contents.empty() ? type : innermost(type.contents.front());
}

std::string keyOf(const Fact& fact)
{
    std::string key = typeText(fact.type);
    key += {static_cast<char>(fact.valueSources.toInt()), static_cast<char>(fact.shapeSources.toInt()),
        static_cast<char>(fact.lacksRule), static_cast<char>(fact.shape.has_value())};
    const auto append = [&key](const Formula& formula) {
        key += formula.number() ? '#' : formula.printable() ? '$' : '?';
        key += formula.text();
        key += '\n';
    };
    for (const Formula& size : fact.shape ? std::span(*fact.shape) : std::span<const Formula>())
        append(size);
    if (!fact.elements)
        return key;
    key += '=';
    for (const Scalar& scalar : *fact.elements) {
        append(scalar.integer);
        key += scalar.real  ? 'r' + std::to_string(std::bit_cast<std::uint64_t>(*scalar.real))
            : scalar.isSize ? "s"
                            : "i";
    }
    return key;
}

} // namespace

Fact Fact::tensor(ElementType element, std::optional<Shape> shape)
{
    return {.type = {.kind = Type::Kind::Tensor, .element = element}, .shape = std::move(shape)};
}

Fact Fact::of(Type type, const std::function<Formula(const Dimension&)>& meaning)
{
    const auto dimensions = std::exchange(innermost(type).shape, std::nullopt);
    Fact fact{.type = std::move(type)};
    if (dimensions && dimensions->size() <= mostAxes)
        std::ranges::transform(*dimensions, std::back_inserter(fact.shape.emplace()), meaning);
    return fact;
}

ElementType Fact::element() const
{
    return elementOf(type);
}

std::optional<std::size_t> Fact::smallCount() const
{
    if (!isTensor() || !shape
        || !std::ranges::all_of(*shape, [](const Formula& size) { return size.number().value_or(-1) >= 0; }))
        return std::nullopt;
    const auto count = productOf(*shape).number();
    return count && *count <= mostElements ? std::optional<std::size_t>(*count) : std::nullopt;
}

Type Fact::toType(const std::function<Dimension(const Formula&)>& spelling) const
{
    Type whole = type;
    if (shape)
        std::ranges::transform(*shape, std::back_inserter(innermost(whole).shape.emplace()), spelling);
    return whole;
}

Formula productOf(std::span<const Formula> sizes)
{
    Formula product = 1;
    for (const Formula& size : sizes)
        product = product * size;
    return product;
}

FactId FactPool::add(Fact fact)
{
    const auto [entry, isNew] = m_byKey.try_emplace(keyOf(fact), m_facts.size());
    if (isNew)
        m_facts.push_back(std::move(fact));
    return entry->second;
}

} // namespace scopelens::inference
