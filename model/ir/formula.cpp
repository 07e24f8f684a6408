#include "model/ir/formula.h"

#include <QtNumeric>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

namespace scopelens {

struct Formula::Factor {
    enum class Kind : std::uint8_t { Name, Variable, Quotient, Remainder, Minimum, Maximum };

    Kind kind = Kind::Name;
    std::string text; ///< Also its identity.
    Variable variable = 0;
    std::vector<Formula> arguments;

    bool divides() const { return kind == Kind::Quotient || kind == Kind::Remainder; }
    bool chooses() const { return kind == Kind::Minimum || kind == Kind::Maximum; }
    bool operator==(const Factor& other) const { return text == other.text; }
    std::strong_ordering operator<=>(const Factor& other) const { return text <=> other.text; }
};

struct Formula::Term {
    std::int64_t coefficient = 1;
    std::vector<Factor> factors; ///< Sorted.
};

struct Formula::Sum {
    std::vector<Term> terms; ///< Sorted, the highest degree first.
    std::string text;        ///< With the constant.
    Variable newestVariable = 0;
    bool hasOddName = false;
};

/// The work on a formula's parts.
class FormulaAlgebra {
public:
    using Factor = Formula::Factor;
    using Term = Formula::Term;
    using Kind = Factor::Kind;
    /// Doubles hold every bound up to here exactly.
    static constexpr double exactBounds = 1e15;
    static constexpr double infinity = std::numeric_limits<double>::infinity();
    /// No name starts so.
    static constexpr char oddNameMark = '\0';

    static std::span<const Term> termsOf(const Formula& formula)
    {
        return formula.m_sum ? std::span(formula.m_sum->terms) : std::span<const Term>();
    }

    /// With the constant as a last term without factors.
    static std::vector<Term> allTermsOf(const Formula& formula)
    {
        std::vector<Term> terms(termsOf(formula).begin(), termsOf(formula).end());
        if (formula.m_constant != 0)
            terms.push_back({formula.m_constant});
        return terms;
    }

    static Formula sumOf(std::vector<Term> terms)
    {
        std::ranges::sort(terms, [](const Term& left, const Term& right) {
            return left.factors.size() != right.factors.size() ? left.factors.size() > right.factors.size()
                                                               : left.factors < right.factors;
        });
        Formula::Sum sum;
        for (Term& term : terms) {
            if (sum.terms.empty() || sum.terms.back().factors != term.factors)
                sum.terms.push_back(std::move(term));
            else if (std::int64_t& total = sum.terms.back().coefficient; qAddOverflow(total, term.coefficient, &total))
                return {};
        }
        std::erase_if(sum.terms, [](const Term& term) { return term.coefficient == 0; });
        sum.text = textOf(sum.terms);
        Formula formula = 0;
        if (!sum.terms.empty() && sum.terms.back().factors.empty()) {
            formula = sum.terms.back().coefficient;
            sum.terms.pop_back();
        }
        if (sum.terms.empty())
            return formula;
        for (const Term& term : sum.terms) {
            if (term.coefficient == INT64_MIN)
                return {};
            for (const Factor& factor : term.factors)
                sum.newestVariable = std::max(sum.newestVariable, factor.variable);
        }
        if (sum.text.size() > Formula::longestText)
            return {};
        sum.hasOddName = sum.text.find(oddNameMark) != std::string::npos;
        formula.m_sum = std::make_shared<const Formula::Sum>(std::move(sum));
        return formula;
    }

    static Formula of(Factor factor) { return sumOf({{1, {std::move(factor)}}}); }

    /// Null unless the formula is just one factor.
    static const Factor* soleFactor(const Formula& formula)
    {
        const auto terms = termsOf(formula);
        const bool sole =
            terms.size() == 1 && formula.m_constant == 0 && terms[0].coefficient == 1 && terms[0].factors.size() == 1;
        return sole ? terms[0].factors.data() : nullptr;
    }

    static std::string identityOf(const Formula& formula)
    {
        return formula.m_sum ? formula.m_sum->text : std::to_string(formula.m_constant);
    }

