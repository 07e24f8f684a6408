#pragma once

#include "model/analysis/address/cluster_tree.h"

namespace scopelens {

/// The id that scripts use: a cluster's, and for what lies in it an ending such as ":5" for a node, ":5:in1" and
/// ":5:out0" for its slots, or ":input0", ":initializer3" and ":output0".
std::string elementPath(const ResolvedModel& resolved, const Address& address);
std::optional<Address> findElement(const ResolvedModel& resolved, std::string_view path);

} // namespace scopelens
