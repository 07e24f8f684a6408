#include "model/checks/explain.h"

#include "model/analysis/trace.h"
#include "model/checks/error_message.h"
#include "model/checks/places.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

constexpr std::size_t mostMatches = 20;

// What speaks for a match. Each weighs more than all below it.
constexpr int namesTheValue = 64;
constexpr int namesTheCulprit = 32;
constexpr int hasTheKind = 16;
constexpr int isTheVeryNode = 8;
constexpr int mostForSurroundings = 7;

QString keyOf(std::string_view name)
{
    return squeezed(QString::fromUtf8(name.data(), std::ssize(name)));
}

/// Ranks the findings and the places of a model against one message.
class Ranking {
public:
    Ranking(const ResolvedModel& resolved, const ErrorMessage& message)
        : m_resolved(resolved), m_model(resolved.model), m_message(message), m_value(message.value)
    {
        if (message.valueIsSuffix)
            m_value = longestInitializerEnding(message.value);
    }

    void addFinding(const Finding& finding, std::size_t index)
    {
        const bool ofKind = std::ranges::count(m_message.codes, finding.code, &Code::name) > 0;
        bool atCulprit = isCulprit(finding.place.node);
        const int directness = atCulprit ? isTheVeryNode : 0;
        int surroundings = surroundingsOf(finding.place);
        bool atValue = isValue(finding.place.name);
        for (const Place& place : finding.related) {
            atCulprit = atCulprit || isCulprit(place.node);
            atValue = atValue || (std::holds_alternative<ReadId>(place.element) && isValue(place.name));
            surroundings = std::max(surroundings, surroundingsOf(place));
        }
        atCulprit = atCulprit || isCulprit(m_model[finding.place.scope].owner);

        const bool fits =
            m_value.isEmpty() ? m_message.nodes.empty() || surroundings > 0 : atValue || isValueAtACall(finding.place);
        if (ofKind && fits) {
            add({finding.place, index, finding.message},
                (atValue ? namesTheValue : 0) + (atCulprit ? namesTheCulprit : 0) + hasTheKind + directness
                    + surroundings);
            m_explained = m_explained || atValue || atCulprit;
        } else if (m_message.codes.empty() && atCulprit && finding.severity != Severity::Note) {
            add({finding.place, index, finding.message}, surroundings);
        }
    }

    /// Call this after the findings: a place stands alone only where none of them explains the message.
    void addPlaces()
    {
        if (m_explained)
            return;
        for (const NodeId node : m_model.nodes.ids())
            addNode(node);
        if (!m_message.nodes.empty() && !m_scored.empty())
            return;
        for (const ValueId value : m_model.values.ids()) {
            const std::string_view name = m_model[value].name;
            if (isValue(name) || isQuoted(name))
                add({placeOf(m_resolved, value), {}, traceText(m_resolved, value) + u'.'}, 0);
        }
    }

    std::vector<Match> bestFirst()
    {
        std::ranges::stable_sort(m_scored, std::greater(), &Scored::score);
        std::vector<Match> matches;
        matches.reserve(m_scored.size());
        for (Scored& scored : m_scored)
            matches.push_back(std::move(scored.match));
        return matches;
    }

private:
    struct Scored {
        Match match;
        int score;
    };

    QString longestInitializerEnding(const QString& text) const
    {
        QString longest;
        for (const Value& value : m_model.values) {
            if (const QString key = value.tensor ? keyOf(value.name) : QString();
                key.size() > longest.size() && text.endsWith(key))
                longest = key;
        }
        return longest.isEmpty() ? text : longest;
    }

    bool isValue(std::string_view name) const { return !m_value.isEmpty() && keyOf(name) == m_value; }
    bool isQuoted(std::string_view name) const
    {
        return !m_message.quoted.isEmpty() && !name.empty() && m_message.quoted.contains(keyOf(name));
    }