    static Formula apply(Kind kind, std::vector<Formula> arguments)
    {
        Factor factor{.kind = kind, .arguments = std::move(arguments)};
        if (factor.chooses())
            std::ranges::sort(
                factor.arguments, {}, [](const Formula& one) { return std::pair(!one.m_sum, identityOf(one)); });
        for (const Formula& argument : factor.arguments) {
            const Factor* sole = soleFactor(argument);
            const bool plain = factor.chooses() || (sole && !sole->divides()) || argument.number().value_or(-1) >= 0;
            if (!factor.text.empty())
                factor.text += factor.chooses() ? "," : kind == Kind::Quotient ? "//" : "%";
            factor.text += plain ? identityOf(argument) : '(' + identityOf(argument) + ')';
            factor.variable = std::max(factor.variable, argument.newestVariable());
        }
        if (factor.chooses())
            factor.text = (kind == Kind::Minimum ? "min(" : "max(") + factor.text + ')';
        return of(std::move(factor));
    }

    static Formula choose(Kind kind, const Formula& left, const Formula& right)
    {
        if (!left.known() || !right.known())
            return {};
        const auto beats = [kind](const Formula& one, const Formula& other) {
            return kind == Kind::Minimum ? atMost(one, other) : atMost(other, one);
        };
        if (beats(left, right) || beats(right, left))
            return beats(left, right) ? left : right;
        std::vector<Formula> kept;
        for (const Formula* side : {&left, &right}) {
            const Factor* sole = soleFactor(*side);
            for (const Formula& next : sole && sole->kind == kind ? std::span(sole->arguments) : std::span(side, 1)) {
                if (std::ranges::any_of(kept, [&](const Formula& earlier) { return beats(earlier, next); }))
                    continue;
                std::erase_if(kept, [&](const Formula& earlier) { return beats(next, earlier); });
                kept.push_back(next);
            }
        }
        return kept.size() == 1 ? kept.front() : apply(kind, std::move(kept));
    }

    /// As `whole * divisor + rest`, with as little as possible in the rest. The divisor is positive.
    static std::pair<Formula, Formula> split(const Formula& dividend, std::int64_t divisor)
    {
        std::vector<Term> whole;
        std::vector<Term> rest;
        for (const Term& term : termsOf(dividend)) {
            if (term.coefficient % divisor == 0)
                whole.push_back({term.coefficient / divisor, term.factors});
            else
                rest.push_back(term);
        }
        const std::int64_t remainder = dividend.m_constant % divisor;
        whole.push_back({dividend.m_constant / divisor - (remainder < 0 ? 1 : 0)});
        rest.push_back({remainder + (remainder < 0 ? divisor : 0)});
        return {sumOf(std::move(whole)), sumOf(std::move(rest))};
    }

    /// `rest` comes from split().
    static Formula quotientOfRest(const Formula& rest, std::int64_t divisor)
    {
        if (!rest.m_sum)
            return rest.known() ? Formula(0) : Formula();
        std::vector<Term> terms = rest.m_sum->terms;
        std::int64_t common = divisor;
        for (const Term& term : terms)
            common = std::gcd(common, term.coefficient);
        for (Term& term : terms)
            term.coefficient /= common;
        const Formula varying = sumOf(std::move(terms));
        const std::int64_t constant = rest.m_constant / common;
        // One strided convolution after another stays one quotient.
        if (const Factor* inner = soleFactor(varying);
            inner && inner->kind == Kind::Quotient && inner->arguments[1].number().value_or(0) > 0)
            return floorDivide(
                inner->arguments[0] + inner->arguments[1] * constant, inner->arguments[1] * (divisor / common));
        const Formula dividend = varying + constant;
        return dividend.known() ? apply(Kind::Quotient, {dividend, divisor / common}) : Formula();
    }

    /// `replacement` gives nothing for a factor that stays.
    using Replacement = std::function<std::optional<Formula>(const Factor&)>;

    static Formula rewritten(const Formula& formula, const Replacement& replacement)
    {
        Formula sum = formula.known() ? formula.m_constant : Formula();
        for (const Term& term : termsOf(formula)) {
            Formula product = term.coefficient;
            for (const Factor& factor : term.factors)
                product = product * rewritten(factor, replacement);
            sum = sum + product;
        }
        return sum;
    }

