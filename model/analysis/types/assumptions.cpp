#include "model/analysis/types/assumptions.h"

#include "model/analysis/names/names.h"
#include "model/ir/formula.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <QStringList>

#include "model/ir/literals.h"
#include <algorithm>
#include <array>
#include <cmath>

namespace scopelens {
namespace {

using AssumptionKind = Assumption::Kind;

constexpr std::size_t mostAssumedElements = 128;
/// More elements than this are data, and no switch or length.
constexpr std::uint64_t mostSmallElements = 8;

/// Those that a caller can feed.
std::vector<ValueId> fedInputs(const Model& model)
{
    return filtered(model[Model::main].inputs, [&](ValueId input) { return !isConstant(model, input); });
}

std::span<const Dimension> dimensionsOf(const Type& type)
{
    if (!type.contents.empty())
        return dimensionsOf(type.contents.front());
    return type.dimensions();
}

bool isNamed(const Dimension& dimension)
{
    return !dimension.size && !dimension.symbol.empty() && dimension.symbol != "?";
}

bool isNumber(ElementType element)
{
    return elementBits(element) > 0 && element != ElementType::Complex64 && element != ElementType::Complex128;
}

bool holds(ElementType element, std::int64_t number)
{
    if (element == ElementType::Bool)
        return number == 0 || number == 1;
    const bool isSigned = isSignedInteger(element);
    const int bits = std::min(elementBits(element) - (isSigned ? 1 : 0), 63);
    return (number >> bits) == (isSigned && number < 0 ? -1 : 0);
}

QString choiceList(const QStringList& choices)
{
    constexpr qsizetype most = 30;
    if (choices.isEmpty())
        return "The model has none.";
    return "The choices are " + choices.mid(0, most).join(", ")
        + (choices.size() > most ? " and " + QString::number(choices.size() - most) + " more." : QString("."));
}

class AssumptionReader {
public:
    AssumptionReader(const Model& model, AssumedInputs& assumed)
        : m_model(model), m_assumed(assumed), m_inputs(fedInputs(model))
    {}

    void read(const Assumption& assumption)
    {
        m_current = &assumption;
        if (assumption.kind == AssumptionKind::Dimension)
            readDimension();
        else if (assumption.kind == AssumptionKind::Shape)
            readShape();
        else
            readValue();
    }

    /// An input may declare a dimension as a formula of the others, such as "past + 1".
    void checkFormulas(const Assumption& last)
    {
        m_current = &last;
        const auto meaning = [this](std::string_view name) {
            const auto found = m_assumed.sizes.find(name);
            return found == m_assumed.sizes.end() ? Formula() : Formula(found->second);
        };
        for (const auto& [name, size] : m_assumed.sizes) {
            if (const auto follows = Formula::parse(name, meaning).number(); follows && *follows != size)
                fail(QStringLiteral("The dimension %1 would be both %2 and %3.")
                        .arg(plainText(name), QString::number(*follows), QString::number(size)));
        }
    }

private:
    [[noreturn]] void fail(const QString& cause) const
    {
        const QString name = plainText(m_current->name);
        throw Error(Error::Code::Assumption, cause,
            QStringLiteral("Cannot assume %1=%2 for %3").arg(name, plainText(m_current->text), plainText(m_model.path)),
            {name});
    }

    QString described(ValueId input) const
    {
        return (plainText(m_model[input].name) + u' ' + typeName(m_model[input].declared)).trimmed();
    }

    QStringList items() const
    {
        if (QString::fromStdString(m_current->text).trimmed().isEmpty())
            fail("Write NAME=1, or NAME=1,2 for a list, or NAME=[] for an empty one.");
        return listItems(m_current->text);
    }

    void readShape()
    {
        const ValueId id = input();
        const auto shape = items().isEmpty() ? std::vector<Dimension>() : parseShape(m_current->text);
        if (!shape)
            fail("A shape is whole numbers from 0 on, names or ?, with commas between them.");
        setShape(id, *shape);
    }

