#include "model/ir/formula.h"

#include <algorithm>
#include <charconv>

namespace scopelens {
namespace {

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// An error gives the unknown formula, which spreads to the whole.
class FormulaParser {
public:
    FormulaParser(std::string_view text, const std::function<Formula(std::string_view)>& meaning)
        : m_rest(text), m_meaning(meaning)
    {}

    Formula whole()
    {
        const Formula formula = sum();
        return take("") && m_rest.empty() ? formula : Formula();
    }

private:
    bool take(std::string_view token)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(' '), m_rest.size()));
        const bool found = m_rest.starts_with(token);
        m_rest.remove_prefix(found ? token.size() : 0);
        return found;
    }

    Formula sum()
    {
        for (Formula result = product();;) {
            if (take("+"))
                result = result + product();
            else if (take("-"))
                result = result - product();
            else
                return result;
        }
    }

    Formula product()
    {
        for (Formula result = operand();;) {
            if (take("*"))
                result = result * operand();
            else if (take("//"))
                result = floorDivide(result, operand());
            else if (take("%"))
                result = modulo(result, operand());
            else
                return result;
        }
    }

    Formula closed(const Formula& inner) { return take(")") ? inner : Formula(); }

    Formula operand()
    {
        if (take("-"))
            return operand() * -1;
        if (take("("))
            return closed(sum());
        const std::string_view word(m_rest.begin(), std::ranges::find_if_not(m_rest, isNameLetter));
        m_rest.remove_prefix(word.size());
        if ((word == "min" || word == "max") && take("(")) {
            Formula result = sum();
            while (take(","))
                result = word == "min" ? minimum(result, sum()) : maximum(result, sum());
            return closed(result);
        }
        if (isIdentifier(word))
            return m_meaning(word);
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        return error == std::errc() && end == word.data() + word.size() ? Formula(number) : Formula();
    }

    std::string_view m_rest;
    const std::function<Formula(std::string_view)>& m_meaning;
};

} // namespace

Formula Formula::parse(std::string_view text, const std::function<Formula(std::string_view)>& meaning)
{
    return text.size() > longestText ? Formula() : FormulaParser(text, meaning).whole();
}

bool isNameLetter(char letter)
{
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool isIdentifier(std::string_view name)
{
    return !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isNameLetter);
}

} // namespace scopelens
