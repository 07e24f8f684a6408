#pragma once

#include "model/ir/ids.h"
#include "model/support/digest.h"

namespace scopelens {

struct Model;
struct Value;
class Names;

namespace grouping {

/// Of a stored value. Axes and the like are part of the structure; scales and tiny weights are learnt, and differ from
/// layer to layer.
bool isSetting(const Model& model, const Value& value);
/// Equal for nodes with the same operator, attributes and bodies, and constant operands of the same types. Names and
/// the values of weights do not count.
Digest likenessOf(const Model& model, const Names& names, NodeId node);

} // namespace grouping
} // namespace scopelens