    ValueId input() const
    {
        const auto suits = [this](ValueId input) {
            const Type& type = m_model[input].declared;
            if (m_current->kind == AssumptionKind::Shape)
                return type.kind == Type::Kind::Tensor || !type.known();
            return type.kind == Type::Kind::Tensor && isNumber(type.element)
                && elementCount(type).value_or(0) <= mostAssumedElements;
        };
        QStringList choices;
        for (const ValueId input : m_inputs) {
            if (suits(input) && m_model[input].name == m_current->name)
                return input;
            if (suits(input)
                && (m_current->kind == AssumptionKind::Shape || dimensionsOf(m_model[input].declared).size() < 2))
                choices.append(described(input));
        }
        fail((m_current->kind == AssumptionKind::Shape ? "No input tensor has that name. "
                                                       : "No small numeric input has that name. ")
            + choiceList(choices));
    }

    void readDimension()
    {
        QStringList choices;
        bool found = false;
        for (const ValueId input : m_inputs) {
            for (const Dimension& dimension : dimensionsOf(m_model[input].declared)) {
                if (isNamed(dimension))
                    choices.append(plainText(dimension.symbol));
                found = found || (isNamed(dimension) && dimension.symbol == m_current->name);
            }
        }
        choices.removeDuplicates();
        if (!found && choices.isEmpty()) {
            for (const ValueId input : m_inputs)
                choices.append(described(input));
            fail("No dimension of an input has a name, so give an input's whole shape. " + choiceList(choices));
        }
        if (!found)
            fail("No dimension of an input has that name. " + choiceList(choices));
        if (items().size() != 1)
            fail("A dimension has one size.");
        const std::int64_t size = parseInteger(items().front()).value_or(-1);
        if (size < 0)
            fail("A size is a whole number from 0 on.");
        setSize(m_current->name, size);
    }

    void setSize(const std::string& name, std::int64_t size)
    {
        if (const std::int64_t earlier = m_assumed.sizes.try_emplace(name, size).first->second; earlier != size)
            fail(QStringLiteral("The dimension %1 is already assumed to be %2.")
                    .arg(plainText(name), QString::number(earlier)));
    }

    void setShape(ValueId input, std::vector<Dimension> shape)
    {
        const Type& type = m_model[input].declared;
        const bool fits = !shapesConflict(type, {type.kind, type.element, shape});
        if (!fits && !m_current->isFed)
            fail("The input is declared as " + described(input) + u'.');
        if (!fits && !contains(m_assumed.misfits, input))
            m_assumed.misfits.push_back(input);
        for (std::size_t axis = 0; fits && type.shape && axis < shape.size(); ++axis) {
            const Dimension& declared = (*type.shape)[axis];
            Dimension& assumed = shape[axis];
            if (assumed.size && isNamed(declared) && !isPlaceholderName(declared.symbol))
                bindName(declared.symbol, *assumed.size);
            else if (isNamed(assumed) && declared.size >= 0)
                bindName(assumed.symbol, *declared.size);
            if (!assumed.size && (declared.size >= 0 || !isNamed(assumed)))
                assumed = declared;
        }
        if (m_assumed.shapes.try_emplace(input, shape).first->second != shape)
            fail("The input is already assumed to have another shape.");
    }

    void bindName(const std::string& name, std::int64_t size)
    {
        const auto earlier = m_assumed.sizes.find(name);
        if (m_current->isFed && earlier != m_assumed.sizes.end() && earlier->second != size) {
            m_assumed.ambiguousNames.insert(name);
            m_assumed.sizes.erase(earlier);
        } else if (!m_assumed.ambiguousNames.contains(name)) {
            setSize(name, size);
        }
    }

    /// The shape that so many values give the input.
    void fitShape(ValueId input, std::int64_t count)
    {
        const Type& type = m_model[input].declared;
        const auto assumed = m_assumed.shapes.find(input);
        std::vector<Dimension> shape = assumed != m_assumed.shapes.end()
            ? assumed->second
            : type.shape.value_or(std::vector<Dimension>(count == 1 ? 0 : 1));
        Formula needed = 1;
        for (Dimension& dimension : shape) {
            if (dimension.size < 0)
                dimension = {shape.size() == 1 ? count : 1};
            needed = needed * dimension.size.value_or(0);
        }
        if (needed != count || std::cmp_greater(count, mostAssumedElements))
            fail(QStringLiteral("%1 would not fit the input %2.").arg(counted(count, "value"), described(input)));
        m_assumed.shapes.erase(input);
        setShape(input, shape);
    }

