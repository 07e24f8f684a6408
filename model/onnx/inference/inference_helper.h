#pragma once

#include <string>

namespace scopelens {

/// The work of the helper program, which can crash or hang on a broken model.
///
/// The request is a ModelProto. The answer is an AttributeProto whose type_protos are the distinct types, the
/// unknown one first, and whose ints pick one for each value: a graph's inputs, then for each node its output
/// slots and its graphs. The main graph comes first, then the training graphs, then the functions.
/// Its `i` is 1 where calls expanded beyond the limits.
std::string answerInference(const std::string& request);

} // namespace scopelens
