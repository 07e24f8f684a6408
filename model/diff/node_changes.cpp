#include "model/diff/attribute_digests.h"
#include "model/diff/change.h"
#include "model/diff/change_log.h"
#include "model/ir/attribute_text.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

class NodeComparer {
public:
    explicit NodeComparer(ChangeLog& log)
        : m_log(log), m_pairing(log.pairing),
          m_defaults{AttributeDefaults(m_pairing.model(Before)), AttributeDefaults(m_pairing.model(After))}
    {}

    void run()
    {
        for (const Both<NodeId>& nodes : m_pairing.nodes.all()) {
            if (!isStoredByNode(m_pairing.model(Before), node(Before, nodes[Before])))
                compare(nodes);
        }
        for (const Side side : bothSides) {
            for (const NodeId id : m_pairing.model(side).nodes.ids()) {
                if (!m_pairing.nodes.of(side, id) && m_log.regionOf(side, id) && !m_pairing.replacementOf(side, id)
                    && node(side, id).bodies.empty() && !isStoredByNode(m_pairing.model(side), node(side, id)))
                    addLone(side, id);
            }
        }
        for (const Replacement& replacement : m_pairing.replacements)
            addReplacement(replacement);
    }

private:
    const Node& node(Side side, NodeId id) const { return m_pairing.model(side)[id]; }

    void addLone(Side side, NodeId id)
    {
        const Text verb = side == Before ? "removed" : "added";
        const ScopeId scope = node(side, id).scope;
        m_log.add(side == Before ? ChangeKind::NodeRemoved : ChangeKind::NodeAdded, side, id,
            {m_log.nameOf(side, id) + " was " + verb,
                "nodes were " + verb + (scope == Model::main ? " in main" : " in inner scopes"),
                {m_log.operatorOf(side, id)}});
    }

    bool runTheSame(Both<NodeId> ids) const
    {
        const Node& before = node(Before, ids[Before]);
        const Node& after = node(After, ids[After]);
        if (before.callee && after.callee)
            return m_pairing.scopes.of(Before, m_pairing.model(Before)[before.callee].body)
                == m_pairing.model(After)[after.callee].body;
        return before.domain == after.domain && before.opType == after.opType && before.overload == after.overload;
    }

    void compare(Both<NodeId> ids)
    {
        const Both<Element> elements{ids[Before], ids[After]};
        if (m_log.regionOf(Before, ids[Before]) != m_log.regionOf(After, ids[After]))
            m_log.add(ChangeKind::NodeMoved, elements,
                {m_log.nameOf(After, ids[After]) + " moved from "
                        + m_log.nameOf(Before, node(Before, ids[Before]).scope) + " to "
                        + m_log.nameOf(After, node(After, ids[After]).scope),
                    "nodes moved to other scopes", {m_log.operatorOf(After, ids[After])}});
        if (!runTheSame(ids)) {
            const bool sameType = node(Before, ids[Before]).opType == node(After, ids[After]).opType;
            const auto ops = forBoth([&](Side side) {
                const Node& each = node(side, ids[side]);
                return sameType ? functionLabel(each.domain, each.opType, each.overload) : plainText(each.opType);
            });
            m_log.add(ChangeKind::NodeChanged, elements,
                {m_log.nameOf(Before, ids[Before]) + " became " + ops[After],
                    "nodes went from " + ops[Before] + " to " + ops[After]});
            return;
        }
        Texts phrases;
        Texts subjects;
        compareAttributes(ids, phrases, subjects);
        if (const Text outputs = outputsPhrase(ids); !outputs.isEmpty()) {
            phrases.append(outputs);
            subjects.append("outputs");
        }
        if (std::ranges::any_of(node(Before, ids[Before]).bodies, [&](ScopeId body) {
                const ScopeId partner = m_pairing.scopes.of(Before, body);
                return partner
                    && scopeTitle(m_pairing.model(Before), body) != scopeTitle(m_pairing.model(After), partner);
            })) {
            phrases.append("its branches are swapped");
            subjects.append("branches");
        }
        if (!phrases.isEmpty())
            m_log.add(ChangeKind::NodeChanged, elements,
                {m_log.nameOf(After, ids[After]) + ": " + phrases.join("; "),
                    m_log.operatorOf(After, ids[After]) + " nodes differ in " + subjects.join(", "),
                    {phrases.join("; ").plain()}});
    }

    /// Such as "0, 2". A blank slot at the end counts only for a call, or where the number of outputs is open.
    Text usedOutputs(Side side, NodeId id, bool countsBlanks) const
    {
        QStringList used;
        for (const ValueId output : node(side, id).results())
            used.append(QString::number(m_pairing.model(side)[output].slot));
        return used.join(", ") + (countsBlanks ? " of " + grouped(node(side, id).outputs.size()) : Text());
    }

