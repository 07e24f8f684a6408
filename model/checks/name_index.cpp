#include "model/checks/name_index.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::string_view separators = "_/.:-";
constexpr std::size_t mostSuggestions = 3;
/// How far from a name's own place in a sorted list to look, and how many of its parts to try.
constexpr std::ptrdiff_t window = 4;
/// In shorter names, one letter is too much of the name to be a slip.
constexpr std::size_t shortestWord = 4;

std::string reversed(std::string text)
{
    std::ranges::reverse(text);
    return text;
}

bool isSeparator(char letter)
{
    return separators.find(letter) != std::string_view::npos;
}

bool differByAffix(std::string_view left, std::string_view right)
{
    const auto [shorter, longer] = left.size() < right.size() ? std::pair(left, right) : std::pair(right, left);
    const std::size_t extra = longer.size() - shorter.size();
    if (extra == 0)
        return false;
    if (longer.starts_with(shorter) && isSeparator(longer[shorter.size()]))
        return true;
    return longer.ends_with(shorter) && (isSeparator(longer[extra - 1]) || isSeparator(shorter.front()));
}

/// Case, or one letter added, dropped, changed or swapped. Another number makes another value.
bool differBySlip(std::string_view leftName, std::string_view rightName)
{
    const std::string leftKey = lowered(leftName);
    const std::string rightKey = lowered(rightName);
    std::string_view left = leftKey;
    std::string_view right = rightKey;
    if (left == right || std::max(left.size(), right.size()) < shortestWord)
        return left == right;
    for (; !left.empty() && !right.empty() && left.front() == right.front(); right.remove_prefix(1))
        left.remove_prefix(1);
    for (; !left.empty() && !right.empty() && left.back() == right.back(); right.remove_suffix(1))
        left.remove_suffix(1);
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    if (std::ranges::all_of(left, isDigit) && std::ranges::all_of(right, isDigit))
        return false;
    return (left.size() <= 1 && right.size() <= 1) || (left.size() == 2 && reversed(std::string(left)) == right);
}

} // namespace

NameIndex::NameIndex(const Model& model) : m_model(model)
{
    m_byName = filtered(model.values.ids(), [&](ValueId value) { return !model[value].name.empty(); });
    std::ranges::stable_sort(
        m_byName, {}, [&](ValueId value) { return std::tie(model[value].name, model[value].scope); });
    for (const ValueId value : m_byName) {
        const std::string_view name = model[value].name;
        if (m_forwards.empty() || m_forwards.back().name != name) {
            m_forwards.push_back({lowered(name), name});
            m_backwards.push_back({reversed(lowered(name)), name});
        }
    }
    std::ranges::stable_sort(m_forwards, {}, &Entry::key);
    std::ranges::stable_sort(m_backwards, {}, &Entry::key);
}

std::span<const ValueId> NameIndex::definitionsOf(std::string_view name) const
{
    return std::ranges::equal_range(
        m_byName, name, {}, [&](ValueId value) { return std::string_view(m_model[value].name); });
}

/// A similar name shares its beginning or its end with this one, so it is near in one of the two orders.
std::vector<std::string_view> NameIndex::candidatesFor(std::string_view name) const
{
    std::vector<std::string_view> candidates;
    for (const auto& [entries, key] :
        {std::pair(&m_forwards, lowered(name)), std::pair(&m_backwards, reversed(lowered(name)))}) {
        const auto place = std::ranges::lower_bound(*entries, key, {}, &Entry::key) - entries->begin();
        for (auto near = std::max(place, window) - window; near < std::min(place + window, std::ssize(*entries));
            ++near)
            candidates.push_back((*entries)[near].name);
        for (const char separator : separators) {
            const std::string longer = key + separator;
            auto entry = std::ranges::lower_bound(*entries, longer, {}, &Entry::key);
            for (int left = window; left > 0 && entry != entries->end() && entry->key.starts_with(longer); --left)
                candidates.push_back(entry++->name);
        }
    }
    std::size_t front = 0;
    std::size_t back = name.size();
    for (int parts = 0; parts < window && (front = name.find_first_of(separators, front)) < name.size(); ++parts) {
        candidates.push_back(name.substr(front));
        candidates.push_back(name.substr(++front));
        back = name.substr(0, back).find_last_of(separators);
        candidates.push_back(name.substr(0, back));
    }
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    return candidates;
}

std::size_t NameIndex::namesWithAffixOf(std::string_view longer, std::string_view name) const
{
    const bool isPrefix = longer.ends_with(name);
    const std::string key = isPrefix ? lowered(longer) : reversed(lowered(longer));
    const std::string_view affix = std::string_view(key).substr(0, longer.size() - name.size());
    const auto startOf = [&](const Entry& entry) { return std::string_view(entry.key).substr(0, affix.size()); };
    return std::ranges::equal_range(isPrefix ? m_forwards : m_backwards, affix, {}, startOf).size();
}

ValueId NameIndex::visibleTo(const Read& read, std::string_view name) const
{
    const auto definitions = definitionsOf(name);
    NodeId reader = read.node;
    for (ScopeId scope = read.scope; scope && !definitions.empty(); scope = m_model[scope].parent) {
        const auto found =
            std::ranges::lower_bound(definitions, scope, {}, [&](ValueId value) { return m_model[value].scope; });
        if (found != definitions.end() && m_model[*found].scope == scope) {
            const NodeId producer = m_model[*found].node;
            if (!producer || !reader || m_model[producer].position < m_model[reader].position)
                return *found;
        }
        reader = m_model[scope].owner;
    }
    return {};
}

std::vector<NameIndex::Suggestion> NameIndex::suggestionsFor(const Read& read) const
{
    const std::string_view name = nameRead(m_model, read);
    std::vector<Suggestion> suggestions;
    for (const std::string_view candidate : candidatesFor(name)) {
        const bool renamed = !candidate.empty() && differByAffix(name, candidate);
        if (const ValueId value = renamed || differBySlip(name, candidate) ? visibleTo(read, candidate) : ValueId())
            suggestions.push_back({value, renamed});
    }
    std::ranges::stable_sort(suggestions, {}, [&](const Suggestion& suggestion) {
        return std::abs(std::ssize(m_model[suggestion.value].name) - std::ssize(name));
    });
    suggestions.resize(std::min(suggestions.size(), mostSuggestions));
    return suggestions;
}

} // namespace scopelens
