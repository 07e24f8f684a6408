#include "views/diagram/compose/short_names.h"

#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

constexpr std::size_t longestName = 30;
constexpr std::size_t longestWithPrefix = 22;
constexpr std::size_t shortestPrefix = 6;
constexpr std::size_t sampleSize = 32;

/// What most of the scope's node outputs begin with, so that a few odd names do not spoil it.
std::string sharedPrefix(const Model& model, const Scope& scope)
{
    std::vector<std::string_view> sample;
    for (std::size_t position = 0; position < scope.nodes.size(); position += scope.nodes.size() / sampleSize + 1) {
        const Node& node = model[scope.nodes[position]];
        if (!node.outputs.empty() && node.outputs.front())
            sample.push_back(model[node.outputs.front()].name);
    }
    if (sample.empty())
        return {};
    std::ranges::sort(sample);
    const std::string_view low = sample[sample.size() / 5];
    const std::string_view high = sample[sample.size() - 1 - sample.size() / 5];
    const std::string_view common(low.begin(), std::ranges::mismatch(low, high).in1);
    const auto endOf = [&](std::string_view separator) {
        const std::size_t found = common.rfind(separator);
        return found == std::string_view::npos ? 0 : found + separator.size();
    };
    const std::size_t length = std::max({endOf("/"), endOf("."), endOf("__")});
    return std::string(length < shortestPrefix ? "" : common.substr(0, length));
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
    for (const Scope& scope : model.scopes)
        m_prefixes.add(sharedPrefix(model, scope));
}

QString ShortNames::of(ValueId value) const
{
    return of(m_model[value].name, m_model[value].scope);
}

QString ShortNames::of(std::string_view name, ScopeId scope) const
{
    if (name.empty())
        return QStringLiteral("(no name)");
    const std::string& prefix = m_prefixes[scope];
    if (prefix.empty() || name.size() <= std::max(longestWithPrefix, prefix.size()) || !name.starts_with(prefix))
        return shortened(name, longestName);
    name.remove_prefix(prefix.size());
    return name.size() < longestName ? u'…' + plainText(name) : shortened(name, longestName);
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
