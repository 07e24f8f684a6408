#pragma once

#include <span>

namespace scopelens::layout {

/// Something that wants its centre at `position`.
struct Wish {
    double position = 0;
    double width = 0;
    double weight = 1;
};

/// Moves the wishes as little as possible so that they keep their order and do not overlap.
void spread(std::span<Wish> wishes);

} // namespace scopelens::layout