    void readValue()
    {
        const ValueId id = input();
        const ElementType element = m_model[id].declared.element;
        std::vector<std::int64_t> integers;
        std::vector<double> reals;
        for (const QString& item : items()) {
            const bool valid = parseNumber(item) && (isFloat(element) || parseInteger(item))
                && (element == ElementType::Bool || !item.front().isLetter());
            if (isFloat(element))
                reals.push_back(static_cast<double>(parseNumber(item).value_or(0)));
            else
                integers.push_back(parseInteger(item).value_or(0));
            if (!valid || (isFloat(element) ? !std::isfinite(reals.back()) : !holds(element, integers.back()))) {
                fail(QStringLiteral("The input %1 takes %2.")
                        .arg(described(id),
                            element == ElementType::Bool ? "true or false"
                                : isFloat(element)       ? "numbers"
                                                         : "whole numbers that fit its type"));
            }
        }
        fitShape(id, std::ssize(integers) + std::ssize(reals));
        const bool agrees = isFloat(element) ? m_assumed.reals.try_emplace(id, reals).first->second == reals
                                             : m_assumed.integers.try_emplace(id, integers).first->second == integers;
        if (!agrees)
            fail("The input is already assumed to have another value.");
    }

    const Model& m_model;
    AssumedInputs& m_assumed;
    std::vector<ValueId> m_inputs;
    const Assumption* m_current = nullptr;
};

} // namespace

Assumption Assumption::parse(Kind kind, std::string_view word)
{
    const std::size_t equals = std::min(word.rfind(word.find('=') == std::string_view::npos ? ':' : '='), word.size());
    return {kind, std::string(word.substr(0, equals)), std::string(word.substr(std::min(equals + 1, word.size())))};
}

const char* Assumption::flagOf(Kind kind)
{
    constexpr std::array flags{"--dim", "--shape", "--value"};
    return flags.at(static_cast<std::size_t>(kind));
}

AssumedInputs::AssumedInputs(const Model& model, Assumptions assumptions) : given(std::move(assumptions))
{
    // Values come last, since they must fit the shapes.
    std::ranges::stable_sort(given, {}, &Assumption::kind);
    if (given.empty())
        return;
    AssumptionReader reader(model, *this);
    for (const Assumption& assumption : given) {
        reader.read(assumption);
        reader.checkFormulas(assumption);
    }
}

Type AssumedInputs::typeOf(const Model& model, ValueId input) const
{
    Type type = model[input].declared;
    if (const auto shape = shapes.find(input); shape != shapes.end())
        type.shape = shape->second;
    return type;
}

QString AssumedInputs::text() const
{
    QStringList parts;
    for (const Assumption& assumption : given) {
        const bool isShape = assumption.kind == AssumptionKind::Shape;
        QStringList items = isShape ? QStringList() : listItems(assumption.text);
        for (const Dimension& dimension : parseShape(isShape ? assumption.text : "").value_or(std::vector<Dimension>()))
            items.append(plainText(dimensionText(dimension)));
        QString value = items.join(u',');
        if (isShape || items.size() != 1 || assumption.text.starts_with('['))
            value = u'[' + value + u']';
        parts.append(plainText(assumption.name) + (isShape ? " is " : " = ") + value);
    }
    return parts.join(", ");
}

bool isSmallInput(const Model& model, ValueId value)
{
    const Type& type = model[value].declared;
    if (type.kind != Type::Kind::Tensor || !isNumber(type.element))
        return false;
    return type.shape ? type.shape->size() < 2 && elementCount(type).value_or(UINT64_MAX) <= mostSmallElements
                      : type.element == ElementType::Bool;
}

Assumptions assumptionChoices(const Model& model)
{
    Assumptions choices;
    std::set<std::string_view> names;
    for (const ValueId id : fedInputs(model)) {
        const Value& input = model[id];
        bool unnamed = !input.declared.shape;
        for (const Dimension& dimension : dimensionsOf(input.declared)) {
            const bool named = isNamed(dimension) && !isInventedName(dimension.symbol);
            if (named && names.insert(dimension.symbol).second)
                choices.push_back({AssumptionKind::Dimension, dimension.symbol});
            unnamed = unnamed || (!named && dimension.size < 0);
        }
        if (isSmallInput(model, id))
            choices.push_back({AssumptionKind::Value, std::string(input.name)});
        else if (unnamed && input.declared.kind == Type::Kind::Tensor)
            choices.push_back({AssumptionKind::Shape, std::string(input.name)});
    }
    std::ranges::stable_sort(choices, {}, &Assumption::kind);
    return choices;
}

} // namespace scopelens
