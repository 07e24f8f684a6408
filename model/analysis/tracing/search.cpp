#include "model/analysis/tracing/search.h"

#include "model/analysis/address/resolved_model.h"
#include "model/ir/attribute_text.h"
#include "model/support/plain_text.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringMatcher>

namespace scopelens {
namespace {

constexpr std::size_t indexedItems = 32;

enum class Closeness : std::uint8_t { Whole, Part, None };

/// A number in a word is whole, so that "layers.1" is not found in "layers.17".
bool containsWord(const QString& text, const QString& word)
{
    for (qsizetype start = text.indexOf(word, 0, Qt::CaseInsensitive); start >= 0;
        start = text.indexOf(word, start + 1, Qt::CaseInsensitive)) {
        const qsizetype end = start + word.size();
        const bool goesOn = word.back().isDigit() && end < text.size() && text[end].isDigit();
        if (!goesOn && !(word.front().isDigit() && start > 0 && text[start - 1].isDigit()))
            return true;
    }
    return false;
}

class Filter {
public:
    Filter(const ResolvedModel& resolved, const Roles& all, const SearchQuery& query)
        : m_resolved(resolved), m_query(query)
    {
        const Model& model = resolved.model;
        if (query.within) {
            m_last = query.within;
            while (!model[m_last].children.empty())
                m_last = std::ranges::max(model[m_last].children);
        }
        if (query.role) {
            m_hasRole.resize(model.values.size());
            std::ranges::for_each(all.scopes, [this](const FunctionRoles& roles) { mark(roles); });
            std::ranges::for_each(all.partitions, [this](const FunctionRoles& roles) { mark(roles); });
        }
    }

    bool passes(const Element& element, ScopeId scope) const
    {
        const auto* value = std::get_if<ValueId>(&element);
        if (m_query.role && !(value && m_hasRole[value->index()]))
            return false;
        if (m_query.capturedOnly && !captured(element))
            return false;
        if (!m_query.within || inside(scope))
            return true;
        // What a scope captures is part of it, wherever it is defined.
        return value && std::ranges::any_of(m_resolved.names.readsOf(*value), [this](ReadId read) {
            return inside(m_resolved.names[read].scope);
        });
    }

private:
    bool inside(ScopeId scope) const { return scope >= m_query.within && scope <= m_last; }

    void mark(const FunctionRoles& roles)
    {
        for (const Placeholder& placeholder : roles.placeholders) {
            if (placeholder.value && placeholder.role == m_query.role)
                m_hasRole[placeholder.value.index()] = true;
        }
    }

    bool captured(const Element& element) const
    {
        const Names& names = m_resolved.names;
        if (const auto* value = std::get_if<ValueId>(&element))
            return std::ranges::any_of(names.readsOf(*value), [&](ReadId read) { return names[read].captured(); });
        if (const auto* node = std::get_if<NodeId>(&element))
            return std::ranges::any_of(names.reads(*node), &Read::captured);
        return false;
    }

