#include "model/diff/matchers.h"

#include "model/diff/buckets.h"

namespace scopelens {
namespace {

class ValueMatcher {
public:
    explicit ValueMatcher(Pairing& pairing) : m_pairing(pairing)
    {
        for (const Side side : bothSides) {
            const Model& model = pairing.model(side);
            m_hasPairedReader[side] = Table<ValueId, bool>(model.values.size(), false);
            for (const ValueId value : model.values.ids()) {
                const NodeId producer = model[value].node;
                // The outputs of an owner without a partner go with its bodies.
                const bool ofOwner = producer && !model[producer].bodies.empty();
                if (!pairing.values.of(side, value) && !pairing.nodes.of(side, producer) && !ofOwner
                    && regionOf(side, value))
                    m_free[side].push_back(value);
            }
        }
        for (const Both<ReadId>& reads : pairedReads(pairing)) {
            const auto values = forBoth([&](Side side) { return pairing.valueRead(side, reads[side]); });
            if (!values[Before] || !values[After])
                continue;
            for (const Side side : bothSides)
                m_hasPairedReader[side][values[side]] = true;
            if (std::ranges::all_of(
                    bothSides, [&](Side side) { return std::ranges::binary_search(m_free[side], values[side]); }))
                m_readAlike.push_back(values);
        }
    }

    void run()
    {
        const auto name = [&](Side side, ValueId value) { return digestOf(m_pairing.model(side)[value].name); };
        const auto content = [&](Side side, ValueId value) { return m_pairing.contentOf(side, value); };
        const auto stored = [&](Side side, ValueId value) { return Digest{content(side, value) != 0}; };
        const auto nameAndContent = [&](Side side, ValueId value) {
            return stored(side, value) * digestOf(name(side, value), content(side, value));
        };
        const auto storedName = [&](Side side, ValueId value) { return stored(side, value) * name(side, value); };

        pairReadAlike(name);
        pairUnique(nameAndContent, Within::Region);
        pairUnique(nameAndContent, Within::Root);
        pairReadAlike(content);
        pairEqualContents(Within::Region);
        pairEqualContents(Within::Root);
        pairReadAlike(stored);
        pairUnique(storedName, Within::Region);
        pairReadAlike([](Side, ValueId) { return Digest{1}; });
        pairUnique(name, Within::Region);
    }

private:
    enum class Within : std::uint8_t { Region, Root };

    ScopeId regionOf(Side side, ValueId value) const
    {
        return m_pairing.regions[side][m_pairing.model(side)[value].scope];
    }

    void pair(Both<ValueId> values)
    {
        if (!m_pairing.values.areFree(values))
            return;
        m_pairing.values.pair(values);
        const auto constants = forBoth([&](Side side) {
            const Value& value = m_pairing.model(side)[values[side]];
            return value.tensor ? value.node : NodeId();
        });
        if (m_pairing.nodes.areFree(constants))
            m_pairing.nodes.pair(constants);
    }

    template <class Key> void pairReadAlike(Key key)
    {
        for (const Both<ValueId>& values : m_readAlike) {
            if (const Digest wanted = key(Before, values[Before]); wanted != 0 && wanted == key(After, values[After]))
                pair(values);
        }
    }

    template <class Key> Buckets<ValueId> bucketsBy(Key key, Within within) const
    {
        Buckets<ValueId> buckets;
        for (const Side side : bothSides) {
            for (const ValueId value : m_free[side]) {
                const Digest own = m_pairing.values.of(side, value) ? 0 : key(side, value);
                if (own == 0)
                    continue;
                const ScopeId place = within == Within::Region
                    ? regionOf(side, value)
                    : rootRegion(m_pairing, side, m_pairing.model(side)[value].scope);
                buckets.add(digestOf(own, place.index()), side, value);
            }
        }
        return buckets;
    }

    template <class Key> void pairUnique(Key key, Within within)
    {
        bucketsBy(key, within).forEachUnique([&](Both<ValueId> values) { pair(values); });
    }

    /// Small constants are equal by chance, so two that are read by different nodes are left alone unless nothing else
    /// has their content.
    void pairEqualContents(Within within)
    {
        const auto content = [&](Side side, ValueId value) { return m_pairing.contentOf(side, value); };
        bucketsBy(content, within).forEachShared([&](Buckets<ValueId>::Bucket bucket) {
            const bool unique = bucket[Before].size() == 1 && bucket[After].size() == 1;
            for (const Side side : bothSides)
                std::ranges::stable_sort(bucket[side], {}, [&](ValueId value) {
                    return std::pair(
                        !m_pairing.names(side).readsOf(value).empty(), bool(m_hasPairedReader[side][value]));
                });
            for (std::size_t index = 0; index < std::min(bucket[Before].size(), bucket[After].size()); ++index) {
                const Both<ValueId> values{bucket[Before][index], bucket[After][index]};
                if (unique || !m_hasPairedReader[Before][values[Before]] || !m_hasPairedReader[After][values[After]])
                    pair(values);
            }
        });
    }

    Pairing& m_pairing;
    Both<std::vector<ValueId>> m_free; ///< Sorted.
    Both<Table<ValueId, bool>> m_hasPairedReader;
    std::vector<Both<ValueId>> m_readAlike; ///< Free values that partners read in the same slot.
};

} // namespace

void matchValues(Pairing& pairing)
{
    ValueMatcher(pairing).run();
}

} // namespace scopelens
