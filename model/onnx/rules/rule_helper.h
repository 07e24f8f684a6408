#pragma once

#include <string>

namespace scopelens {

/// The work of the helper program.
///
/// The request is a ModelProto of one node. Its graph has an input for each of the node's, and an initializer named
/// by its position for each one whose elements are known. The answer is a NodeProto. Its first attribute holds
/// `judged` as `i`, the outputs as `type_protos` and `consulted` as `ints`. Each further one is a Misfit, with its
/// subject as the name, its detail as `s`, and its kind and slot as `ints`.
std::string answerRuleRequest(const std::string& request);

} // namespace scopelens
