#include "model/analysis/tracing/conditions.h"

#include "model/analysis/address/resolved_model.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/support/plain_text.h"

#include <array>
#include <map>

namespace scopelens {
namespace {

constexpr int deepestPhrase = 6;
/// How far a value is followed through nodes that only hand it on.
constexpr int longestHandOver = 16;

/// As in Python, from the loosest.
enum class Binds : std::uint8_t { Choice, Or, And, Not, Comparison, Sum, Product, Atom };

struct Infix {
    const char* sign;
    Binds binds;
};

const Infix* infixOf(const Node& node)
{
    static const std::map<std::string_view, Infix> infixes{{"Or", {" or ", Binds::Or}}, {"And", {" and ", Binds::And}},
        {"Xor", {" != ", Binds::Comparison}}, {"Equal", {" == ", Binds::Comparison}},
        {"Less", {" < ", Binds::Comparison}}, {"Greater", {" > ", Binds::Comparison}},
        {"LessOrEqual", {" <= ", Binds::Comparison}}, {"GreaterOrEqual", {" >= ", Binds::Comparison}},
        {"Add", {" + ", Binds::Sum}}, {"Sub", {" - ", Binds::Sum}}, {"Mul", {" * ", Binds::Product}},
        {"Div", {" / ", Binds::Product}}, {"Mod", {" % ", Binds::Product}}};
    return node.inputs.size() == 2 ? findIn(infixes, node.opType) : nullptr;
}

/// With the number of operands that it shows; 0 for all.
std::pair<const char*, std::size_t> functionOf(const Node& node)
{
    static const std::map<std::string_view, std::pair<const char*, std::size_t>> functions{{"ReduceSum", {"sum", 1}},
        {"ReduceMax", {"max", 1}}, {"ReduceMin", {"min", 1}}, {"ReduceMean", {"mean", 1}}, {"ReduceProd", {"prod", 1}},
        {"ReduceL2", {"norm", 1}}, {"ArgMax", {"argmax", 1}}, {"ArgMin", {"argmin", 1}}, {"Abs", {"abs", 1}},
        {"Floor", {"floor", 1}}, {"Ceil", {"ceil", 1}}, {"Sqrt", {"sqrt", 1}}, {"IsNaN", {"isnan", 1}},
        {"IsInf", {"isinf", 1}}, {"NonZero", {"nonzero", 1}}, {"SequenceLength", {"len", 1}},
        {"OptionalHasElement", {"given", 1}}, {"Min", {"min", 0}}, {"Max", {"max", 0}}, {"Where", {"where", 0}}};
    return valueOr(functions, node.opType);
}

std::int64_t integerAttribute(const Node& node, std::string_view name)
{
    const Attribute* attribute = node.attribute(name);
    return attribute && attribute->first<std::int64_t>() ? *attribute->first<std::int64_t>() : 0;
}

struct Expression {
    std::vector<Phrase::Piece> pieces;
    Binds binds = Binds::Atom;

    Expression& operator<<(const QString& text)
    {
        pieces.push_back({text});
        return *this;
    }
    /// In parentheses where it binds less tightly than `least`.
    Expression& add(const Expression& part, Binds least = Binds::Choice)
    {
        if (part.binds < least)
            *this << "(";
        extend(pieces, part.pieces);
        return part.binds < least ? *this << ")" : *this;
    }
};

Expression linkTo(const Element& element, const QString& text)
{
    Expression link;
    link.pieces.push_back({text, element});
    return link;
}

Expression joined(const Expression& left, const Infix& infix, const Expression& right)
{
    const auto tighter = static_cast<Binds>(static_cast<int>(infix.binds) + 1);
    Expression result{.binds = infix.binds};
    result.add(left, infix.binds == Binds::Comparison ? tighter : infix.binds) << infix.sign;
    return result.add(right, infix.binds <= Binds::And ? infix.binds : tighter);
}

class Phraser {
public:
    Phraser(const ResolvedModel& resolved, const PhraseStyle& style)
        : m_model(resolved.model), m_names(resolved.names), m_style(style)
    {}

    /// The deepest telling that is short enough.
    Phrase fitted(const std::function<Expression(int depth)>& tell)
    {
        Phrase phrase;
        for (int depth = deepestPhrase; depth >= 0; --depth) {
            for (const bool namesCuts : {true, false}) {
                m_namesCuts = namesCuts || depth == 0;
                m_budget = m_style.longest;
                phrase = {tell(depth).pieces};
                if (m_budget >= 0 && phrase.text().size() <= m_style.longest)
                    return phrase;
            }
        }
        return phrase;
    }

