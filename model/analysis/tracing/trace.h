#pragma once

#include "model/analysis/names/element.h"
#include "model/support/text.h"

#include <QString>

#include <string_view>
#include <vector>

namespace scopelens {

struct Model;
struct Read;
struct ResolvedModel;

/// Such as "an initializer of main" or "an output of Relu relu_mid in main".
Text definitionText(const Model& model, ValueId value);
/// Such as "input 1 of Sum sum_t in main › pick › then_branch" or "output 0 of main".
Text readerText(const Model& model, const Read& read);
/// The operator and the node's name, such as "Sum sum_t"; "Sum#3" for a node without a name.
QString nodeText(const Model& model, NodeId node);

/// Such as "w is an initializer of main, 3 levels up, through repeat › body › pick › then_branch".
QString traceText(const ResolvedModel& resolved, ReadId read);
/// Such as "w is an initializer of main, with 3 reads in 2 scopes".
QString traceText(const ResolvedModel& resolved, ValueId value);

struct NameTrace {
    std::vector<ValueId> definitions; ///< In file order, depth first.
    std::vector<ReadId> unresolved;

    bool found() const { return !definitions.empty() || !unresolved.empty(); }
};

/// With `scope`, only the definition that the name means there, and the unresolved reads in and under that scope.
NameTrace traceName(const ResolvedModel& resolved, std::string_view name, ScopeId scope = {});
/// The definition and all its reads.
ElementSet elementsOf(const ResolvedModel& resolved, ValueId value);
ElementSet elementsOf(const ResolvedModel& resolved, const NameTrace& trace);
/// Those of one scope together, outer scopes first.
std::vector<ReadId> readsByScope(const ResolvedModel& resolved, ValueId value);

/// Where a trace goes on, across a binding.
struct Step {
    ReadId read;  ///< The node input or graph output that supplies the value; none where the operator does.
    QString text; ///< Such as "starts as x, input 2 of Loop repeat in main".
};

/// From a body's input to what feeds it, from an owner's or call's output into each body, from a function's
/// parameter to each call's argument, and from a trained initializer to its new values.
std::vector<Step> stepsFrom(const ResolvedModel& resolved, ValueId value);

} // namespace scopelens
