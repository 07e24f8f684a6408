#include "model/analysis/search.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringMatcher>

#include <array>
#include <charconv>

namespace scopelens {
namespace {

constexpr std::size_t indexedItems = 32;
constexpr std::size_t longestString = 4096;

enum class Closeness : std::uint8_t { Whole, Part, None };

struct ItemText {
    const Model& model;

    QString operator()(std::int64_t number) const { return QString::number(number); }
    QString operator()(float number) const
    {
        // The shortest text that gives this float back; as a double, 0.1f would be 0.10000000149.
        std::array<char, 32> text{};
        const char* end = std::to_chars(text.data(), text.data() + text.size(), number).ptr;
        return QString::fromLatin1(text.data(), end - text.data());
    }
    QString operator()(const std::string& text) const
    {
        return plainText(std::string_view(text).substr(0, longestString)) + (text.size() > longestString ? "…" : "");
    }
    QString operator()(TensorId id) const
    {
        return plainText(typeText(model[id].type) + (model[id].preview.empty() ? "" : " " + model[id].preview));
    }
    QString operator()(ScopeId scope) const { return "graph " + plainText(model[scope].name); }
    QString operator()(const Type& type) const { return plainText(typeText(type)); }
};

class Filter {
public:
    Filter(const Report& report, const SearchQuery& query) : m_report(report), m_query(query)
    {
        const Model& model = report.model();
        if (query.within) {
            m_last = query.within;
            while (!model[m_last].children.empty())
                m_last = std::ranges::max(model[m_last].children);
        }
        if (query.role) {
            m_hasRole.resize(model.values.size());
            std::ranges::for_each(report.roles.scopes, [this](const FunctionRoles& roles) { mark(roles); });
            std::ranges::for_each(report.roles.partitions, [this](const FunctionRoles& roles) { mark(roles); });
        }
    }

    bool passes(const Subject& subject, ScopeId scope) const
    {
        const auto* value = std::get_if<ValueId>(&subject);
        if (m_query.role && !(value && m_hasRole[value->index()]))
            return false;
        if (m_query.capturedOnly && !captured(subject))
            return false;
        if (!m_query.within || inside(scope))
            return true;
        // What a scope captures is part of it, wherever it is defined.
        return value && std::ranges::any_of(m_report.names().readsOf(*value), [this](ReadId read) {
            return inside(m_report.names()[read].scope);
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

    bool captured(const Subject& subject) const
    {
        const Names& names = m_report.names();
        if (const auto* value = std::get_if<ValueId>(&subject))
            return std::ranges::any_of(names.readsOf(*value), [&](ReadId read) { return names[read].captured(); });
        if (const auto* node = std::get_if<NodeId>(&subject)) {
            for (std::size_t slot = 0; slot < m_report.model()[*node].inputs.size(); ++slot) {
                if (names[names.input(*node, slot)].captured())
                    return true;
            }
        }
        return false;
    }

    const Report& m_report;
    const SearchQuery& m_query;
    ScopeId m_last;
    std::vector<bool> m_hasRole;
};

} // namespace

QString attributeText(const Model& model, const Attribute& attribute, std::size_t mostItems)
{
    if (!attribute.reference.empty())
        return u'@' + plainText(attribute.reference);
    QStringList parts;
    std::visit(
        [&]<class Items>(const Items& items) {
            if constexpr (!std::is_same_v<Items, std::monostate>) {
                for (const auto& item : items | std::views::take(mostItems))
                    parts.append(ItemText{model}(item));
                if (items.size() > mostItems)
                    parts.append("… " + counted(items.size(), "item"));
            }
        },
        attribute.data);
    return attribute.isList ? u'[' + parts.join(", ") + u']' : parts.join(", ");
}

SearchIndex::SearchIndex(const Structure& structure, const Progress& progress)
{
    const Model& model = structure.model;
    QHash<QString, std::uint32_t> known;
    const auto add = [&](const Subject& subject, ScopeId scope, SearchField field, const QString& text) {
        if (text.isEmpty())
            return;
        auto found = known.constFind(text);
        if (found == known.cend()) {
            found = known.insert(text, m_texts.size());
            m_texts.push_back(text);
        }
        m_entries.push_back({subject, scope, field, *found});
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
    for (const ValueId id : model.values.ids())
        add(id, model[id].scope, SearchField::ValueName, plainText(model[id].name));
    for (const ReadId id : structure.names.reads().ids()) {
        if (const Read& read = structure.names[id]; read.unresolved())
            add(id, read.scope, SearchField::ValueName, plainText(nameRead(model, read)));
    }
}

SearchResult SearchIndex::find(const Report& report, const SearchQuery& query, const Progress& progress) const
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

    const Filter filter(report, query);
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
        if (!found.empty() && found.back().second->subject == entry.subject) {
            if (*match < found.back().first)
                found.back() = {*match, &entry};
        } else if (filter.passes(entry.subject, entry.scope)) {
            found.emplace_back(*match, &entry);
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& hit) { return std::pair(hit.first, hit.second->field); });

    SearchResult result;
    result.hits.reserve(found.size());
    for (const auto& [match, entry] : found)
        result.hits.push_back({entry->subject, entry->scope, entry->field, m_texts[entry->text]});
    return result;
}

} // namespace scopelens