    Expression tell(ReadId start, int depth)
    {
        const ReadId read = source(start);
        const ValueId value = m_names[read].value;
        if (const QString number = constantText(read); !number.isEmpty())
            return Expression() << number;
        const NodeId id = producerOf(read);
        if (!id || !isTold(m_model[id]))
            return nameOf(read);
        if (depth == 0 || --m_budget < 0)
            return m_namesCuts ? nameOf(read) : linkTo(value, "…");
        return tellNode(id, read, depth - 1);
    }

    Expression loop(NodeId id, int depth)
    {
        const Node& node = m_model[id];
        const Scope* body = node.bodies.empty() ? nullptr : &m_model[node.bodies.front()];
        std::vector<Expression> parts;
        if (const ReadId start = operand(id, 1); start && !isTrue(start) && !decidesAgain(id))
            parts.push_back(tell(start, depth));
        // Exporters write the largest integer for "no limit".
        if (const ReadId limit = operand(id, 0); limit && constantText(source(limit)).toDouble() < INT32_MAX) {
            const ValueId counter = body && !body->inputs.empty() ? body->inputs.front() : ValueId();
            parts.push_back(joined(counter ? linkTo(counter, counterName(counter)) : Expression() << "i",
                {" < ", Binds::Comparison}, tell(limit, depth)));
        }
        if (decidesAgain(id))
            parts.push_back(tell(m_names.output(node.bodies.front(), 0), depth));
        Expression all = parts.empty() ? Expression() << "true" : parts.front();
        for (const Expression& part : std::span(parts).subspan(parts.empty() ? 0 : 1))
            all = joined(all, {" and ", Binds::And}, part);
        return (Expression() << "while ").add(all);
    }

    /// None where the slot is left out.
    ReadId operand(NodeId node, std::size_t slot) const
    {
        return slot < m_model[node].inputs.size() && !m_model[node].inputs[slot].empty() ? m_names.input(node, slot)
                                                                                         : ReadId();
    }

    bool isTrue(ReadId read) const { return constantText(source(read)) == "true"; }

    /// Whether a Loop's body returns a condition of its own.
    bool decidesAgain(NodeId loop) const
    {
        if (m_model[loop].bodies.empty())
            return false;
        const ScopeId id = m_model[loop].bodies.front();
        const Scope& body = m_model[id];
        if (body.outputs.empty() || isTrue(m_names.output(id, 0)))
            return false;
        return body.inputs.size() < 2 || m_names[source(m_names.output(id, 0))].value != body.inputs[1];
    }

private:
    /// Of a standard operator only.
    NodeId producerOf(ReadId read) const
    {
        const NodeId id = m_names[read].value ? m_model[m_names[read].value].node : NodeId();
        return id && m_model[id].domain.empty() && !m_model[id].callee && operand(id, 0) ? id : NodeId();
    }

    /// As far as the file and the operators tell it.
    ElementType elementAt(ReadId read, int steps = longestHandOver) const
    {
        const ValueId id = m_names[read].value;
        if (!id)
            return ElementType::Undefined;
        const Value& value = m_model[id];
        const ElementType element = value.tensor ? m_model[value.tensor].type.element : value.declared.element;
        if (element != ElementType::Undefined || !producerOf(read) || steps <= 0)
            return element;
        const Node& node = m_model[value.node];
        const Infix* infix = infixOf(node);
        if (node.is("Cast"))
            return static_cast<ElementType>(integerAttribute(node, "to"));
        if (node.has(Trait::GivesBool))
            return ElementType::Bool;
        if (node.has(Trait::GivesInt64))
            return ElementType::Int64;
        if (node.is("If"))
            return node.bodies.empty() || std::cmp_greater_equal(value.slot, m_model[node.bodies[0]].outputs.size())
                ? ElementType::Undefined
                : elementAt(m_names.output(node.bodies[0], value.slot), steps - 1);
        const ElementType first =
            node.has(Trait::KeepsType) ? elementAt(m_names.input(value.node, 0), steps - 1) : ElementType::Undefined;
        return first == ElementType::Undefined && infix ? elementAt(m_names.input(value.node, 1), steps / 4) : first;
    }

    bool castKeepsValue(NodeId cast) const
    {
        const auto to = static_cast<ElementType>(integerAttribute(m_model[cast], "to"));
        const ElementType from = elementAt(m_names.input(cast, 0));
        // A name whose type is unknown reads as its own truth.
        if (to == ElementType::Bool)
            return from == to || from == ElementType::Undefined;
        return isFloat(to) || (from != ElementType::Undefined && !isFloat(from));
    }

