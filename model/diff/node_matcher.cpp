// Graph matching by anchoring and propagation, as binary differs do it. A key is a hash of what a node is or where it
// stands. A region is a scope of each model whose free nodes, those without a partner yet, may pair with each other.
// 1. Pair the nodes whose key is unique on both sides of a region: the anchors.
// 2. Each pair pairs its values, opens regions for its bodies, and so gives its neighbours new keys.
// 3. Where no sure key is left, take one guess by a weaker one, and go back to step 1.
#include "model/diff/matchers.h"

#include "model/diff/buckets.h"
#include "model/diff/node_keys.h"

#include <deque>
#include <unordered_set>

namespace scopelens {
namespace {

/// Where a rule looks for two nodes with one key.
enum class Among : std::uint8_t {
    Region,           ///< All free nodes of a region.
    RegionAndReaders, ///< Those, and again the readers of each value once it is paired.
    SlotReaders,      ///< The nodes that read a paired value in one slot.
    Sources,          ///< The two nodes that partners read in one slot.
    NearSources,      ///< Those, or one of them and a node shortly before the other.
    Branches, ///< The branches of free Ifs against the other model's region, to fold the one that has most keys.
};

/// What it does where several nodes share the key.
enum class Ties : std::uint8_t { Leave, Break, BreakIfEven };

struct Rule {
    Among among;
    NodeKeys::Key key;
    Ties ties = Ties::Leave;
};

/// The surest first. A rule runs only while no rule above it has anything left to look at, so one guess is followed by
/// all that is sure after it. Each looks at each region, value and source once, which keeps the whole linear.
constexpr auto matchingRules = std::to_array<Rule>({
    {Among::Region, &NodeKeys::nameAndAbove},
    {Among::Region, &NodeKeys::nameAndBelow},
    {Among::Region, &NodeKeys::aboveAndBelow},
    {Among::Region, &NodeKeys::aboveWithoutRepeat<Before>},
    {Among::Region, &NodeKeys::aboveWithoutRepeat<After>},
    {Among::Region, &NodeKeys::readersOfTwinless<Before>},
    {Among::Region, &NodeKeys::readersOfTwinless<After>},
    {Among::Sources, &NodeKeys::above},
    {Among::Region, &NodeKeys::above},
    {Among::RegionAndReaders, &NodeKeys::labelAndInputs},
    {Among::Region, &NodeKeys::labelAndReaders},
    {Among::Region, &NodeKeys::trustedNodeName},
    {Among::Region, &NodeKeys::trustedOutputName},
    {Among::Branches, &NodeKeys::trustedNodeName},
    {Among::Branches, &NodeKeys::above},
    {Among::RegionAndReaders, &NodeKeys::labelInputsAndBelow, Ties::Break},
    {Among::RegionAndReaders, &NodeKeys::inputsAndBelow},
    {Among::Region, &NodeKeys::labelAndWeights},
    {Among::Sources, &NodeKeys::label},
    {Among::Sources, &NodeKeys::operands},
    {Among::Region, &NodeKeys::bodies},
    {Among::SlotReaders, &NodeKeys::label},
    {Among::Region, &NodeKeys::labelAndBelow},
    {Among::RegionAndReaders, &NodeKeys::labelAndInputs, Ties::Break},
    {Among::NearSources, &NodeKeys::op},
    {Among::SlotReaders, &NodeKeys::op},
    {Among::Region, &NodeKeys::outputName},
    {Among::Branches, &NodeKeys::label},
    {Among::Region, &NodeKeys::label, Ties::BreakIfEven},
});

class NodeMatcher {
public:
    NodeMatcher(Pairing& pairing, const Both<Signatures>& signatures, const Progress& progress)
        : m_pairing(pairing), m_signatures(signatures), m_progress(progress), m_matching(pairing, signatures),
          m_keys(m_matching)
    {}

    void run(const IdMap* known)
    {
        if (known)
            m_matching.pairKnown(*known);
        applyRules();
        pairUncalledFunctions();
        applyRules();
        for (const NodeKeys::Key key : {&NodeKeys::trustedOutputName, &NodeKeys::above}) {
            pairMovedNodes(key);
            applyRules();
        }
    }

private:
    using Bucket = Buckets<NodeId>::Bucket;

    /// How far a rule has come.
    struct Cursor {
        std::size_t region = 0;
        std::size_t value = 0;
        std::size_t source = 0;
        std::deque<Bucket> ties; ///< Each with its next nodes last.
    };

    void applyRules()
    {
        for (std::size_t rule = 0; rule < matchingRules.size();) {
            m_progress.checkpoint();
            const std::size_t known = m_matching.pairsMade() + m_matching.regions().size();
            if (!step(matchingRules[rule], m_cursors[rule]))
                ++rule;
            else if (known != m_matching.pairsMade() + m_matching.regions().size())
                rule = 0;
        }
    }

