#pragma once

#include "model/ir/ids.h"

namespace scopelens {

struct Model;
struct Value;
class Names;

namespace grouping {

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value);
/// Of a stored value. Axes and the like are part of the structure; scales and tiny weights are learnt, and differ from
/// layer to layer.
bool isSetting(const Model& model, const Value& value);
/// Equal for nodes with the same operator, attributes and bodies, and constant operands of the same types. Names and
/// the values of weights do not count.
std::uint64_t likenessOf(const Model& model, const Names& names, NodeId node);

} // namespace grouping
} // namespace scopelens
