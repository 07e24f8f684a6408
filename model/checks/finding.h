#pragma once

#include "model/analysis/element.h"
#include "model/checks/repair.h"
#include "model/support/plain_text.h"

#include <QString>

#include <cstdint>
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
};

struct Finding {
    std::string code;
    Severity severity = Severity::Error;
    Place place;
    std::vector<Place> related;
    QString message;
    QString fix;
    QString tools;               ///< What the checker and ONNX Runtime are known to do with it.
    QString fullMessage;         ///< With whole names and scope paths.
    QString gist;                ///< The same for findings that differ only in their places.
    std::vector<Repair> repairs; ///< One that is safe, or any number to choose from.

    const Repair* safeRepair() const { return !repairs.empty() && repairs.front().safe ? &repairs.front() : nullptr; }
};

/// Those of nodes whose operands cannot fit: the errors, and then the others, each in file order.
std::vector<const Finding*> shapeFailures(const std::vector<Finding>& findings);

/// All the places involved.
ElementSet elementsOf(const Finding& finding);

} // namespace scopelens
