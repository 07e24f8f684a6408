#pragma once

#include "views/diagram/diagram.h"

namespace scopelens {

/// What lights up with one thing of a diagram, without dimming the rest: a box with its lines, or the whole way of a
/// name.
struct Emphasis {
    Address address;
    std::vector<std::pair<ClusterId, Wire>> wires;
    std::vector<QRectF> boxes;
};

Emphasis emphasisOf(const Diagram& diagram, const Address& address);

} // namespace scopelens