    static Formula rewritten(const Factor& factor, const Replacement& replacement)
    {
        if (const std::optional<Formula> replaced = replacement(factor))
            return *replaced;
        if (factor.arguments.empty())
            return of(factor);
        Formula result = rewritten(factor.arguments[0], replacement);
        for (const Formula& argument : std::span(factor.arguments).subspan(1)) {
            const Formula next = rewritten(argument, replacement);
            result = factor.chooses()           ? choose(factor.kind, result, next)
                : factor.kind == Kind::Quotient ? floorDivide(result, next)
                                                : modulo(result, next);
        }
        return result;
    }

    struct Bounds {
        double least = -infinity;
        double most = infinity;
    };

    static Bounds boundsOf(const Formula& formula)
    {
        if (!formula.known())
            return {};
        Bounds sum = loosened({static_cast<double>(formula.m_constant), static_cast<double>(formula.m_constant)});
        for (const Term& term : termsOf(formula)) {
            Bounds product{static_cast<double>(term.coefficient), static_cast<double>(term.coefficient)};
            for (const Factor& factor : term.factors)
                product = productOf(product, boundsOf(factor));
            sum = loosened({sum.least + product.least, sum.most + product.most});
        }
        return sum;
    }

    /// Bounds alone miss that n - min(n, m) and n - n // 2 are never negative, so it also goes through the cases.
    static bool neverNegative(const Formula& formula, int cases)
    {
        if (!formula.m_sum)
            return formula.known() && formula.m_constant >= 0;
        if (boundsOf(formula).least >= 0)
            return true;
        for (const Term& term : cases > 0 ? termsOf(formula) : std::span<const Term>()) {
            const Factor& factor = term.factors[0];
            if (term.factors.size() > 1 || factor.arguments.empty())
                continue;
            const Formula others = formula - sumOf({term});
            if (factor.chooses()) {
                const auto holds = [&](const Formula& one) {
                    return neverNegative(others + one * term.coefficient, cases - 1);
                };
                const bool oneSuffices = (factor.kind == Kind::Maximum) == (term.coefficient > 0);
                return oneSuffices ? std::ranges::any_of(factor.arguments, holds)
                                   : std::ranges::all_of(factor.arguments, holds);
            }
            if (const std::int64_t divisor = factor.arguments[1].number().value_or(0);
                factor.kind == Kind::Quotient && divisor > 0) {
                const Formula worst = factor.arguments[0] - (term.coefficient > 0 ? divisor - 1 : 0);
                return neverNegative(others * divisor + worst * term.coefficient + (divisor - 1), cases - 1);
            }
        }
        return false;
    }

private:
    static std::string textOf(const std::vector<Term>& terms)
    {
        std::string text;
        // "n-m" and "4-n" read better than "-m+n" and "-n+4".
        const bool anyAdded =
            std::ranges::any_of(terms, [](const Term& term) { return term.coefficient > 0 && !term.factors.empty(); });
        const auto turnOf = [&](const Term& term) {
            return term.factors.empty() && anyAdded ? 2 : term.coefficient > 0 ? 0 : 1;
        };
        for (const int turn : {0, 1, 2}) {
            for (const Term& term : terms) {
                if (turnOf(term) == turn)
                    append(text, term);
            }
        }
        return text;
    }

    static void append(std::string& text, const Term& term)
    {
        const bool leadingMinus = text.empty() && term.coefficient < 0;
        const bool hasNumber = term.factors.empty() || (term.coefficient != 1 && term.coefficient != -1);
        if (!text.empty() && term.coefficient > 0)
            text += '+';
        text += hasNumber ? std::to_string(term.coefficient) : term.coefficient < 0 ? "-" : "";
        for (const Factor& factor : term.factors) {
            if (hasNumber || &factor != term.factors.data())
                text += '*';
            const bool enclosed = factor.divides() && (hasNumber || leadingMinus || term.factors.size() > 1);
            text += enclosed ? '(' + factor.text + ')' : factor.text;
        }
    }

    static Bounds loosened(Bounds bounds)
    {
        return {bounds.least < -exactBounds ? -infinity : std::min(bounds.least, exactBounds),
            bounds.most > exactBounds ? infinity : std::max(bounds.most, -exactBounds)};
    }

    static Bounds productOf(Bounds left, Bounds right)
    {
        const auto times = [](double one, double other) { return one == 0 || other == 0 ? 0 : one * other; };
        const auto [least, most] = std::minmax({times(left.least, right.least), times(left.least, right.most),
            times(left.most, right.least), times(left.most, right.most)});
        return loosened({least, most});
    }