    /// The read behind any nodes that only hand a number on.
    ReadId source(ReadId read) const
    {
        for (int step = 0; step < longestHandOver; ++step) {
            const NodeId id = producerOf(read);
            if (!id || !(m_model[id].has(Trait::KeepsElements) || (m_model[id].is("Cast") && castKeepsValue(id))))
                break;
            read = m_names.input(id, 0);
        }
        return read;
    }

    /// Empty unless it is a short constant. A single number has no brackets.
    QString constantText(ReadId read) const
    {
        const ValueId value = read ? m_names[read].value : ValueId();
        if (!value || !isSmallConstant(m_model, value))
            return {};
        const TensorRef& tensor = m_model[m_model[value].tensor];
        const bool isOneNumber = elementCount(tensor.type) == 1 && tensor.type.element != ElementType::String;
        return isOneNumber ? TensorData(m_model, m_model[value].tensor).text(0) : plainText(tensor.preview);
    }

    QString counterName(ValueId counter) const
    {
        const std::string_view name = m_model[counter].name;
        return name.find_first_not_of("0123456789") == std::string_view::npos ? "i" : textOf(name);
    }

    QString textOf(std::string_view name) const { return m_style.briefNames ? briefName(name) : plainText(name); }

    Expression nameOf(ReadId read) const
    {
        const ValueId value = m_names[read].value;
        const Scope* scope = value ? &m_model[m_model[value].scope] : nullptr;
        const bool counts = scope && scope->owner && m_model[scope->owner].is("Loop") && !scope->inputs.empty()
            && scope->inputs.front() == value;
        return linkTo(read, counts ? counterName(value) : textOf(nameRead(m_model, m_names[read])));
    }

    static bool isTold(const Node& node)
    {
        constexpr auto names = std::to_array<std::string_view>({"Not", "Neg", "Cast", "Shape", "Size", "If"});
        return infixOf(node) || functionOf(node).first || contains(names, node.opType)
            || (node.is("Gather") && node.inputs.size() == 2 && integerAttribute(node, "axis") == 0)
            || node.is("Slice");
    }

    static Expression call(const char* function, const Expression& argument)
    {
        return (Expression() << function << "(").add(argument) << ")";
    }

    Expression tellNode(NodeId id, ReadId read, int depth)
    {
        const Node& node = m_model[id];
        const ReadId first = m_names.input(id, 0);
        if (const Infix* infix = infixOf(node)) {
            const ElementType element = elementAt(read);
            const bool whole = node.is("Div") && element != ElementType::Undefined && !isFloat(element);
            return joined(
                tell(first, depth), whole ? Infix{" // ", Binds::Product} : *infix, tell(m_names.input(id, 1), depth));
        }
        if (node.is("Not"))
            return negation(first, depth);
        if (node.is("Neg"))
            return (Expression{.binds = Binds::Product} << "-").add(tell(first, depth), Binds::Atom);
        if (node.is("Cast") && elementAt(read) == ElementType::Bool)
            return joined(tell(first, depth), {" != ", Binds::Comparison}, Expression() << "0");
        if (node.is("Cast"))
            return call("int", tell(first, depth));
        if (node.has(Trait::ReadsOnlyShape))
            return measure(id, depth);
        if (node.is("If"))
            return choice(id, read, depth);
        if (node.is("Gather") || node.is("Slice"))
            return subscript(id, read, depth);
        const auto [function, shown] = functionOf(node);
        Expression arguments;
        for (std::size_t slot = 0; slot < (shown > 0 ? shown : node.inputs.size()); ++slot)
            (slot > 0 ? arguments << ", " : arguments).add(tell(m_names.input(id, slot), depth));
        return call(function, arguments);
    }

    Expression negation(ReadId read, int depth)
    {
        const NodeId inner = producerOf(source(read));
        if (inner && m_model[inner].is("Not"))
            return tell(m_names.input(inner, 0), depth + 1);
        if (inner && m_model[inner].is("Equal") && infixOf(m_model[inner]))
            return joined(tell(m_names.input(inner, 0), depth), {" != ", Binds::Comparison},
                tell(m_names.input(inner, 1), depth));
        return (Expression{.binds = Binds::Not} << "not ").add(tell(read, depth), Binds::Sum);
    }

