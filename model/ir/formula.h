#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace scopelens {

/// An integer in terms of sizes, which are never negative: a sum of products, kept in one normal form so that
/// equal formulas have equal texts. The default is unknown, as is whatever overflows or outgrows `longestText`.
/// Like NaN, an unknown formula equals nothing and makes every result unknown.
class Formula {
public:
    static constexpr std::size_t longestText = 200;
    using Variable = std::uint32_t;

    Formula() = default;
    Formula(std::int64_t number) : m_known(true), m_constant(number) {}
    /// A dimension of the inputs.
    static Formula named(std::string_view name);
    /// A size that has no name. Variables count from 1.
    static Formula variable(Variable variable);
    /// Reads what text() writes. `meaning` gives the formula for a name.
    static Formula parse(std::string_view text, const std::function<Formula(std::string_view)>& meaning);

    bool known() const { return m_known; }
    std::optional<std::int64_t> number() const { return m_known && !m_sum ? std::optional(m_constant) : std::nullopt; }
    bool isName() const;
    /// 0 where it has none.
    Variable newestVariable() const;
    bool hasVariable(const std::function<bool(Variable)>& matches) const;
    /// Whether people and Python can read the text: it has no variable, and a name such as "a b" only alone.
    bool printable() const;
    /// Such as "past+seq" or "(n+1)//2".
    std::string text() const;
    Formula substituted(const std::function<Formula(Variable)>& meaning) const;
    /// For min(x, c) with a number c, the pair of x and c.
    std::optional<std::pair<Formula, std::int64_t>> asCapped() const;
    /// With x in place of `capped`, which is min(x, c), wherever that occurs.
    Formula uncapped(const Formula& capped) const;

    friend bool operator==(const Formula& left, const Formula& right);
    friend Formula operator+(const Formula& left, const Formula& right);
    friend Formula operator*(const Formula& left, const Formula& right);
    friend Formula operator-(const Formula& left, const Formula& right) { return left + right * -1; }

    friend Formula floorDivide(const Formula& dividend, const Formula& divisor);
    /// With the sign of the divisor.
    friend Formula modulo(const Formula& dividend, const Formula& divisor);
    friend Formula minimum(const Formula& left, const Formula& right);
    friend Formula maximum(const Formula& left, const Formula& right);
    /// Unknown unless the quotient is a formula without a remainder.
    friend Formula exactQuotient(const Formula& dividend, const Formula& divisor);
    /// True only where it can be proved for all sizes.
    friend bool atMost(const Formula& left, const Formula& right);

private:
    struct Factor;
    struct Term;
    struct Sum;
    friend class FormulaAlgebra;

    bool m_known = false;
    std::int64_t m_constant = 0;
    std::shared_ptr<const Sum> m_sum; ///< Null for a number.
};

Formula ceilDivide(const Formula& dividend, const Formula& divisor);
bool isNameLetter(char letter);
/// Whether Python would take it for a name.
bool isIdentifier(std::string_view name);

} // namespace scopelens
