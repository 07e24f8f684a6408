#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

struct Type;

/// Short forms of the dimensions' names, for labels: "past" for "past_sequence_length". No two share one.
class ShortSymbols {
public:
    ShortSymbols() = default;
    explicit ShortSymbols(const std::vector<const Type*>& types);

    /// Shortens the names in a type or a formula.
    std::string inText(std::string_view text) const;
    /// By the whole name; only those that are shortened.
    const std::map<std::string, std::string, std::less<>>& all() const { return m_short; }

private:
    std::map<std::string, std::string, std::less<>> m_short;
};

} // namespace scopelens