    /// Returns false where the rule has nothing left to look at.
    bool step(const Rule& rule, Cursor& cursor)
    {
        const auto isAmong = [&](auto... kinds) { return ((rule.among == kinds) || ...); };
        if (!cursor.ties.empty())
            breakTie(rule, cursor.ties);
        else if (isAmong(Among::Region, Among::RegionAndReaders) && cursor.region < m_matching.regions().size())
            searchRegion(rule, cursor, m_matching.regions()[cursor.region++]);
        else if (isAmong(Among::Branches) && cursor.region < m_matching.regions().size())
            foldBranches(rule, m_matching.regions()[cursor.region++]);
        else if (isAmong(Among::RegionAndReaders, Among::SlotReaders) && cursor.value < m_matching.values().size())
            searchReaders(rule, cursor, m_matching.values()[cursor.value++]);
        else if (isAmong(Among::Sources, Among::NearSources) && cursor.source < m_matching.sources().size())
            searchSources(rule, m_matching.sources()[cursor.source++]);
        else
            return false;
        return true;
    }

    Digest keyInRegion(const Rule& rule, Side side, NodeId node, int slot = 0)
    {
        const ScopeId region = m_matching.regionOf(side, node);
        const Digest key = region ? (m_keys.*rule.key)(side, node) : 0;
        return key == 0 ? 0 : digestOf(key, region.index(), slot);
    }

    void searchRegion(const Rule& rule, Cursor& cursor, ScopeId region)
    {
        if (m_matching.freeNodes(Before, region).empty() || m_matching.freeNodes(After, region).empty())
            return;
        Buckets<NodeId> buckets;
        for (const Side side : bothSides) {
            for (const NodeId node : m_matching.freeNodes(side, region))
                buckets.add(keyInRegion(rule, side, node), side, node);
        }
        settle(rule, cursor, buckets);
    }

    void searchReaders(const Rule& rule, Cursor& cursor, Both<ValueId> values)
    {
        Buckets<NodeId> buckets;
        for (const Side side : bothSides) {
            const std::vector<ReadId> reads = m_matching.freeReads(side, values[side]);
            if (reads.empty())
                return;
            for (const ReadId id : reads) {
                const Read& read = m_pairing.names(side)[id];
                const int slot = rule.among == Among::SlotReaders ? read.slot : 0;
                buckets.add(keyInRegion(rule, side, read.node, slot), side, read.node);
            }
        }
        settle(rule, cursor, buckets);
    }

    void settle(const Rule& rule, Cursor& cursor, Buckets<NodeId>& buckets)
    {
        if (rule.ties == Ties::Leave) {
            buckets.forEachUnique([&](Both<NodeId> nodes) { m_matching.pair(nodes); });
            return;
        }
        buckets.forEachShared([&](const Bucket& bucket) {
            if (rule.ties == Ties::BreakIfEven && bucket[Before].size() != bucket[After].size())
                return;
            Bucket& tied = cursor.ties.emplace_back(bucket);
            for (const Side side : bothSides)
                std::ranges::sort(tied[side], std::greater(),
                    [&](NodeId node) { return std::pair(m_matching.signature(side, node).level, node); });
        });
    }

    /// One pair at a time, since it may decide the others.
    void breakTie(const Rule& rule, std::deque<Bucket>& ties)
    {
        Both<NodeId> nodes;
        for (const Side side : bothSides) {
            for (auto& left = ties.front()[side]; !left.empty() && !nodes[side]; left.pop_back()) {
                if (m_matching.isFree(side, left.back()))
                    nodes[side] = left.back();
            }
        }
        if (!nodes[Before] || !nodes[After])
            ties.pop_front();
        else if (rule.ties == Ties::Break || !readOtherValues(nodes))
            m_matching.pair(nodes);
    }

    bool readOtherValues(Both<NodeId> nodes) const
    {
        return std::ranges::any_of(alignedInputs(m_pairing, nodes), [&](Both<ReadId> reads) {
            const auto values = forBoth([&](Side side) { return m_pairing.valueRead(side, reads[side]); });
            const ValueId partner = m_pairing.values.of(Before, values[Before]);
            return partner && partner != values[After] && m_pairing.values.of(After, values[After]);
        });
    }