    /// The tensor goes by its name, since what it is computed from has another shape.
    Expression measure(NodeId id, int depth)
    {
        const Node& node = m_model[id];
        const ReadId tensor = m_names.input(id, 0);
        const NodeId inner = producerOf(tensor);
        if (node.is("Size") && inner && m_model[inner].is("Shape") && m_model[inner].attributes.empty())
            return call("rank", nameOf(m_names.input(inner, 0)));
        const bool saysMore = inner && m_model[inner].is("NonZero");
        Expression result = call(node.is("Size") ? "size" : "shape", saysMore ? tell(tensor, depth) : nameOf(tensor));
        const std::int64_t start = integerAttribute(node, "start");
        if (start != 0 || node.attribute("end"))
            result << range(QString::number(start),
                node.attribute("end") ? QString::number(integerAttribute(node, "end")) : QString());
        return result;
    }

    static QString range(const QString& start, QString end)
    {
        if (end.toDouble() >= INT32_MAX)
            end.clear();
        const bool single = end.isEmpty() ? start == "-1" : end.toDouble() == start.toDouble() + 1 && start != "-1";
        return u'[' + (single ? start : start + u':' + end) + u']';
    }

    Expression subscript(NodeId id, ReadId read, int depth)
    {
        const ReadId data = m_names.input(id, 0);
        const bool ofShape = producerOf(source(data)) && m_model[producerOf(source(data))].is("Shape");
        Expression result = ofShape ? tell(data, depth + 1) : nameOf(data);
        if (m_model[id].is("Gather"))
            return (result << "[").add(tell(m_names.input(id, 1), depth)) << "]";
        const auto bound = [&](std::size_t slot) {
            return operand(id, slot) ? constantText(source(operand(id, slot))) : QString();
        };
        const bool plain =
            ofShape && !bound(1).isEmpty() && !bound(2).isEmpty() && (!operand(id, 4) || bound(4) == "1");
        return plain ? result << range(bound(1), bound(2)) : nameOf(read);
    }

    /// TorchScript writes "and" and "or" as an If.
    Expression choice(NodeId id, ReadId read, int depth)
    {
        const int slot = m_model[m_names[read].value].slot;
        const auto resultOf = [&](std::string_view branch) {
            const Attribute* attribute = m_model[id].attribute(branch);
            const ScopeId* scope = attribute ? attribute->first<ScopeId>() : nullptr;
            return scope && std::cmp_less(slot, m_model[*scope].outputs.size()) ? m_names.output(*scope, slot)
                                                                                : ReadId();
        };
        const ReadId chosen = resultOf("then_branch");
        const ReadId other = resultOf("else_branch");
        const ReadId condition = m_names.input(id, 0);
        if (!chosen || !other)
            return nameOf(read);
        const auto isCondition = [&](ReadId result) {
            return m_names[source(result)].value == m_names[source(condition)].value;
        };
        if (constantText(source(other)) == "false" || isCondition(other))
            return isTrue(chosen) ? tell(condition, depth)
                                  : joined(tell(condition, depth), {" and ", Binds::And}, tell(chosen, depth));
        if (isTrue(chosen) || isCondition(chosen))
            return joined(tell(condition, depth), {" or ", Binds::Or}, tell(other, depth));
        if (constantText(source(chosen)) == "false")
            return joined(negation(condition, depth), {" and ", Binds::And}, tell(other, depth));
        return nameOf(read);
    }

    const Model& m_model;
    const Names& m_names;
    const PhraseStyle& m_style;
    bool m_namesCuts = true;
    qsizetype m_budget = 0; ///< Each node takes at least a character, so a wide tree is given up early.
};

} // namespace

QString Phrase::text() const
{
    QString all;
    for (const Piece& piece : pieces)
        all += piece.text;
    return all;
}

bool hasCondition(const ResolvedModel& resolved, NodeId node)
{
    return !resolved.model[node].callee && (resolved.model[node].is("If") || resolved.model[node].is("Loop"));
}

Phrase conditionOf(const ResolvedModel& resolved, NodeId owner, const PhraseStyle& style)
{
    if (!hasCondition(resolved, owner))
        return {};
    Phraser phraser(resolved, style);
    if (resolved.model[owner].is("Loop"))
        return phraser.fitted([&](int depth) { return phraser.loop(owner, depth); });
    const ReadId condition = phraser.operand(owner, 0);
    return condition ? phraser.fitted([&](int depth) { return phraser.tell(condition, depth); }) : Phrase();
}

Phrase startConditionOf(const ResolvedModel& resolved, NodeId loop, const PhraseStyle& style)
{
    Phraser phraser(resolved, style);
    const ReadId start = resolved.model[loop].is("Loop") ? phraser.operand(loop, 1) : ReadId();
    if (!start || phraser.isTrue(start) || !phraser.decidesAgain(loop))
        return {};
    return phraser.fitted([&](int depth) { return phraser.tell(start, depth); });
}

} // namespace scopelens
