#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

namespace scopelens {

/// From names to items, for as many names as a model has. Looking names up is most of the work on a large model, and
/// here that costs one cache miss, where the standard maps and QHash take three. The names must outlive it.
template <class Item> class NameMap {
public:
    NameMap() = default;
    /// Items keep their addresses for as long as there are no more than `expected`.
    explicit NameMap(std::size_t expected)
    {
        m_entries.reserve(expected);
        m_slots.resize(expected == 0 ? 0 : std::bit_ceil(2 * expected));
    }

    /// Null where the name has none.
    const Item* find(std::string_view name) const
    {
        const std::uint32_t number = m_entries.empty() ? 0 : m_slots[positionOf(name, hashOf(name))].number;
        return number == 0 ? nullptr : &m_entries[number - 1].item;
    }

    /// Adds a default item where the name has none.
    Item& operator[](std::string_view name)
    {
        if (2 * m_entries.size() >= m_slots.size())
            grow();
        const std::uint32_t hash = hashOf(name);
        Slot& slot = m_slots[positionOf(name, hash)];
        if (slot.number == 0) {
            m_entries.push_back({name, Item()});
            slot = {hash, static_cast<std::uint32_t>(m_entries.size())};
        }
        return m_entries[slot.number - 1].item;
    }

private:
    struct Entry {
        std::string_view name;
        Item item;
    };
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = 0; ///< Of its entry, from 1; 0 where it is free.
    };

    static std::uint32_t hashOf(std::string_view name)
    {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }

    /// Of the name's slot, or else of the free one that it would take.
    std::size_t positionOf(std::string_view name, std::uint32_t hash) const
    {
        for (std::size_t step = hash;; ++step) {
            const std::size_t position = step & (m_slots.size() - 1);
            const Slot& slot = m_slots[position];
            if (slot.number == 0 || (slot.hash == hash && m_entries[slot.number - 1].name == name))
                return position;
        }
    }

    void grow()
    {
        std::vector<Slot> old(std::max<std::size_t>(8, 2 * m_slots.size()));
        old.swap(m_slots);
        for (const Slot& slot : old) {
            if (slot.number != 0)
                m_slots[positionOf(m_entries[slot.number - 1].name, slot.hash)] = slot;
        }
    }

    std::vector<Entry> m_entries;
    std::vector<Slot> m_slots;
};

} // namespace scopelens