    const ResolvedModel& m_resolved;
    const SearchQuery& m_query;
    ScopeId m_last;
    std::vector<bool> m_hasRole;
};

} // namespace

SearchIndex::SearchIndex(const ResolvedModel& resolved, const Progress& progress) : m_resolved(resolved)
{
    const Model& model = resolved.model;
    QHash<QString, std::uint32_t> known;
    const auto add = [&](const Element& element, ScopeId scope, SearchField field, const QString& text) {
        if (text.isEmpty())
            return;
        auto found = known.constFind(text);
        if (found == known.cend()) {
            found = known.insert(text, m_texts.size());
            m_texts.push_back(text);
        }
        m_entries.push_back({element, scope, field, *found});
    };

    for (const NodeId id : model.nodes.ids()) {
        progress.checkpoint();
        const Node& node = model[id];
        add(id, node.scope, SearchField::Operator, plainText(node.opType));
        add(id, node.scope, SearchField::NodeName, plainText(node.name));
        for (const Attribute& attribute : node.attributes) {
            add(id, node.scope, SearchField::Attribute,
                plainText(attribute.name) + " = " + attributeText(model, attribute, indexedItems));
        }
    }
    for (const GroupId id : resolved.groups.ids()) {
        // Only its own name finds a group, or else a layer's name would find all that is in it.
        m_modulePaths.add(static_cast<std::uint32_t>(m_texts.size()));
        m_texts.push_back(plainText(resolved.groups.modulePath(id)));
        if (resolved.groups[id].kind != GroupKind::Stretch)
            add(id, resolved.groups[id].scope, SearchField::NodeName, plainText(resolved.groups[id].name));
    }
    for (const ValueId id : model.values.ids())
        add(id, model[id].scope, SearchField::ValueName, plainText(model[id].name));
    for (const ReadId id : resolved.names.reads().ids()) {
        if (const Read& read = resolved.names[id]; read.unresolved())
            add(id, read.scope, SearchField::ValueName, plainText(nameRead(model, read)));
    }
}

std::vector<const SearchIndex::Entry*> SearchIndex::findWords(
    const QStringList& words, const SearchQuery& query, const Progress& progress) const
{
    std::vector<std::vector<std::optional<bool>>> known(words.size(), std::vector<std::optional<bool>>(m_texts.size()));
    const auto occurs = [&](qsizetype word, std::uint32_t text) {
        std::optional<bool>& answer = known[word][text];
        return answer ? *answer : answer.emplace(containsWord(m_texts[text], words[word]));
    };
    std::vector<const Entry*> found;
    for (auto first = m_entries.begin(); first != m_entries.end();) {
        progress.checkpoint();
        const auto end =
            std::find_if(first, m_entries.end(), [&](const Entry& entry) { return entry.element != first->element; });
        const auto* node = std::get_if<NodeId>(&first->element);
        const auto* own = std::get_if<GroupId>(&first->element);
        const GroupId group = own ? *own : node ? m_resolved.groups.of(*node) : GroupId();
        const Entry* best = nullptr;
        bool hasAll = true;
        for (qsizetype word = 0; word < words.size() && hasAll; ++word) {
            const auto entry = std::find_if(first, end, [&](const Entry& one) { return occurs(word, one.text); });
            hasAll = entry != end || (group && occurs(word, m_modulePaths[group]));
            if (entry != end && (!query.field || entry->field == query.field) && (!best || entry->field < best->field))
                best = &*entry;
        }
        if (hasAll && best)
            found.push_back(best);
        first = end;
    }
    return found;
}

SearchResult SearchIndex::find(const Roles& roles, const SearchQuery& query, const Progress& progress) const
{
    const QRegularExpression pattern(query.regex ? query.text : QString(), QRegularExpression::CaseInsensitiveOption);
    if (!pattern.isValid())
        return {.error = pattern.errorString()};
    const QStringMatcher matcher(query.text, Qt::CaseInsensitive);
    const auto matchOf = [&](const QString& text) {
        qsizetype length = query.text.size();
        if (query.regex) {
            const QRegularExpressionMatch match = pattern.match(text);
            if (!match.hasMatch())
                return Closeness::None;
            length = match.capturedLength();
        } else if (length > 0 && matcher.indexIn(text) < 0) {
            return Closeness::None;
        }
        return length == text.size() ? Closeness::Whole : Closeness::Part;
    };

    const Filter filter(m_resolved, roles, query);
    std::vector<std::optional<Closeness>> matches(m_texts.size());
    std::vector<std::pair<Closeness, const Entry*>> found;
    for (const Entry& entry : m_entries) {
        progress.checkpoint();
        if (query.field && entry.field != query.field)
            continue;
        std::optional<Closeness>& match = matches[entry.text];
        if (!match)
            match = matchOf(m_texts[entry.text]);
        if (match == Closeness::None)
            continue;
        if (!found.empty() && found.back().second->element == entry.element) {
            if (*match < found.back().first)
                found.back() = {*match, &entry};
        } else if (filter.passes(entry.element, entry.scope)) {
            found.emplace_back(*match, &entry);
        }
    }
    if (const QStringList words = query.text.simplified().split(u' ');
        found.empty() && !query.regex && words.size() > 1) {
        for (const Entry* entry : findWords(words, query, progress)) {
            if (filter.passes(entry->element, entry->scope))
                found.emplace_back(Closeness::Part, entry);
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& hit) { return std::pair(hit.first, hit.second->field); });

    SearchResult result;
    result.hits.reserve(found.size());
    for (const auto& [match, entry] : found)
        result.hits.push_back({entry->element, entry->scope, entry->field, m_texts[entry->text]});
    return result;
}

} // namespace scopelens
