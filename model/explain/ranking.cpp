#include "model/explain/matching.h"

#include "model/analysis/tracing/trace.h"
#include "model/checks/places.h"
#include "model/ir/labels.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// What speaks for a match. Each weighs more than all after it.
struct Evidence {
    bool ofKind = false; ///< It is a finding that causes such messages.
    bool namesTheValue = false;
    bool namesTheCulprit = false;
    bool isTheVeryNode = false;
    int surroundings = 0; ///< How well the nodes around it are those that the message names.
    bool canRun = true;
    bool isFinding = false;
    int suspicion = 0;
    int earliness = 0; ///< Of its name in the message.

    auto operator<=>(const Evidence&) const = default;
};

/// A node that the message speaks of, with those of the model that it may be.
struct Mention {
    QString opType;
    bool named = false;
    std::set<NodeId> nodes;
};

class Ranking {
public:
    Ranking(const Report& report, const RuntimeNames& names, const ErrorMessage& message)
        : m_report(report), m_resolved(*report.resolved), m_model(report.model()), m_names(names), m_message(message),
          m_value(
              message.valueIsSuffix ? longestInitializerEnding(message.value) : names.originalValueName(message.value))
    {
        for (const NodeMention& node : message.nodes) {
            std::vector<NodeId> origins = names.originsOf(node.name);
            for (NodeId& origin :
                node.name.isEmpty() || !names.nodesCalled(node.name).empty() ? std::span<NodeId>() : origins)
                origin = fusedAround(origin, node.opType);
            m_mentions.push_back({node.opType, !node.name.isEmpty(), {origins.begin(), origins.end()}});
        }
        // A message of a known form that names other things is about another model.
        if (m_mentions.empty() && m_value.isEmpty())
            addLooseNames();
        if (m_value.isEmpty() && !m_mentions.empty())
            m_ownValue = valueOfCulprit();
    }

    std::vector<Match> run()
    {
        for (std::size_t index = 0; index < m_report.findings.size(); ++index)
            addFinding(m_report.findings[index], index);
        addPlaces();
        std::ranges::stable_sort(m_scored, std::greater(), &Scored::evidence);
        return transformed(m_scored, &Scored::match);
    }

private:
    struct Scored {
        Match match;
        Evidence evidence;
    };

    /// A fused node may be named after its last part, such as the Relu, and have the operator of its first.
    NodeId fusedAround(NodeId last, const QString& opType) const
    {
        constexpr int mostFused = 4;
        NodeId node = last;
        for (int step = 0; node && step < mostFused; ++step) {
            if (opType.contains(squeezedName(m_model[node].opType)))
                return node;
            const ValueId first = m_resolved.names.operand(node, 0);
            node = first ? m_model[first].node : NodeId();
        }
        return last;
    }

    /// An input, an output or a capture of it that the text names too.
    QString valueOfCulprit() const
    {
        const QStringList named = namesIn(m_message.text, m_names);
        QString found;
        const auto look = [&](ValueId value) {
            const QString name = value ? squeezedName(m_model[value].name) : QString();
            found = named.contains(name) && m_names.nodesCalled(name).empty() ? name : found;
        };
        for (const NodeId node : m_mentions.front().nodes) {
            std::ranges::for_each(m_model[node].outputs, look);
            std::ranges::for_each(neededValues(m_model, m_resolved.names, node), look);
        }
        return found;
    }

    /// The culprit is the first node that is named, or else one that is named later and lies inside it.
    void addLooseNames()
    {
        for (const QString& name : namesIn(m_message.text, m_names)) {
            const std::vector<NodeId> nodes = m_names.valuesCalled(name).empty() || !m_names.nodesCalled(name).empty()
                ? m_names.originsOf(name)
                : std::vector<NodeId>();
            if (nodes.empty()) {
                m_looseValues.append(name);
                continue;
            }
            const auto isInsideCulprit = [&](NodeId node) {
                return std::ranges::any_of(
                    ownersOf(m_model[node].scope), [this](NodeId owner) { return isCulprit(owner); });
            };
            m_mentions.insert(std::ranges::any_of(nodes, isInsideCulprit) ? m_mentions.begin() : m_mentions.end(),
                {{}, true, {nodes.begin(), nodes.end()}});
        }
    }

