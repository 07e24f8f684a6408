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

/// The calls, outermost first, through which a function is opened in place. Empty outside opened calls.
using CallPath = std::vector<NodeId>;

/// Where something is: an element, at one call of the function that it lies in. element_path.h reads and writes it.
struct Address {
    Element element;
    CallPath calls;

    bool operator==(const Address&) const = default;
};

} // namespace scopelens
