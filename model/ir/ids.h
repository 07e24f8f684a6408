#pragma once

#include "model/support/ranges.h"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <utility>
#include <vector>

namespace scopelens {

/// A position in one table. The tag keeps ids of different tables apart. The default id is "none".
template <class Tag> class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : m_index(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return m_index; }
    constexpr explicit operator bool() const { return m_index != none; }
    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t m_index = none;
};

using ScopeId = Id<struct ScopeTag>;
using NodeId = Id<struct NodeTag>;
using ValueId = Id<struct ValueTag>;
using TensorId = Id<struct TensorTag>;
using FunctionId = Id<struct FunctionTag>;
using ReadId = Id<struct ReadTag>;
using GroupId = Id<struct GroupTag>;

template <class IdType> auto idsFrom(IdType first, std::uint32_t count)
{
    return std::views::iota(first.index(), first.index() + count)
        | std::views::transform([](std::uint32_t index) { return IdType(index); });
}

/// A vector that only its own kind of id can index.
template <class IdType, class Item> class Table {
public:
    Table() = default;
    explicit Table(std::size_t size, const Item& item = {}) : m_items(size, item) {}

    IdType add(Item item)
    {
        m_items.push_back(std::move(item));
        return IdType(m_items.size() - 1);
    }
    void reserve(std::size_t size) { m_items.reserve(size); }

    decltype(auto) operator[](IdType id) { return m_items[id.index()]; }
    decltype(auto) operator[](IdType id) const { return m_items[id.index()]; }
    std::size_t size() const { return m_items.size(); }
    bool empty() const { return m_items.empty(); }
    auto begin() const { return m_items.begin(); }
    auto end() const { return m_items.end(); }
    auto ids() const { return idsFrom(IdType(0), static_cast<std::uint32_t>(m_items.size())); }

private:
    std::vector<Item> m_items;
};

} // namespace scopelens

template <class Tag> struct std::hash<scopelens::Id<Tag>> {
    std::size_t operator()(scopelens::Id<Tag> id) const noexcept { return id.index(); }
};
