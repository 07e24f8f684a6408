#pragma once

#include "model/analysis/assumptions.h"
#include "model/analysis/inference.h"
#include "model/analysis/trace.h"
#include "model/analysis/types.h"
#include "model/checks/codes.h"
#include "model/checks/places.h"
#include "model/support/plain_text.h"

#include "model/support/text.h"

#include <span>

namespace scopelens {

/// What every family of checks is given, and where it puts its findings.
struct Checker {
    const ResolvedModel& resolved;
    const Types& types;
    const Inference& inference;
    const AssumedInputs& assumed;
    const Model& model = resolved.model;
    const Names& names = resolved.names;
    std::vector<Finding> findings;

    template <class... Arguments> Place at(Arguments&&... arguments) const
    {
        return placeOf(resolved, std::forward<Arguments>(arguments)...);
    }
    /// The reference holds until the next finding is added.
    Finding& add(const Code& code, Place place, Text message, Text fix, std::vector<Place> related = {});

    // For messages.
    Text text(ScopeId scope) const;
    /// Such as "Sum `sum_t`".
    Text text(NodeId node) const;
    /// Such as "Sum `sum_t` in main › pick › then_branch".
    Text located(NodeId node) const;
    /// Such as "an initializer of main".
    Text text(ValueId value) const;
    /// Shorter, such as "from Conv", "an input" or "a constant".
    Text origin(ValueId value) const;
    /// Such as "`w` is read by Sum `sum_t` in main".
    Text text(ReadId read) const;
};

// The families, a file each.
void checkUnresolvedReads(Checker& checker);
void checkOrder(Checker& checker);
void checkDefinitions(Checker& checker);
void checkBindings(Checker& checker);
void checkSignatures(Checker& checker);
void checkOperators(Checker& checker);
void checkControlFlow(Checker& checker);
void checkTypes(Checker& checker);
void checkShapes(Checker& checker);
void checkFunctions(Checker& checker);
/// Comes last, because it keeps quiet about the initializers that other findings explain.
void checkWeights(Checker& checker);
/// For an .ort file: holds its lists of captures against the real ones, and takes back what is its custom.
void checkOrtFile(Checker& checker);
/// After all of them: corrects what each finding says of the tools, where its place changes that.
void adjustToolVerdicts(Checker& checker);

} // namespace scopelens
