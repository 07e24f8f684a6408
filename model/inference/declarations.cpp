#include "model/inference/declarations.h"

#include <algorithm>

namespace scopelens::inference {
namespace {

Formula sizeIfNumber(const Dimension& dimension)
{
    return dimension.size >= 0 ? Formula(dimension.size.value_or(0)) : Formula();
}

} // namespace

Declarations::Declarations(const Model& model, const Types& declared, const AssumedInputs& assumed,
    const std::set<std::string>& unrelated, Sizes& sizes)
    : m_model(model), m_declared(declared), m_assumed(assumed), m_sizes(sizes)
{
    std::set<std::string> symbols;
    for (const ValueId input : model[Model::main].inputs) {
        Fact::of(assumed.typeOf(model, input), [&](const Dimension& dimension) {
            if (!dimension.size && !dimension.symbol.empty())
                symbols.insert(dimension.symbol);
            return Formula();
        });
    }
    for (const auto& [name, size] : assumed.sizes)
        symbols.insert(name);
    // Plain names come first, since an input may declare a dimension as a formula of them.
    for (const bool plain : {true, false}) {
        for (const std::string& symbol : symbols) {
            const auto size = assumed.sizes.find(symbol);
            if (isIdentifier(symbol) != plain || (size == assumed.sizes.end() && isPlaceholderName(symbol)))
                continue;
            if (unrelated.contains(symbol) || assumed.ambiguousNames.contains(symbol)) {
                m_names[symbol] = {};
                continue;
            }
            Formula meaning = size == assumed.sizes.end() ? parsed(symbol) : size->second;
            if (!meaning.known())
                meaning = isInventedName(symbol) ? sizes.add(Sizes::Origin::Input) : Formula::named(symbol);
            m_names[symbol] = meaning;
        }
    }
}

/// Unknown for anything but a formula in known names.
Formula Declarations::parsed(std::string_view text) const
{
    bool hasName = false;
    const Formula formula = Formula::parse(text, [&](std::string_view name) {
        hasName = true;
        return valueOr(m_names, name);
    });
    return hasName && formula.number().value_or(0) >= 0 ? formula : Formula();
}

Formula Declarations::meaningOf(const Dimension& dimension)
{
    if (dimension.size || dimension.symbol.empty())
        return sizeIfNumber(dimension);
    if (const auto found = m_names.find(dimension.symbol); found != m_names.end())
        return found->second;
    if (const Formula formula = parsed(dimension.symbol); formula.known() || isInventedName(dimension.symbol))
        return formula;
    return m_names[dimension.symbol] = m_sizes.add(Sizes::Origin::Lost, dimension.symbol);
}

Fact Declarations::input(ValueId value)
{
    // The default of an input says nothing of the values that replace it.
    Fact fact = Fact::of(m_model[value].declared, [this](const Dimension& dimension) { return meaningOf(dimension); });
    if (!fact.type.known() && m_model[value].tensor)
        fact.type = withoutShape(m_model[m_model[value].tensor].type);
    else if (m_model[value].tensor && shapesConflict(m_model[value].declared, m_model[m_model[value].tensor].type))
        fact.shape.reset();
    if (const auto shape = m_assumed.shapes.find(value);
        shape != m_assumed.shapes.end() && shape->second.size() <= mostAxes)
        std::ranges::transform(shape->second, std::back_inserter(fact.shape.emplace()),
            [this](const Dimension& dimension) { return meaningOf(dimension); });
    for (Formula& size : fact.isTensor() && fact.shape ? std::span(*fact.shape) : std::span<Formula>()) {
        if (!size.known())
            size = m_sizes.add(Sizes::Origin::Input);
    }
    std::vector<Scalar> elements;
    if (const auto integers = m_assumed.integers.find(value); integers != m_assumed.integers.end()) {
        for (const std::int64_t number : integers->second)
            elements.push_back({number});
    } else if (const auto reals = m_assumed.reals.find(value); reals != m_assumed.reals.end()) {
        for (const double number : reals->second)
            elements.push_back(Scalar::ofReal(number, fact.element()));
    }
    const bool assumed = elements.size() == fact.smallCount();
    if (assumed)
        fact.elements = std::move(elements);
    fact.valueSources = assumed || isSmallInput(m_model, value) ? Source::Inputs : Source::Data;
    fact.shapeSources = elementCount(m_model[value].declared) ? Sources() : Source::Shapes;
    // Exporters declare the shapes that follow from an input's default, as if nobody would replace it.
    fact.lacksRule = !fact.shape || m_model[value].tensor;
    return fact;
}

bool Declarations::fill(ValueId value, Fact& fact, Sources proviso)
{
    const auto isOpen = [this](const Formula& size) {
        return !size.known() || m_sizes.involves(size, Sizes::Origin::Lost);
    };
    if (fact.element() != ElementType::Undefined && fact.shape && std::ranges::none_of(*fact.shape, isOpen))
        return false;
    const Fact declared = Fact::of((*this)[value], [this](const Dimension& dimension) { return meaningOf(dimension); });
    if (fact.element() == ElementType::Undefined)
        fact.type = declared.type;
    if (declared.shape && !shapeDiffers(value, fact)) {
        Shape shape = fact.shape.value_or(*declared.shape);
        bool gains = !fact.shape;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if (isOpen(shape[axis]) && (*declared.shape)[axis].known())
                gains = std::exchange(shape[axis], (*declared.shape)[axis]) != (*declared.shape)[axis] || gains;
        }
        fact.shape = std::move(shape);
        fact.shapeSources |= gains ? proviso : Sources();
    }
    m_sizes.complete(fact);
    return true;
}

bool Declarations::shapeDiffers(ValueId value, const Fact& fact) const
{
    const std::optional<Shape> declared = Fact::of((*this)[value], sizeIfNumber).shape;
    const auto mayEqual = [](const Formula& one, const Formula& other) {
        return !one.number() || !other.number() || one == other;
    };
    return declared && fact.shape && !std::ranges::equal(*declared, *fact.shape, mayEqual);
}

std::set<std::string> sharedDimensionNames(const Model& model, const AssumedInputs& assumed)
{
    std::set<std::string> seen;
    std::set<std::string> shared;
    for (const ValueId input : model[Model::main].inputs) {
        const Type type = assumed.typeOf(model, input);
        Fact::of(type, [&](const Dimension& dimension) {
            const std::string& name = dimension.symbol;
            const bool isOpen = !dimension.size && !isPlaceholderName(name) && !assumed.sizes.contains(name);
            // A name that is no identifier may be a formula of the others.
            if (isOpen && (!seen.insert(name).second || !isIdentifier(name) || type.kind == Type::Kind::Sequence))
                shared.insert(name);
            return Formula();
        });
    }
    return shared;
}

} // namespace scopelens::inference
