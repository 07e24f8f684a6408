#pragma once

#include "model/analysis/names/components.h"
#include "model/ir/ids.h"

#include <QString>

#include <span>
#include <string_view>
#include <vector>

namespace scopelens {

struct Attribute;
struct Model;

/// What an attribute of a function amounts to at one call.
struct AppliedAttribute {
    enum class Source : std::uint8_t {
        Call,       ///< A call gives the value.
        Default,    ///< No call does, and the function has a default.
        Unset,      ///< There is no value, so the operator's own default applies.
        Undeclared, ///< The function has no such attribute.
        Open,       ///< It depends on a call further out than the path reaches.
    };

    Source source = Source::Open;
    const Attribute* value = nullptr; ///< Into the model. For Open, the default where there is one.
    NodeId call;                      ///< That gives the value.
    FunctionId function;              ///< Whose attribute the references led to last.
};

/// Follows references outwards from the attribute `name` of `function`. `calls` are the calls that lead into the
/// function, outermost first, and may be empty. For a node's attribute, pass its scope's function and its reference.
AppliedAttribute appliedAttribute(
    const Model& model, FunctionId function, std::string_view name, std::span<const NodeId> calls);
/// Such as "given by call_1" or "the default of demo::Outer".
QString sourceText(const Model& model, const AppliedAttribute& applied);

/// For each function, the functions that it calls.
Successors callGraph(const Model& model);
/// Every function, each after those that it calls, as far as recursion allows.
std::vector<FunctionId> calleesFirst(const Model& model);

/// The node's callee. Without one, the functions of its name, of which it may have missed the overload.
std::vector<FunctionId> functionsMeantBy(const Model& model, NodeId node);

} // namespace scopelens