    void addFinding(const Finding& finding, std::size_t index)
    {
        Evidence evidence{.ofKind = contains(m_message.codes, finding.code, &Code::name),
            .namesTheValue = isValue(finding.place.name),
            .namesTheCulprit = isCulprit(finding.place.node) || isCulprit(m_model[finding.place.scope].owner),
            .isTheVeryNode = isCulprit(finding.place.node),
            .surroundings = surroundingsOf(finding.place),
            .isFinding = true};
        bool isMentioned = mentionsAround(finding.place) > 0;
        for (const Place& place : finding.related) {
            evidence.namesTheCulprit = evidence.namesTheCulprit || isCulprit(place.node);
            evidence.namesTheValue =
                evidence.namesTheValue || (std::holds_alternative<ReadId>(place.element) && isValue(place.name));
            isMentioned = isMentioned || mentionsAround(place) > 0;
        }
        const bool isLoose = !m_looseValues.isEmpty() && m_looseValues.contains(squeezedName(finding.place.name));
        const bool fits = m_value.isEmpty() ? m_mentions.empty() || isMentioned
                                            : evidence.namesTheValue || isValueAtACall(finding.place);
        evidence.ofKind = evidence.ofKind && fits;
        evidence.namesTheValue = evidence.namesTheValue || (isLoose && (evidence.ofKind || m_mentions.empty()));
        // A fault at the very place is the likeliest cause of whatever is said about it.
        const bool isThere = finding.severity != Severity::Note && (evidence.isTheVeryNode || evidence.namesTheValue);
        if (!evidence.ofKind && !isThere) {
            if (!m_message.codes.empty() || !evidence.namesTheCulprit || finding.severity == Severity::Note)
                return;
            evidence = {};
        }
        add({finding.place, index, finding.message.brief()}, evidence);
        if (evidence.ofKind || isThere) {
            m_explained = m_explained || (evidence.ofKind && (evidence.namesTheValue || evidence.namesTheCulprit));
            m_covered.insert(finding.place.node);
        }
    }

    /// Where a finding explains the message, only a namesake in another scope is worth adding.
    void addPlaces()
    {
        const std::size_t findings = m_scored.size();
        for (const NodeId node : m_model.nodes.ids()) {
            if (!m_covered.contains(node)
                && (!m_explained
                    || (isCulprit(node) && m_mentions.front().named && m_mentions.front().nodes.size() > 1)))
                addNode(node);
        }
        if (m_explained || (!m_message.nodes.empty() && m_scored.size() > findings))
            return;
        for (const QString& name : m_value.isEmpty() ? m_looseValues : QStringList{m_value}) {
            for (const ValueId value : m_names.valuesCalled(m_names.originalValueName(name))) {
                add({placeOf(m_resolved, value), {}, traceText(m_resolved, value) + u'.'},
                    {.surroundings = m_scored.size() > findings && !m_mentions.empty() ? INT_MIN : 0,
                        .earliness = -static_cast<int>(m_looseValues.indexOf(name))});
            }
        }
    }

    void addNode(NodeId id)
    {
        const Node& node = m_model[id];
        const auto mention =
            std::ranges::find_if(m_mentions, [&](const Mention& candidate) { return isMeant(id, candidate); });
        const bool isTheOperator = contains(m_message.codes, &code::unknownFunction) && isValue(node.opType);
        if (mention == m_mentions.end() && !isTheOperator)
            return;
        const bool sameOperator = mention != m_mentions.end() && mention->opType.startsWith(squeezedName(node.opType));
        Evidence evidence{.namesTheCulprit = isCulprit(id),
            .isTheVeryNode = isCulprit(id),
            .surroundings = surroundingsOf(placeOf(m_resolved, id)),
            .suspicion = isCulprit(id) ? suspicionOf(m_report, id, m_message) : 0,
            .earliness = 2 * static_cast<int>(m_mentions.begin() - mention) + (sameOperator ? 1 : 0)};
        const auto output =
            std::ranges::find_if(node.outputs, [&](ValueId value) { return value && isValue(m_model[value].name); });
        if (output != node.outputs.end() && !m_ownValue.isEmpty()) {
            evidence.namesTheValue = true;
            add({placeOf(m_resolved, *output), {}, traceText(m_resolved, *output) + u'.'}, evidence);
        } else if (const ReadId read = namedReadOf(id)) {
            evidence.namesTheValue = evidence.namesTheCulprit;
            add({placeOf(m_resolved, read), {},
                    QStringLiteral("The message names %1. There, %2.")
                        .arg(readerText(m_model, m_resolved.names[read]).plain(), traceText(m_resolved, read))},
                evidence);
        } else if (isTheOperator || mention->named || (isCulprit(id) && m_value.isEmpty())) {
            add({placeOf(m_resolved, id), {},
                    QStringLiteral("The message names %1 in %2.")
                        .arg(nodeText(m_model, id), briefScopeLabel(m_model, node.scope))},
                evidence);
        }
    }

