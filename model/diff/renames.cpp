#include "model/diff/change_log.h"
#include "model/ir/labels.h"
#include "model/support/name_map.h"

namespace scopelens {
namespace {

constexpr std::size_t manyNodes = 2000;

using NamePair = Both<std::string_view>;

void addRename(ChangeLog& log, const Both<Element>& elements, const Text& subject, NamePair names)
{
    const auto [before, after] = names;
    Wording wording{subject + u' ' + quotedName(before) + " is now called " + quotedName(after), "names changed"};
    if (before.empty() || after.empty())
        wording = {subject + (after.empty() ? " lost its name " : " got the name ")
                + quotedName(after.empty() ? before : after),
            after.empty() ? "names were dropped" : "names were given"};
    else if (after.ends_with(before))
        wording.plural = "names got the prefix " + quotedName(after.substr(0, after.size() - before.size()));
    else if (after.starts_with(before))
        wording.plural = "names got a suffix";
    log.add(ChangeKind::Renamed, elements, std::move(wording));
}

class RenameFinder {
public:
    explicit RenameFinder(ChangeLog& log) : m_log(log), m_pairing(log.pairing)
    {
        for (const Side side : bothSides) {
            for (const ValueId value : m_pairing.model(side).values.ids()) {
                if (!m_pairing.values.of(side, value) && m_log.isComputed(side, value))
                    m_lone[side][m_pairing.model(side)[value].name] = true;
            }
        }
    }

    void run()
    {
        for (const Both<ScopeId>& scopes : m_pairing.scopes.all())
            compare(scopes);
        for (const Both<ValueId>& values : m_pairing.values.all()) {
            // A node's outputs count with the node.
            if (!m_pairing.nodes.of(Before, m_pairing.model(Before)[values[Before]].node)
                && !m_log.isComputed(Before, values[Before]) && !m_log.isComputed(After, values[After])
                && isRenamed(values))
                addRename(m_log, {values[Before], values[After]}, "The value", namesOf(values));
        }
        // Every node may have a new name, so each half of them gets a thread.
        const std::vector<Both<NodeId>> pairs = m_pairing.nodes.all();
        ChangeLog second(m_pairing, {});
        forEachIndex(2, pairs.size() > manyNodes, [&](std::size_t half) {
            for (std::size_t index = half * pairs.size() / 2; index < (half + 1) * pairs.size() / 2; ++index)
                compare(half == 0 ? m_log : second, pairs[index]);
        });
        for (; !second.changes.empty(); second.changes.pop_front())
            m_log.changes.push_back(std::move(second.changes.front()));
    }

private:
    template <class IdType> NamePair namesOf(Both<IdType> items) const
    {
        return forBoth([&](Side side) { return std::string_view(m_pairing.model(side)[items[side]].name); });
    }

    /// A node that is put in often takes over a name, and one that is taken out hands its name on.
    bool isRenamed(Both<ValueId> values) const
    {
        const NamePair names = namesOf(values);
        return names[Before] != names[After] && !m_lone[After].find(names[Before])
            && !m_lone[Before].find(names[After]);
    }

    void compare(Both<ScopeId> scopes)
    {
        const Both<Element> elements{scopes[Before], scopes[After]};
        if (m_pairing.model(After)[scopes[After]].kind != ScopeKind::Function) {
            // An .ort file has no place for the names of graphs.
            const bool keepsNames = !m_pairing.model(Before).isOrt() && !m_pairing.model(After).isOrt();
            if (const NamePair names = namesOf(scopes); keepsNames && names[Before] != names[After])
                addRename(m_log, elements, "The graph", names);
            return;
        }
        const auto labels = forBoth([&](Side side) {
            return functionLabel(m_pairing.model(side), m_pairing.model(side)[scopes[side]].function).toStdString();
        });
        if (labels[Before] != labels[After])
            addRename(m_log, elements, "The function", {labels[Before], labels[After]});
    }

    void compare(ChangeLog& log, Both<NodeId> nodes) const
    {
        const Both<Element> elements{nodes[Before], nodes[After]};
        const QString op = m_log.operatorOf(After, nodes[After]);
        for (const Both<ValueId>& outputs : alignedOutputs(m_pairing, nodes)) {
            if (outputs[Before] && outputs[After] && isRenamed(outputs)) {
                addRename(log, elements, op + "'s output", namesOf(outputs));
                return;
            }
        }
        // A tool that makes another operator of a node names it anew.
        if (const NamePair names = namesOf(nodes);
            names[Before] != names[After] && op == m_log.operatorOf(Before, nodes[Before]))
            addRename(log, elements, op, names);
    }

    ChangeLog& m_log;
    const Pairing& m_pairing;
    Both<NameMap<bool>> m_lone; ///< The names of computed values without partners.
};

} // namespace

void findRenames(ChangeLog& log)
{
    RenameFinder(log).run();
}

} // namespace scopelens