    /// Empty where the two give the same outputs.
    Text outputsPhrase(Both<NodeId> ids) const
    {
        const auto outputs = forBoth([&](Side side) { return node(side, ids[side]).outputs; });
        const auto isGiven = &ValueId::operator bool;
        if (std::ranges::equal(outputs[Before], outputs[After], {}, isGiven, isGiven))
            return {};
        const bool resized = outputs[Before].size() != outputs[After].size();
        // The bodies tell of an owner's new outputs.
        if (resized && !node(After, ids[After]).bodies.empty())
            return {};
        if (const auto counts = forBoth([&](Side side) { return std::ranges::count_if(outputs[side], isGiven); });
            counts[Before] != counts[After])
            return Text("outputs %1 → %2").arg(grouped(counts[Before]), grouped(counts[After]));
        const auto schema = findSchema(m_pairing.model(After), ids[After]);
        const bool isOpen =
            resized && (node(After, ids[After]).callee || (schema && schema->output(schema->outputs.size())));
        const auto used = forBoth([&](Side side) { return usedOutputs(side, ids[side], isOpen); });
        return used[Before] == used[After] ? Text() : "output slots " + used[Before] + " → " + used[After];
    }

    Text textOf(Side side, NodeId id, const Attribute* attribute) const
    {
        constexpr std::size_t mostItems = 6;
        if (!attribute)
            return Text("not set");
        const Text type = elementTypeText(node(side, id), *attribute);
        return type.isEmpty() ? attributeText(m_pairing.model(side), *attribute, mostItems) : type;
    }

    void compareAttributes(Both<NodeId> ids, Texts& phrases, Texts& subjects)
    {
        for (const Side side : bothSides) {
            for (const Attribute& own : node(side, ids[side]).attributes) {
                const auto attributes = forBoth([&](Side each) { return node(each, ids[each]).attribute(own.name); });
                const bool shared = attributes[opposite(side)] != nullptr;
                if (shared && side == After)
                    continue;
                const auto counts = forBoth([&](Side each) {
                    return std::ranges::count(node(each, ids[each]).attributes, own.name, &Attribute::name);
                });
                // A graph that comes or goes is told of as a scope.
                if (shared ? counts[Before] == counts[After] && m_log.areEqual(attributes)
                           : own.first<ScopeId>() || m_defaults[side].isDefault(ids[side], own))
                    continue;
                const auto texts = forBoth([&](Side each) { return textOf(each, ids[each], attributes[each]); });
                subjects.append(Text::name(own.name));
                phrases.append(plainText(own.name)
                    + (texts[Before] == texts[After] ? Text(" differs") : u' ' + texts[Before] + " → " + texts[After]));
            }
        }
    }

    Wording wordingOf(const Replacement& replacement) const
    {
        constexpr qsizetype width = 48;
        const auto operators = forBoth([&](Side side) {
            return transformed<QStringList>(
                replacement.nodes[side], [&](NodeId id) { return m_log.operatorOf(side, id); });
        });
        const auto described = forBoth([&](Side side) {
            const Text list = tallyText(operators[side], width);
            return operators[side].size() == 1 ? list : counted(operators[side].size(), "node") + " (" + list + u')';
        });
        const Text result = m_log.nameOf(After, replacement.result[After]);
        if (operators[After].isEmpty())
            return {result + " is now stored; it was computed by " + described[Before],
                "computed values are now stored, in place of", operators[Before]};
        if (operators[Before].isEmpty())
            return {result + " was stored, and is now computed by " + described[After],
                "stored values are now computed, by", operators[After]};
        const Text sentence = described[Before] + " became " + described[After];
        return {sentence + ", making " + result, "times, " + sentence};
    }

    void addReplacement(const Replacement& replacement)
    {
        const auto main = [&](Side side) {
            return replacement.nodes[side].empty() ? Element(replacement.result[side])
                                                   : Element(replacement.nodes[side].back());
        };
        Change& change = m_log.add(ChangeKind::NodesReplaced, forBoth(main), wordingOf(replacement));
        for (const Side side : bothSides) {
            for (const NodeId id : replacement.nodes[side] | std::views::reverse | std::views::drop(1))
                change.elements[side].emplace_back(id);
        }
    }

    ChangeLog& m_log;
    const Pairing& m_pairing;
    Both<AttributeDefaults> m_defaults;
};

} // namespace

void findNodeChanges(ChangeLog& log)
{
    NodeComparer(log).run();
}

} // namespace scopelens
