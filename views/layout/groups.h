#pragma once

#include "views/layout/graph.h"

#include <numeric>
#include <span>

namespace scopelens::layout {

/// The numbers 0 to `count`, grouped by a key, in two flat arrays. Each group keeps their order.
class Groups {
public:
    Groups() = default;
    template <class KeyOf>
    Groups(std::size_t keys, std::size_t count, const KeyOf& keyOf) : m_start(keys + 1), m_members(count)
    {
        for (Index member = 0; member < count; ++member)
            ++m_start[static_cast<std::size_t>(keyOf(member)) + 1];
        std::partial_sum(m_start.begin(), m_start.end(), m_start.begin());
        std::vector<Index> next = m_start;
        for (Index member = 0; member < count; ++member)
            m_members[next[static_cast<std::size_t>(keyOf(member))]++] = member;
    }

    std::size_t size() const { return m_start.size() - 1; }
    std::span<Index> operator[](std::size_t key)
    {
        return {m_members.data() + m_start[key], m_members.data() + m_start[key + 1]};
    }
    std::span<const Index> operator[](std::size_t key) const
    {
        return {m_members.data() + m_start[key], m_members.data() + m_start[key + 1]};
    }

private:
    std::vector<Index> m_start{0};
    std::vector<Index> m_members;
};

} // namespace scopelens::layout
