#pragma once

#include "model/analysis/names/element.h"
#include "model/support/plain_text.h"

#include "model/ir/edit.h"
#include "model/support/text.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace scopelens {

enum class Severity : std::uint8_t { Note, Warning, Error };

const char* severityName(Severity severity);
/// For the window and for pictures, where a note is what the user writes.
const char* severityLabel(Severity severity);

struct Place {
    Element element; ///< What to show.
    ScopeId scope;
    NodeId node;
    std::string name;
    CallPath calls; ///< Empty where it holds at every call.

    Address address() const { return {element, calls}; }
};

/// One way to mend a finding.
struct Repair {
    Text text; ///< Such as "Sort the nodes of main".
    Edit edit;
    bool safe = false; ///< The fault has this one meaning. Otherwise only the user can choose it.
};

/// What ONNX's checker and ONNX Runtime are known to do with a fault.
struct ToolVerdict {
    constexpr ToolVerdict(const char* words = "", bool passes = false) : remark(words), checkerPasses(passes) {}

    QString text() const { return (checkerPasses ? "The checker passes it. " : "") + QString::fromUtf8(remark); }

    const char* remark;
    bool checkerPasses;
};

constexpr ToolVerdict passesChecker(const char* remark)
{
    return {remark, true};
}

struct Finding {
    std::string code;
    Severity severity = Severity::Error;
    Place place;
    std::vector<Place> related;
    Text message;
    Text fix;
    ToolVerdict tools;
    std::vector<Repair> repairs; ///< One that is safe, or any number to choose from.

    const Repair* safeRepair() const { return !repairs.empty() && repairs.front().safe ? &repairs.front() : nullptr; }
};

/// Those of nodes whose operands cannot fit: the errors, and then the others, each in file order.
std::vector<const Finding*> shapeFailures(const std::vector<Finding>& findings);

/// In the order of each list's first. Findings are together where several say the same of different places.
std::vector<std::vector<const Finding*>> gatherAlike(std::span<const Finding* const> findings);

/// All the places involved.
ElementSet elementsOf(const Finding& finding);

} // namespace scopelens
