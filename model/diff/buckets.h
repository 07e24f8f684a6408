#pragma once

#include "model/diff/sides.h"
#include "model/support/digest.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace scopelens {

/// Sorts the items of two models by a key, to find those that share one.
template <class IdType> class Buckets {
public:
    using Bucket = Both<std::vector<IdType>>;

    /// An item with the key 0 is left out.
    void add(Digest key, Side side, IdType item)
    {
        if (key != 0)
            m_entries.push_back({key, side, item});
    }

    /// Visits each bucket that has items of both sides. They are in the order of their ids.
    template <class Visit> void forEachShared(Visit visit)
    {
        dropUnshared();
        std::ranges::sort(m_entries);
        m_entries.erase(std::unique(m_entries.begin(), m_entries.end()), m_entries.end());
        Bucket bucket;
        for (auto entry = m_entries.begin(); entry != m_entries.end();) {
            bucket[Before].clear();
            bucket[After].clear();
            for (const Digest key = entry->key; entry != m_entries.end() && entry->key == key; ++entry)
                bucket[entry->side].push_back(entry->item);
            if (!bucket[Before].empty() && !bucket[After].empty())
                visit(bucket);
        }
    }

    /// Visits each two items that have a key to themselves.
    template <class Visit> void forEachUnique(Visit visit)
    {
        forEachShared([&](const Bucket& bucket) {
            if (bucket[Before].size() == 1 && bucket[After].size() == 1)
                visit(Both<IdType>{bucket[Before][0], bucket[After][0]});
        });
    }

private:
    struct Entry {
        Digest key;
        Side side;
        IdType item;

        auto operator<=>(const Entry&) const = default;
    };

    /// Most keys of most rules are on one side only. A Bloom filter finds nearly all of those, and spares sorting them.
    void dropUnshared()
    {
        if (constexpr std::size_t fewEntries = 64; m_entries.size() < fewEntries)
            return;
        const std::size_t mask = std::bit_ceil(8 * m_entries.size()) - 1;
        Both<std::vector<bool>> seen{std::vector<bool>(mask + 1), std::vector<bool>(mask + 1)};
        for (const Entry& entry : m_entries)
            seen[entry.side][entry.key & mask] = true;
        std::erase_if(m_entries, [&](const Entry& entry) { return !seen[opposite(entry.side)][entry.key & mask]; });
    }

    std::vector<Entry> m_entries;
};

} // namespace scopelens
