#pragma once

#include "model/analysis/tracing/trace.h"
#include "model/analysis/types/assumptions.h"
#include "model/analysis/types/inference.h"
#include "model/analysis/types/types.h"
#include "model/checks/codes.h"
#include "model/checks/places.h"
#include "model/support/plain_text.h"

#include "model/support/text.h"

#include "model/support/progress.h"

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

    template <class Tag, class... Name> Place at(Id<Tag> id, const Name&... name) const
    {
        return placeOf(resolved, id, name...);
    }
    /// With the calls at which it fails, unless it fails at all of them.
    Place at(const Inference::Fault& fault, std::string_view name = {}) const;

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
void checkOperands(Checker& checker);
void checkInputSizes(Checker& checker);
void checkFunctions(Checker& checker);
/// Comes last, because it leaves out the initializers that other findings explain.
void checkWeights(Checker& checker);
/// For an .ort file: holds its lists of captures against the real ones.
void checkOrtFile(Checker& checker);
/// After all of them: corrects what each finding says of the tools, where its place changes that.
void adjustToolVerdicts(Checker& checker);

// Only on request.
/// Also raises the hints among the findings so far that TensorRT refuses.
void checkForTensorRt(Checker& checker);
/// Reads every weight. Returns how many it could not read. Throws Cancelled.
std::size_t checkWeightValues(Checker& checker, const Progress& progress);

} // namespace scopelens
