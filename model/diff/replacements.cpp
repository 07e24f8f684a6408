#include "model/diff/matchers.h"

namespace scopelens {
namespace {

class ReplacementFinder {
public:
    ReplacementFinder(const Pairing& pairing, const Both<Signatures>& signatures)
        : m_pairing(pairing), m_signatures(signatures),
          m_regions(
              forBoth([&](Side side) { return Table<NodeId, std::size_t>(pairing.model(side).nodes.size(), none); }))
    {}

    std::vector<Replacement> run()
    {
        for (const Both<ValueId>& values : m_pairing.values.all())
            startAt(values);
        for (const Side side : bothSides) {
            for (const NodeId node : m_signatures[side].order | std::views::reverse) {
                if (isLoose(side, node) && m_regions[side][node] == none)
                    m_regions[side][node] = regionServedBy(side, node);
            }
        }
        for (const Side side : bothSides) {
            for (const NodeId node : m_signatures[side].order) {
                if (m_regions[side][node] != none)
                    m_found[rootOf(m_regions[side][node])].nodes[side].push_back(node);
            }
        }
        std::erase_if(
            m_found, [](const Replacement& each) { return each.nodes[Before].empty() && each.nodes[After].empty(); });
        return std::move(m_found);
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    ScopeId regionOf(Side side, NodeId node) const
    {
        return m_pairing.regions[side][m_pairing.model(side)[node].scope];
    }

    bool isLoose(Side side, NodeId id) const
    {
        const Model& model = m_pairing.model(side);
        return id && !m_pairing.nodes.of(side, id) && regionOf(side, id) && model[id].bodies.empty()
            && !isStoredByNode(model, model[id]);
    }

    std::size_t rootOf(std::size_t region)
    {
        while (m_parents[region] != region)
            region = m_parents[region] = m_parents[m_parents[region]];
        return region;
    }

    void startAt(Both<ValueId> values)
    {
        const auto makers = forBoth([&](Side side) { return m_pairing.model(side)[values[side]].node; });
        const auto loose = forBoth([&](Side side) { return isLoose(side, makers[side]); });
        const auto fits = [&](Side side) { return loose[side] || m_pairing.contentOf(side, values[side]) != 0; };
        if ((!loose[Before] && !loose[After]) || !fits(Before) || !fits(After))
            return;
        const std::size_t region = m_parents.size();
        m_parents.push_back(region);
        m_found.push_back({.result = values});
        for (const Side side : bothSides) {
            if (!loose[side])
                continue;
            std::size_t& known = m_regions[side][makers[side]];
            if (known != none)
                m_parents[rootOf(region)] = rootOf(known);
            known = region;
        }
    }

    std::size_t regionServedBy(Side side, NodeId node)
    {
        const Names& names = m_pairing.names(side);
        std::size_t region = none;
        for (const ValueId output : m_pairing.model(side)[node].outputs) {
            for (const ReadId read : names.readsOf(output)) {
                const NodeId reader = names[read].node;
                if (!reader || m_regions[side][reader] == none || regionOf(side, reader) != regionOf(side, node))
                    return none;
                const std::size_t served = rootOf(m_regions[side][reader]);
                if (region != none && served != region)
                    return none;
                region = served;
            }
        }
        return region;
    }

    const Pairing& m_pairing;
    const Both<Signatures>& m_signatures;
    Both<Table<NodeId, std::size_t>> m_regions;
    std::vector<std::size_t> m_parents; ///< Regions that share a node with several outputs are one.
    std::vector<Replacement> m_found;   ///< By region.
};

} // namespace

std::vector<Replacement> findReplacements(const Pairing& pairing, const Both<Signatures>& signatures)
{
    return ReplacementFinder(pairing, signatures).run();
}

} // namespace scopelens
