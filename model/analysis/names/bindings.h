#pragma once

#include "model/ir/ids.h"

#include <cstdint>
#include <vector>

namespace scopelens {

struct Model;
struct Node;
struct ResolvedModel;

/// One row of the contract between a node and a body or called function. A slot that the row lacks is -1;
/// every other is in range. Each slot of the body is in exactly one row.
struct Binding {
    enum class Kind : std::uint8_t {
        Passed,    ///< Handed over whole: an argument, a result, a branch's output.
        Carried,   ///< State: the body's output is its input the next time round.
        Condition, ///< Loop's condition, which is carried but has no node output.
        Counter,   ///< Loop's iteration number; the node input is only its limit.
        Selector,  ///< A node input that steers the body without entering it, such as If's condition.
        Element,   ///< One slice or element at a time.
        Stacked,   ///< Gathered over all iterations.
        Internal,  ///< Made or used by the operator itself.
        Constant,  ///< An initializer that is listed as an input, and not bound.
        Unknown,   ///< The operator's contract is not known.
        Unmatched, ///< The other side has no slot for it.
    };

    Kind kind = Kind::Unknown;
    int nodeInput = -1;
    int bodyInput = -1;
    int bodyOutput = -1;
    int nodeOutput = -1;

    bool carried() const
    {
        return (kind == Kind::Carried || kind == Kind::Condition) && bodyInput >= 0 && bodyOutput >= 0;
    }
};

struct SlotCounts {
    int inputs = 0;
    int outputs = 0;

    bool operator==(const SlotCounts&) const = default;
};

/// The rows between a node and `body`, which is one of its bodies or the function that it calls.
std::vector<Binding> bindingsOf(const ResolvedModel& resolved, NodeId node, ScopeId body);
/// How many inputs and outputs the node asks of `body`.
SlotCounts slotsAskedOf(const ResolvedModel& resolved, NodeId node, ScopeId body);
/// The node's bodies, then the body of the function that it calls.
std::vector<ScopeId> boundScopes(const Model& model, NodeId node);
/// A word or two for a table, such as "carried".
const char* bindingKindName(Binding::Kind kind);

/// How the slots of the node and its bodies must match, in a sentence or two.
const char* contractText(const Node& node);

} // namespace scopelens
