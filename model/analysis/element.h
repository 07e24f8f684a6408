#pragma once

#include "model/ir/ids.h"

#include <variant>
#include <vector>

namespace scopelens {

/// Anything in a model that can be selected, shown or written about. A ValueId means the definition.
using Element = std::variant<std::monostate, ScopeId, NodeId, ValueId, ReadId, GroupId>;

/// What to show at once, such as a trace or the places of a finding. A read brings along its reader,
/// its definition and the whole path between them.
using ElementSet = std::vector<Element>;

} // namespace scopelens