    static Bounds boundsOf(const Factor& factor)
    {
        if (factor.arguments.empty())
            return {0, infinity};
        Bounds bounds = boundsOf(factor.arguments[0]);
        for (const Formula& argument : std::span(factor.arguments).subspan(1)) {
            const Bounds next = boundsOf(argument);
            if (factor.kind == Kind::Minimum)
                bounds = {std::min(bounds.least, next.least), std::min(bounds.most, next.most)};
            else if (factor.kind == Kind::Maximum)
                bounds = {std::max(bounds.least, next.least), std::max(bounds.most, next.most)};
            else if (next.least < 0)
                bounds = {};
            else if (factor.kind == Kind::Remainder)
                bounds = {0, std::max(0.0, next.most - 1)};
            else if (next.least == next.most && next.least > 0)
                bounds = {std::floor(bounds.least / next.least), std::floor(bounds.most / next.least)};
            else
                bounds = {std::min(bounds.least, 0.0), std::max(bounds.most, 0.0)};
        }
        return bounds;
    }
};

using Algebra = FormulaAlgebra;

Formula Formula::named(std::string_view name)
{
    const std::string text(name);
    return Algebra::of({.text = isIdentifier(name) ? text : Algebra::oddNameMark + text + Algebra::oddNameMark});
}

Formula Formula::variable(Variable variable)
{
    return Algebra::of({Factor::Kind::Variable, '?' + std::to_string(variable), variable});
}

Formula::Variable Formula::newestVariable() const
{
    return m_sum ? m_sum->newestVariable : 0;
}

bool Formula::hasVariable(const std::function<bool(Variable)>& matches) const
{
    const auto inArgument = [&](const Formula& argument) { return argument.hasVariable(matches); };
    const auto inFactor = [&](const Factor& factor) {
        return factor.kind == Factor::Kind::Variable ? matches(factor.variable)
                                                     : std::ranges::any_of(factor.arguments, inArgument);
    };
    return newestVariable() > 0 && std::ranges::any_of(m_sum->terms, [&](const Term& term) {
        return std::ranges::any_of(term.factors, inFactor);
    });
}

bool Formula::isName() const
{
    const Factor* sole = Algebra::soleFactor(*this);
    return sole && sole->kind == Factor::Kind::Name;
}

bool Formula::printable() const
{
    if (!m_sum)
        return m_known;
    return newestVariable() == 0 && (!m_sum->hasOddName || isName());
}

std::string Formula::text() const
{
    if (!m_known)
        return "?";
    const std::string text = Algebra::identityOf(*this);
    return m_sum && m_sum->hasOddName && printable() ? text.substr(1, text.size() - 2) : text;
}

Formula Formula::substituted(const std::function<Formula(Variable)>& meaning) const
{
    if (newestVariable() == 0)
        return *this;
    return Algebra::rewritten(*this, [&](const Factor& factor) {
        return factor.kind == Factor::Kind::Variable ? std::optional(meaning(factor.variable)) : std::nullopt;
    });
}

std::optional<std::pair<Formula, std::int64_t>> Formula::asCapped() const
{
    const Factor* sole = Algebra::soleFactor(*this);
    if (!sole || sole->kind != Factor::Kind::Minimum || sole->arguments.size() != 2 || sole->arguments[1].m_sum)
        return std::nullopt;
    return std::pair(sole->arguments[0], sole->arguments[1].m_constant);
}

Formula Formula::uncapped(const Formula& capped) const
{
    const Factor* sought = Algebra::soleFactor(capped);
    return Algebra::rewritten(*this, [&](const Factor& factor) {
        return sought && factor == *sought ? std::optional(factor.arguments.at(0)) : std::nullopt;
    });
}

bool operator==(const Formula& left, const Formula& right)
{
    if (!left.m_known || !right.m_known || left.m_constant != right.m_constant)
        return false;
    return left.m_sum == right.m_sum || (left.m_sum && right.m_sum && left.m_sum->text == right.m_sum->text);
}

Formula operator+(const Formula& left, const Formula& right)
{
    if (!left.m_known || !right.m_known)
        return {};
    if (std::int64_t sum = 0; !left.m_sum && !right.m_sum)
        return qAddOverflow(left.m_constant, right.m_constant, &sum) ? Formula() : Formula(sum);
    if (left == 0 || right == 0)
        return left == 0 ? right : left;
    std::vector<Formula::Term> terms = Algebra::allTermsOf(left);
    std::ranges::move(Algebra::allTermsOf(right), std::back_inserter(terms));
    return Algebra::sumOf(std::move(terms));
}

Formula operator*(const Formula& left, const Formula& right)
{
    if (!left.m_known || !right.m_known)
        return {};
    if (std::int64_t product = 0; !left.m_sum && !right.m_sum)
        return qMulOverflow(left.m_constant, right.m_constant, &product) ? Formula() : Formula(product);
    if (left == 1 || right == 1)
        return left == 1 ? right : left;
    std::vector<Formula::Term> terms;
    const std::vector<Formula::Term> others = Algebra::allTermsOf(right);
    for (const Formula::Term& one : Algebra::allTermsOf(left)) {
        for (const Formula::Term& other : others) {
            Formula::Term& product = terms.emplace_back();
            if (qMulOverflow(one.coefficient, other.coefficient, &product.coefficient))
                return {};
            std::ranges::merge(one.factors, other.factors, std::back_inserter(product.factors));
        }
    }
    return Algebra::sumOf(std::move(terms));
}

/// Long division, from the highest terms down.
Formula exactQuotient(const Formula& dividend, const Formula& divisor)
{
    if (!divisor.known() || divisor == 0)
        return {};
    const Formula::Term lead = Algebra::allTermsOf(divisor).front();
    Formula quotient = 0;
    for (Formula rest = dividend; rest != 0;) {
        if (!rest.known() || !quotient.known())
            return {};
        const Formula::Term next = Algebra::allTermsOf(rest).front();
        if (next.coefficient == INT64_MIN || next.coefficient % lead.coefficient != 0
            || !std::ranges::includes(next.factors, lead.factors))
            return {};
        Formula::Term part{next.coefficient / lead.coefficient};
        std::ranges::set_difference(next.factors, lead.factors, std::back_inserter(part.factors));
        const Formula step = Algebra::sumOf({std::move(part)});
        quotient = quotient + step;
        rest = rest - step * divisor;
    }
    return quotient;
}

Formula floorDivide(const Formula& dividend, const Formula& divisor)
{
    if (!dividend.known() || !divisor.known() || divisor == 0)
        return {};
    if (const auto number = divisor.number()) {
        if (*number < 0)
            return floorDivide(dividend * -1, divisor * -1);
        const auto [whole, rest] = Algebra::split(dividend, *number);
        return whole + Algebra::quotientOfRest(rest, *number);
    }
    const Formula exact = exactQuotient(dividend, divisor);
    return exact.known() ? exact : Algebra::apply(Algebra::Kind::Quotient, {dividend, divisor});
}

Formula ceilDivide(const Formula& dividend, const Formula& divisor)
{
    Formula exact = exactQuotient(dividend, divisor);
    if (exact.known())
        return exact;
    return atMost(0, divisor) ? floorDivide(dividend + divisor - 1, divisor) : floorDivide(dividend * -1, divisor) * -1;
}

Formula modulo(const Formula& dividend, const Formula& divisor)
{
    if (!dividend.known() || !divisor.known() || divisor == 0)
        return {};
    if (const auto number = divisor.number()) {
        if (*number < 0)
            return modulo(dividend * -1, divisor * -1) * -1;
        const Formula rest = Algebra::split(dividend, *number).second;
        return rest.m_sum ? Algebra::apply(Algebra::Kind::Remainder, {rest, divisor}) : rest;
    }
    return exactQuotient(dividend, divisor).known() ? Formula(0)
                                                    : Algebra::apply(Algebra::Kind::Remainder, {dividend, divisor});
}

Formula minimum(const Formula& left, const Formula& right)
{
    return Algebra::choose(Algebra::Kind::Minimum, left, right);
}

Formula maximum(const Formula& left, const Formula& right)
{
    return Algebra::choose(Algebra::Kind::Maximum, left, right);
}

bool atMost(const Formula& left, const Formula& right)
{
    if (left.number() && right.number())
        return left.m_constant <= right.m_constant;
    constexpr int nestedCases = 3;
    return Algebra::neverNegative(right - left, nestedCases);
}

} // namespace scopelens