    /// Of the node, or for a value that only the text names, of its bodies.
    ReadId namedReadOf(NodeId id) const
    {
        const Node& node = m_model[id];
        if (const auto* input = findIf(node.inputs, [&](std::string_view name) { return isValue(name); }))
            return m_resolved.names.input(id, input - node.inputs.data());
        for (const ScopeId body : m_ownValue.isEmpty() ? std::span<const ScopeId>() : node.bodies) {
            for (const ValueId value : m_resolved.names.captures(body)) {
                if (isValue(m_model[value].name))
                    return m_resolved.names.firstReadWithin(body, value);
            }
        }
        return {};
    }

    QString longestInitializerEnding(const QString& text) const
    {
        QString longest;
        for (const Value& value : m_model.values) {
            if (const QString key = value.tensor ? squeezedName(value.name) : QString();
                key.size() > longest.size() && text.endsWith(key))
                longest = key;
        }
        return longest.isEmpty() ? text : longest;
    }

    bool isValue(std::string_view name) const
    {
        const QString& named = m_value.isEmpty() ? m_ownValue : m_value;
        return !named.isEmpty() && squeezedName(name) == named;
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

    bool isMeant(NodeId id, const Mention& mention) const
    {
        if (mention.named)
            return mention.nodes.contains(id);
        return m_model[id].name.empty() && mention.opType.startsWith(squeezedName(m_model[id].opType));
    }

    bool isCulprit(NodeId node) const { return node && !m_mentions.empty() && isMeant(node, m_mentions.front()); }

    /// From the inside out.
    std::vector<NodeId> ownersOf(ScopeId scope) const
    {
        std::vector<NodeId> owners;
        for (; scope && m_model[scope].owner; scope = m_model[scope].parent)
            owners.push_back(m_model[scope].owner);
        return owners;
    }

    /// How many of the mentioned nodes are at the place, around it, or call the function that it lies in. Each node
    /// serves once, so that a chain of owners without names tells how deep the place is.
    int mentionsAround(const Place& place) const
    {
        if (m_mentions.empty())
            return 0;
        std::vector<NodeId> around = ownersOf(place.scope);
        if (place.node)
            around.insert(around.begin(), place.node);
        if (const FunctionId function = m_model[place.scope].function)
            extend(around, m_model[function].calls);
        return static_cast<int>(std::ranges::count_if(m_mentions, [&](const Mention& mention) {
            const auto found = std::ranges::find_if(around, [&](NodeId node) { return isMeant(node, mention); });
            if (found == around.end())
                return false;
            around.erase(found);
            return true;
        }));
    }

    /// Of two places that have all the mentioned nodes around them, the one without further owners fits better.
    int surroundingsOf(const Place& place) const
    {
        const int mentioned = mentionsAround(place);
        return mentioned == 0 || m_message.nodes.empty()
            ? 0
            : 2 * mentioned + (m_model[place.scope].depth < mentioned ? 1 : 0);
    }

    void add(Match match, Evidence evidence)
    {
        evidence.canRun = match.finding || m_report.inference.isReachable(match.place.scope);
        m_scored.push_back({std::move(match), evidence});
    }

    const Report& m_report;
    const ResolvedModel& m_resolved;
    const Model& m_model;
    const RuntimeNames& m_names;
    const ErrorMessage& m_message;
    QString m_value;
    QString m_ownValue;              ///< Without the other, one of the culprit's.
    std::vector<Mention> m_mentions; ///< The culprit first.
    QStringList m_looseValues;
    bool m_explained = false;
    std::set<NodeId> m_covered; ///< Findings stand for these.
    std::vector<Scored> m_scored;
};

} // namespace

std::vector<Match> rankMatches(const Report& report, const RuntimeNames& names, const ErrorMessage& message)
{
    return Ranking(report, names, message).run();
}

} // namespace scopelens
