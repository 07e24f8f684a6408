#pragma once

#include "tests/support/model_builder.h"

// The shapes that make layout slow, at any size.
namespace scopelens::test {

/// Alike layers of attention and feed-forward, about 100 nodes each, with a cache and a mask that all read.
/// `merged` puts them into both branches of an If, which capture every input and weight.
ModelSpec decoderModel(int layers, bool merged);
/// No two stretches are alike, and a few lines are very long.
ModelSpec irregularModel(int nodes);
/// Twenty ranks of equal width, each node reading two of the rank above.
ModelSpec wideModel(int nodes);
ModelSpec siblingIfsModel(int ifs);
/// One If whose branches both read every one of the weights.
ModelSpec manyCapturesModel(int captures);
/// Many equal chains of Relu beside each other, which nothing but their names tells apart.
ModelSpec alikeModel(int nodes);
ModelSpec deepModel(int levels);
/// The main graph's nodes in another valid order.
ModelSpec reordered(ModelSpec model, unsigned seed);
/// With every name another, main in another order, and another operator for one node in a thousand.
ModelSpec rewritten(ModelSpec model);

} // namespace scopelens::test
