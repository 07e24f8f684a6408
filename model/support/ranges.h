#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

// The few algorithms on whole lists that C++20 lacks.
namespace scopelens {

template <class List, class Item> void addTo(List& list, Item&& item)
{
    if constexpr (requires { list.push_back(std::forward<Item>(item)); })
        list.push_back(std::forward<Item>(item));
    else
        list.insert(std::forward<Item>(item));
}

/// Gives a vector, unless `List` names another list or a set.
template <class List = void, class Items, class Make> auto transformed(Items&& items, const Make& make)
{
    using Item = std::remove_cvref_t<decltype(std::invoke(make, *std::begin(items)))>;
    std::conditional_t<std::is_void_v<List>, std::vector<Item>, List> list;
    if constexpr (requires { list.reserve(std::size(items)); })
        list.reserve(std::size(items));
    for (auto&& item : std::forward<Items>(items))
        addTo(list, std::invoke(make, item));
    return list;
}

template <class Items, class Test> auto filtered(const Items& items, const Test& test)
{
    std::vector<std::remove_cvref_t<decltype(*std::begin(items))>> list;
    for (const auto& item : items) {
        if (std::invoke(test, item))
            list.push_back(item);
    }
    return list;
}

/// Null where no item passes the test.
template <class Items, class Test> auto findIf(const Items& items, const Test& test) -> decltype(&*std::begin(items))
{
    for (const auto& item : items) {
        if (std::invoke(test, item))
            return &item;
    }
    return nullptr;
}

template <class Items, class Key, class KeyOf = std::identity>
bool contains(const Items& items, const Key& key, const KeyOf& keyOf = {})
{
    for (const auto& item : items) {
        if (std::invoke(keyOf, item) == key)
            return true;
    }
    return false;
}

template <class List, class Items> void extend(List& list, const Items& more)
{
    list.insert(list.end(), std::begin(more), std::end(more));
}

template <class Item> Item takeLast(std::vector<Item>& stack)
{
    Item item = std::move(stack.back());
    stack.pop_back();
    return item;
}

/// Null where the map lacks the key.
template <class Map, class Key> const typename Map::mapped_type* findIn(const Map& map, const Key& key)
{
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

template <class Map, class Key>
typename Map::mapped_type valueOr(const Map& map, const Key& key, const typename Map::mapped_type& otherwise = {})
{
    const auto* found = findIn(map, key);
    return found ? *found : otherwise;
}

} // namespace scopelens