    void searchSources(const Rule& rule, Both<ValueId> values)
    {
        if (m_pairing.values.of(Before, values[Before]))
            return;
        const auto tryPair = [&](Both<ValueId> made) {
            const auto keys = forBoth([&](Side side) -> Digest {
                const Value* value = made[side] ? &m_pairing.model(side)[made[side]] : nullptr;
                return value && m_matching.isFree(side, value->node) ? keyInRegion(rule, side, value->node, value->slot)
                                                                     : 0;
            });
            if (keys[Before] != 0 && keys[Before] == keys[After])
                m_matching.pair(forBoth([&](Side side) { return m_pairing.model(side)[made[side]].node; }));
        };
        tryPair(values);
        if (rule.among != Among::NearSources)
            return;
        constexpr int mostSkipped = 2;
        for (const Side side : bothSides) {
            Both<ValueId> earlier = values;
            for (int skipped = 0; skipped < mostSkipped && earlier[side]; ++skipped) {
                const NodeId node = m_pairing.model(side)[earlier[side]].node;
                if (!m_matching.isFree(side, node) || inputCount(m_matching.node(side, node)) != 1)
                    break;
                earlier[side] = m_pairing.valueRead(side, m_pairing.names(side).input(node, 0));
                tryPair(earlier);
            }
        }
    }

    void foldBranches(const Rule& rule, ScopeId region)
    {
        Both<std::vector<NodeId>> ifs;
        Both<std::size_t> scopes{};
        for (const Side side : bothSides) {
            for (const NodeId node : m_matching.freeNodes(side, region)) {
                if (!m_matching.node(side, node).is("If"))
                    continue;
                ifs[side].push_back(node);
                for (const ScopeId body : m_matching.node(side, node).bodies)
                    scopes[side] += scopesWithin(m_pairing.model(side), body).size();
            }
        }
        if (scopes[Before] == scopes[After])
            return;
        const Side side = scopes[Before] > scopes[After] ? Before : After;
        std::unordered_set<Digest> wanted;
        std::unordered_set<Digest> wantedExactly;
        for (const NodeId node : m_matching.freeNodes(opposite(side), region)) {
            wanted.insert((m_keys.*rule.key)(opposite(side), node));
            wantedExactly.insert(m_keys.above(opposite(side), node));
        }
        wanted.erase(0);

        const Model& model = m_pairing.model(side);
        bool folded = false;
        for (const NodeId owner : ifs[side]) {
            ScopeId best;
            std::size_t bestScore = 0;
            for (const ScopeId branch : model[owner].bodies) {
                std::size_t score = 0;
                for (const ScopeId scope : scopesWithin(model, branch)) {
                    for (const NodeId node : model[scope].nodes) {
                        // Branches often share their names; then the nodes that compute the same decide.
                        if (m_matching.isFree(side, node) && wanted.contains((m_keys.*rule.key)(side, node)))
                            score += 1 + wantedExactly.count(m_keys.above(side, node));
                    }
                }
                if (score > bestScore)
                    std::tie(best, bestScore) = std::pair(branch, score);
            }
            if (best)
                m_matching.fold(side, best);
            folded = folded || best;
        }
        if (folded)
            m_matching.revisit(region);
    }

    void pairUncalledFunctions()
    {
        Buckets<ScopeId> buckets;
        for (const Side side : bothSides) {
            for (const Function& function : m_pairing.model(side).functions) {
                if (!m_pairing.scopes.of(side, function.body))
                    buckets.add(digestOf(m_signatures[side].contents[function.body]), side, function.body);
            }
        }
        buckets.forEachShared([&](const Buckets<ScopeId>::Bucket& bodies) {
            for (std::size_t index = 0; index < std::min(bodies[Before].size(), bodies[After].size()); ++index)
                m_matching.pairScopes({bodies[Before][index], bodies[After][index]});
        });
    }

    /// Within main, or within one function.
    void pairMovedNodes(NodeKeys::Key key)
    {
        Buckets<NodeId> buckets;
        for (const Side side : bothSides) {
            const Model& model = m_pairing.model(side);
            for (const NodeId node : model.nodes.ids()) {
                const ScopeId root =
                    m_matching.isFree(side, node) ? rootRegion(m_pairing, side, model[node].scope) : ScopeId();
                if (const Digest own = root ? (m_keys.*key)(side, node) : 0)
                    buckets.add(digestOf(own, root.index()), side, node);
            }
        }
        buckets.forEachUnique([&](Both<NodeId> nodes) { m_matching.pair(nodes); });
    }

    const Pairing& m_pairing;
    const Both<Signatures>& m_signatures;
    const Progress& m_progress;
    NodeMatching m_matching;
    NodeKeys m_keys;
    std::array<Cursor, matchingRules.size()> m_cursors;
};

} // namespace

void matchNodes(Pairing& pairing, const Both<Signatures>& signatures, const IdMap* known, const Progress& progress)
{
    NodeMatcher(pairing, signatures, progress).run(known);
}

} // namespace scopelens