    /// A fault inside a function can be reported under the caller's name for the value.
    bool isValueAtACall(const Place& place) const
    {
        const FunctionId function = m_model[place.scope].function;
        return function && std::ranges::any_of(m_model[function].calls, [&](NodeId call) {
            return std::ranges::any_of(m_model[call].inputs, [&](std::string_view name) { return isValue(name); })
                || std::ranges::any_of(
                    m_model[call].outputs, [&](ValueId value) { return value && isValue(m_model[value].name); });
        });
    }

    bool isMentioned(NodeId id, const NodeMention& mention) const
    {
        const Node& node = m_model[id];
        if (mention.name.isEmpty())
            return node.name.empty() && mention.opType.startsWith(keyOf(node.opType));
        return keyOf(node.name) == mention.name;
    }

    bool isCulprit(NodeId node) const
    {
        return node && !m_message.nodes.empty() && isMentioned(node, m_message.nodes.front());
    }

    /// How many of the mentioned nodes are at the place, around it, or call the function that it lies in.
    int surroundingsOf(const Place& place) const
    {
        if (m_message.nodes.empty())
            return 0;
        std::vector<NodeId> around{place.node};
        for (ScopeId scope = place.scope; scope; scope = m_model[scope].parent)
            around.push_back(m_model[scope].owner);
        if (const FunctionId function = m_model[place.scope].function)
            around.insert(around.end(), m_model[function].calls.begin(), m_model[function].calls.end());
        const auto count = std::ranges::count_if(m_message.nodes, [&](const NodeMention& mention) {
            return std::ranges::any_of(around, [&](NodeId node) { return node && isMentioned(node, mention); });
        });
        return std::min(static_cast<int>(count), mostForSurroundings);
    }

    void addNode(NodeId id)
    {
        const Node& node = m_model[id];
        const auto mention = std::ranges::find_if(
            m_message.nodes, [&](const NodeMention& candidate) { return isMentioned(id, candidate); });
        const bool isTheOperator =
            std::ranges::count(m_message.codes, &code::unknownFunction) > 0 && isValue(node.opType);
        if (mention == m_message.nodes.end() && !isQuoted(node.name) && !isTheOperator)
            return;
        const auto input = std::ranges::find_if(node.inputs, [&](std::string_view name) { return isValue(name); });
        const int score = (isCulprit(id) ? namesTheCulprit : 0) + surroundingsOf(placeOf(m_resolved, id));
        if (input != node.inputs.end()) {
            const ReadId read = m_resolved.names.input(id, input - node.inputs.begin());
            add({placeOf(m_resolved, read), {},
                    QStringLiteral("The message names %1. There, %2.")
                        .arg(readerText(m_model, m_resolved.names[read]), traceText(m_resolved, read))},
                score + isTheVeryNode);
        } else if (!node.name.empty() || isTheOperator || (isCulprit(id) && m_value.isEmpty())) {
            const bool sameOperator =
                mention != m_message.nodes.end() && mention->opType.startsWith(keyOf(node.opType));
            add({placeOf(m_resolved, id), {},
                    QStringLiteral("The message names %1 in %2.")
                        .arg(nodeText(m_model, id), scopeLabel(m_model, node.scope))},
                score + (sameOperator ? 1 : 0));
        }
    }

    void add(Match match, int score) { m_scored.push_back({std::move(match), score}); }

    const ResolvedModel& m_resolved;
    const Model& m_model;
    const ErrorMessage& m_message;
    QString m_value;
    bool m_explained = false;
    std::vector<Scored> m_scored;
};

} // namespace

std::vector<Match> explain(const ResolvedModel& resolved, std::span<const Finding> findings, std::string_view message)
{
    std::vector<Match> matches;
    std::set<std::pair<Element, std::optional<std::size_t>>> seen;
    for (const ErrorMessage& parsed : parseErrorMessages(message)) {
        Ranking ranking(resolved, parsed);
        for (std::size_t index = 0; index < findings.size(); ++index)
            ranking.addFinding(findings[index], index);
        ranking.addPlaces();
        for (Match& match : ranking.bestFirst()) {
            if (seen.emplace(match.place.element, match.finding).second)
                matches.push_back(std::move(match));
            if (matches.size() == mostMatches)
                return matches;
        }
    }
    return matches;
}

} // namespace scopelens
