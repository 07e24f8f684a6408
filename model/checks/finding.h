#pragma once

#include "model/analysis/element.h"

#include <QString>

#include <cstdint>
#include <string>
#include <vector>

namespace scopelens {

enum class Severity : std::uint8_t { Note, Warning, Error };

const char* severityName(Severity severity);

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
    QString tools; ///< What the checker and ONNX Runtime are known to do with it.
};

/// All the places involved.
ElementSet elementsOf(const Finding& finding);

} // namespace scopelens
