#pragma once

#include "model/support/background.h"

#include <array>
#include <cstdint>

namespace scopelens {

/// One of two models that are compared. It indexes a Both.
enum Side : std::uint8_t { Before, After };

template <class Item> using Both = std::array<Item, 2>;

inline constexpr Both<Side> bothSides{Before, After};

constexpr Side opposite(Side side)
{
    return side == Before ? After : Before;
}

template <class Make> auto forBoth(Make make)
{
    return Both<decltype(make(Before))>{make(Before), make(After)};
}

/// The same, side by side.
template <class Make> auto forBothAtOnce(const Make& make)
{
    auto after = inBackground([&] { return make(After); });
    return Both<decltype(make(Before))>{make(Before), after.get()};
}

} // namespace scopelens
