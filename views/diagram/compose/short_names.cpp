#include "views/diagram/compose/short_names.h"

#include "model/analysis/names/arithmetic.h"
#include "model/analysis/names/weights.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <map>

namespace scopelens::compose {
namespace {

constexpr std::size_t longestName = 28;
/// An ellipsis takes three bytes.
constexpr std::size_t ellipsisSlack = 8;
constexpr std::size_t longestUntouched = 20;
constexpr std::size_t shortestAffix = 5;
constexpr std::size_t longestSuffix = 12;
constexpr std::size_t sampleSize = 32;

bool endsPrefix(std::string_view name, std::size_t length)
{
    const std::string_view prefix = name.substr(0, length);
    return prefix.ends_with('/') || prefix.ends_with('.') || prefix.ends_with("__") || prefix.ends_with("::");
}

/// What is left of a name must say something, which "10:0" does not.
bool hasWord(std::string_view text)
{
    constexpr int shortestWord = 2;
    const auto isLetter = [](char character) { return QChar::isLetter(static_cast<unsigned char>(character)); };
    return std::ranges::count_if(text, isLetter) >= shortestWord;
}

/// Adds what many of the names begin or end with. A few odd names do not spoil it.
void addShared(ShortNames::Affixes& affixes, const std::vector<std::string_view>& sample)
{
    std::map<std::string_view, std::size_t> prefixes;
    std::map<std::string_view, std::size_t> suffixes;
    constexpr std::size_t longestPrefix = 256;
    for (const std::string_view name : sample) {
        if (name.size() <= longestUntouched)
            continue;
        for (std::size_t length = shortestAffix; length < std::min(name.size(), longestPrefix); ++length) {
            if (endsPrefix(name, length))
                ++prefixes[name.substr(0, length)];
            const std::string_view suffix = name.substr(name.size() - length);
            if (length <= longestSuffix && suffix.starts_with('_')
                && suffix.find_first_of("./") == std::string_view::npos)
                ++suffixes[suffix];
        }
    }
    for (const auto& [prefix, count] : prefixes) {
        // A number tells layers apart, so it goes only where nearly all names have the same.
        const bool numbered = prefix.find_first_of("0123456789") != std::string_view::npos;
        if (count * 10 >= sample.size() * (numbered ? 7 : 2))
            affixes.prefixes.push_back(prefix);
    }
    for (const auto& [suffix, count] : suffixes) {
        if (count * 2 >= sample.size())
            affixes.suffixes.push_back(suffix);
    }
}

template <class Id, class ValueOf>
std::vector<std::string_view> sampleOf(const Model& model, const std::vector<Id>& ids, const ValueOf& valueOf)
{
    std::vector<std::string_view> sample;
    for (std::size_t position = 0; position < ids.size(); position += ids.size() / sampleSize + 1) {
        if (const ValueId value = valueOf(ids[position]))
            sample.push_back(model[value].name);
    }
    return sample;
}

/// Leaves out the words of a path from the second on, until it fits. Numbers and the last two words stay,
/// because they are what tells one layer's names from another's.
std::string withoutMiddleWords(std::string_view name)
{
    std::vector<std::string_view> words;
    for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(words.back().size()))
        words.push_back(rest.substr(0, std::min(rest.find_first_of("./"), rest.size() - 1) + 1));
    std::string kept;
    std::size_t length = name.size();
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string_view word = words[index];
        const bool stays = index == 0 || index + 2 >= words.size() || (word.front() >= '0' && word.front() <= '9');
        if (stays || length <= longestName) {
            kept += word;
            continue;
        }
        length -= word.size();
        if (!kept.ends_with("…"))
            kept.replace(kept.size() - 1, 1, "…");
    }
    return kept;
}

/// Moves back from the middle of a UTF-8 sequence to its start.
std::size_t characterStart(std::string_view text, std::size_t position)
{
    for (int step = 0; step < 3 && position > 0 && (static_cast<unsigned char>(text[position]) & 0xc0U) == 0x80U;
        ++step)
        --position;
    return position;
}

} // namespace

ShortNames::ShortNames(const Model& model) : m_model(model)
{
    const auto firstOutput = [&](NodeId node) {
        return model[node].outputs.empty() ? ValueId() : model[node].outputs.front();
    };
    for (const Scope& scope : model.scopes) {
        Affixes affixes;
        addShared(affixes, sampleOf(model, scope.nodes, firstOutput));
        addShared(affixes, sampleOf(model, scope.initializers, std::identity()));
        m_affixes.add(std::move(affixes));
    }
}

QString ShortNames::of(ValueId id) const
{
    const Value& value = m_model[id];
    if (!isNumber(value.name))
        return of(value.name, value.scope);
    const QString kind = isSmallConstant(m_model, id) || (value.tensor && value.node) ? "constant"
        : value.tensor                                                                ? "weight"
        : value.node ? shortened(m_model[value.node].opType, longestUntouched) + " result"
                     : "input";
    return kind + " “" + shortened(value.name, longestName) + u'”';
}

bool isNumber(std::string_view name)
{
    return !name.empty() && name.find_first_not_of("0123456789.:_") == std::string_view::npos;
}

QString ShortNames::of(std::string_view name, ScopeId scope) const
{
    if (name.empty())
        return QStringLiteral("(no name)");
    if (constexpr std::string_view firstOutput = "_output_0"; name.starts_with('/') && name.ends_with(firstOutput)) {
        const QString rest = of(name.substr(0, name.size() - firstOutput.size()), scope);
        return rest.endsWith(u'…') ? rest : rest + u'…';
    }
    if (name.size() <= longestName)
        return plainText(name);
    std::size_t front = 0;
    for (const std::string_view prefix : m_affixes[scope].prefixes) {
        if (name.starts_with(prefix) && hasWord(name.substr(prefix.size())))
            front = std::max(front, prefix.size());
    }
    name.remove_prefix(front);
    if (name.size() <= longestName)
        return (front > 0 ? QStringLiteral("…") : QString()) + plainText(name);
    std::size_t back = 0;
    for (const std::string_view suffix : m_affixes[scope].suffixes) {
        if (name.ends_with(suffix) && hasWord(name.substr(0, name.size() - suffix.size())))
            back = std::max(back, suffix.size());
    }
    name.remove_suffix(back);
    const QString dots(u'…');
    return (front > 0 ? dots : QString()) + shortened(withoutMiddleWords(name), longestName + ellipsisSlack)
        + (back > 0 ? dots : QString());
}

QString shortened(std::string_view text, std::size_t length)
{
    if (text.size() <= length)
        return plainText(text);
    const std::size_t head = characterStart(text, length / 3);
    const std::size_t tail = characterStart(text, text.size() - (length - length / 3 - 1));
    return plainText(text.substr(0, head)) + u'…' + plainText(text.substr(tail));
}

} // namespace scopelens::compose
