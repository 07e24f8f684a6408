#include "model/analysis/types/short_symbols.h"

#include "model/ir/formula.h"
#include "model/ir/type.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

constexpr std::size_t longestSymbol = 7;

/// Calls `visit` for each name and for each stretch between two.
template <class Visit> void forEachWord(std::string_view text, const Visit& visit)
{
    while (!text.empty()) {
        const std::size_t length =
            std::max<std::size_t>(1, std::ranges::find_if_not(text, isNameLetter) - text.begin());
        visit(text.substr(0, length));
        text.remove_prefix(length);
    }
}

/// Its first word, or the start of a long one.
std::string abbreviation(std::string_view name)
{
    const std::string_view word = name.substr(0, name.find('_', 1));
    const bool saysLittle = word == "num" || word == "n" || word == "max" || word == "min";
    return std::string(name.size() <= longestSymbol || saysLittle ? name
            : word.size() < longestSymbol                         ? word
                                                                  : word.substr(0, 3));
}

} // namespace

ShortSymbols::ShortSymbols(const std::vector<const Type*>& types)
{
    std::set<std::string_view> names;
    for (const Type* type : types) {
        for (const Dimension& dimension : type->dimensions())
            forEachWord(dimension.symbol, [&](std::string_view word) { names.insert(word); });
    }
    std::map<std::string, int> users;
    for (const std::string_view name : names)
        ++users[abbreviation(name)];
    for (const std::string_view name : names) {
        if (const std::string brief = abbreviation(name); isIdentifier(name) && brief != name && users[brief] == 1)
            m_short.emplace(name, brief);
    }
}

std::string ShortSymbols::inText(std::string_view text) const
{
    std::string result;
    forEachWord(text, [&](std::string_view word) {
        const auto found = m_short.find(word);
        result += found == m_short.end() ? word : found->second;
    });
    return result;
}

} // namespace scopelens
